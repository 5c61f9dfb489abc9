"""What a data folder holds, as its users are shown it, and what of a record of that is lost."""

import json
import zipfile
from contextlib import contextmanager
from pathlib import Path

from support.app_server import AppServer

RELEASES = Path(__file__).parent / "releases"
# The accounts exist only in the fixtures.
PASSWORD = "a fixture's password"
USERS = "Olive", "Ada"
# Stands for the model server in a fixture. A real one takes its place before anything is opened.
ADDRESS = "http://model.invalid/v1"


def move_server(data, old, new):
    for name in "models.json", "keys.json":
        if (file := data / name).exists():
            file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def unpack(release, data):
    with zipfile.ZipFile(release / "data.zip") as archive:
        archive.extractall(data)


@contextmanager
def signed_in(data, model, *arguments):
    """Each user's client of a server on this folder, by name."""
    move_server(data, ADDRESS, model.base_url)
    with AppServer(data, *arguments, login=True) as app:
        people = {name: app.visitor() for name in USERS}
        for name, who in people.items():
            who.post(
                "account/sign-in", json={"name": name, "password": PASSWORD}
            ).raise_for_status()
        yield people


def shown(who, path):
    """A route's answer. Of a socket, the story as it opens."""
    if path == "settings":
        # By name, since a later version may list more of them.
        found = who.get(path).raise_for_status().json()
        roles = {each["id"]: each["connection"] for each in found["roles"]}
        aids = {each["id"]: each["chosen"] for each in found["aids"]}
        return found | {"roles": roles, "aids": aids, "calls": None}
    if not path.endswith("/socket"):
        answer = who.get(path).raise_for_status()
        return answer.json() if "json" in answer.headers["content-type"] else answer.content.hex()
    with who.socket(path.split("/")[1]) as tab:
        while (heard := json.loads(tab.recv(timeout=30)))["type"] != "snapshot":
            assert heard["type"] != "refused", heard
        return heard


def illustrations(who, story):
    """Waits for one, since they follow the snapshot."""
    with who.socket(story) as tab:
        while True:
            status = json.loads(tab.recv(timeout=30)).get("status")
            if status and (found := status["canon"]["illustrations"]):
                return found


def lost(was, now, at=""):
    """Where `now` differs from `was`. It may have more keys."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key, value in was.items():
            yield from (
                lost(value, now[key], f"{at}.{key}") if key in now else [f"{at}.{key} is gone"]
            )
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from lost(*pair, f"{at}[{index}]")
    elif was != now:
        yield f"{at} was {was!r:.200}, and is {now!r:.200}"
