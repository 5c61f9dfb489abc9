"""A world's own interface. Its author's source stays as it is."""

import json
import posixpath
import re

from .draft import note_hosted
from .fields import Fields, Json, written

_ENTRY = "index.tsx"
_HTML = """\
const html = {source};

export default function Page() {{
  const page = React.useRef(null);
  React.useEffect(() => {{
    // Unlike innerHTML, a fragment runs its scripts.
    page.current.replaceChildren(document.createRange().createContextualFragment(html));
  }}, []);
  return <div ref={{page}} />;
}}
"""
_MARKDOWN = """\
const markdown = {source};

export default function Page() {{
  const {{ renderMarkdown }} = useYumina();
  return <div dangerouslySetInnerHTML={{{{ __html: renderMarkdown(markdown) }}}} />;
}}
"""
# What Yumina offers an interface and we do not: members of `useYumina()`, then globals.
_LACKING = {
    "its own calls to a model": ("ai callAi", ""),
    "speech": ("tts voice realtimeVoice", ""),
    "generated pictures": ("images", ""),
    "leaderboards": ("leaderboard", ""),
    "multiplayer rooms": ("room storyRoom", "RoomParty"),
    "3D scenes": ("", "loadThree loadWorld RigCharacter"),
    "lore slots": ("", "LoreSlot LoreButton LorePanel LoreGroup LoreSwitch"),
}


def interface(world: Fields) -> Json:
    """The native `ui`; nothing where the world plays in plain chat."""
    root = world.part("rootComponent")
    ui = _root(root) if root.data else {}
    ui = ui or written({"files": _assemble(_items(world))})
    code = _code(ui)
    note_hosted(world, code)
    used = _members(code)
    for what, (members, names) in _LACKING.items():
        if used & set(members.split()) or any(re.search(rf"\b{n}\b", code) for n in names.split()):
            world.will_not_run(f"The interface uses {what}, which Taleloom does not offer.")
    return ui


def reads_entries(ui: Json) -> bool:
    return bool(_members(_code(ui)) & {"entries", "getEntry"})


def _code(ui: Json) -> str:
    return "\n".join(ui.get("files", {}).values())


def _members(code: str) -> set[str]:
    """The members of the API that the code seems to use, by a dot or by destructuring."""
    aliases = re.findall(r"\b(\w+)\s*=\s*(?:useYumina\(\)|window\.yumina\b)(?!\s*\??\.)", code)
    api = "|".join([r"useYumina\(\)", *sorted({"api", "yumina", *aliases})])
    members = set(re.findall(rf"\b(?:{api})\s*\??\.(\w+)", code))
    for names in re.findall(rf"\{{([^{{}}]*)\}}\s*=\s*(?:window\.)?(?:{api})(?![\w.?])", code):
        members.update(re.findall(r"(?:^|,)\s*(\w+)", names))
    return members | set(re.findall(r"\b(getEntry|callAi)\(", code))


def _root(root: Fields) -> Json:
    listed, files = root.part("files"), dict[str, str]()
    for path, source in listed.data.items():
        if isinstance(source, str) and (name := _file_name(path)) and name not in files:
            files[name] = listed.text(path)
        else:
            listed.refuse(path, "a source file inside the interface's folder")
    entry = _file_name(root.text("entryFile", _ENTRY))
    if entry not in files:
        entry = next((name for name in files if re.fullmatch(r"index\.[jt]sx?", name)), None)
        if entry is None:
            root.will_not_run("The interface lacks its entry file, so it is not shown.")
            root.keep_all()
            return {}
        root.repaired(f"The interface lacks its entry file, and starts at {entry}.", "entryFile")
    # A cache of the same source.
    root.value("compiled")
    return written({"entry": entry, "files": files, "extras": root.extras()}, entry=_ENTRY)


def _file_name(path: str) -> str | None:
    name = posixpath.normpath(path.replace("\\", "/").lstrip("/"))
    return None if re.search(r'^\.\.?(/|$)|[<>:"|?*\x00-\x1f]', name) else name


def _items(world: Fields) -> list[tuple[str, Fields]]:
    """The older shapes' visible items in order, each with its surface."""
    if listed := world.parts("customUI", "interface"):
        items = [(item.choice("surface", ("message", "app"), "app"), item) for item in listed]
    else:
        items = [("app", item) for item in world.parts("customComponents", "interface")]
        items.append(("message", world.part("messageRenderer")))
    shown = []
    for surface, item in items:
        if item.flag("visible", True) and item.text("tsxCode").strip():
            shown.append((surface, item))
        else:
            item.keep_all()
    return sorted(shown, key=lambda pair: pair[1].number("order") or 0)


def _assemble(items: list[tuple[str, Fields]]) -> dict[str, str]:
    """A file for each item, and an entry file that shows the chat and then the apps."""
    files: dict[str, str] = {}
    chat, apps = "", list[str]()
    for surface, item in items:
        language, source = (
            item.choice("language", ("tsx", "html", "markdown"), "tsx"),
            item.text("tsxCode"),
        )
        if surface == "message" and (chat or language != "tsx"):
            item.will_not_run("As in Yumina, only the first message renderer runs, if it is TSX.")
            item.keep_all()
            chat = chat or "<Chat />"
            continue
        name = "Bubble" if surface == "message" else f"App{len(apps) + 1}"
        if language != "tsx":
            page = _HTML if language == "html" else _MARKDOWN
            source = page.format(source=json.dumps(source, ensure_ascii=False))
        files[name] = source
        if surface == "message":
            chat = "<Chat renderBubble={Bubble} />"
        else:
            apps.append(f"<{name} />")
    if not files:
        return {}
    imports = "".join(f'import {name} from "./{name}";\n' for name in files)
    shown = [chat, *apps] if chat else apps
    inside = "".join(f"      {element}\n" for element in shown)
    body = shown[0] if len(shown) == 1 else f"(\n    <>\n{inside}    </>\n  )"
    entry = f"{imports}\nexport default function Root() {{\n  return {body};\n}}\n"
    return {_ENTRY: entry} | {f"{name}.tsx": source for name, source in files.items()}
