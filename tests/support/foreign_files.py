"""Small files in other engines' formats, and the containers that they come in."""

import base64
import io
import json
import struct
import zipfile
import zlib

from PIL import Image

CARD = {
    "spec": "chara_card_v3",
    "spec_version": "3.0",
    "data": {
        "name": "Östa",
        "description": "A ferrywoman.\nClue: Room #3",
        "first_mes": "Mind the step, {{user}}.",
        "extensions": {"someone_elses": {"code": "007"}},
    },
}
LOREBOOK = {
    "entries": {
        "0": {"uid": 0, "comment": "wheel", "key": ["weir"], "content": "The weir is high."},
        "1": {"uid": 1, "comment": "eels", "key": ["eel"], "content": "Eels run in autumn."},
    }
}
CHAT = [
    {"user_name": "Ada", "character_name": "Östa", "chat_metadata": {"variables": {"a": "007"}}},
    {"name": "Östa", "is_user": False, "mes": "Mind the step."},
    {"name": "Ada", "is_user": True, "mes": "I do.\u2028Twice."},
    {"name": "Östa", "is_user": False, "mes": "Good.", "swipes": ["no", "Good."], "swipe_id": 1},
]
YUMINA = {
    "name": "The Lock",
    "version": "21.0.0",
    "entries": [{"id": "tone", "content": "Calm is {{calm}}.", "alwaysSend": True}],
    "variables": [{"id": "calm", "name": "Poise", "type": "number", "defaultValue": 7}],
    "rules": [
        {
            "id": "dusk",
            "trigger": {"type": "every-turn"},
            "conditions": [{"variableId": "calm", "operator": "gt", "value": 0}],
            "actions": [
                {"type": "modify-variable", "variableId": "calm", "operation": "add", "value": 1},
                {"type": "toggle-entry", "entryId": "tone", "enabled": False},
            ],
        }
    ],
}
BUNDLE = YUMINA | {"bundleVersion": "3.0.0", "createdAt": "2026-01-01", "tags": []}


def as_bytes(data):
    return json.dumps(data, ensure_ascii=False).encode()


def as_lines(rows):
    return b"".join(as_bytes(row) + b"\n" for row in rows)


def picture(format="PNG"):
    written = io.BytesIO()
    Image.new("RGB", (4, 6), "teal").save(written, format)
    return written.getvalue()


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def text_chunk(keyword, data):
    content = data if isinstance(data, bytes) else as_bytes(data)
    return chunk(b"tEXt", keyword.encode() + b"\0" + base64.b64encode(content))


def png(*chunks, first=False):
    whole = picture()
    at = 33 if first else len(whole) - 12
    return whole[:at] + b"".join(chunks) + whole[at:]


def zipped(files):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def media_of(package):
    return {name: read() for name, read in package.media.items()}
