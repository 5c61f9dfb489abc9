"""The resident memory of a real `taleloom serve` that has no model loaded.

usage: python benchmarks/server_memory.py [--turns N]

The server is a new process on a new data folder, as at a first start. It lists the library with its
covers, plays every bundled world through a scripted OpenAI-compatible server and then an Anthropic
one, and opens the studio. Recall by meaning and the referee, which may load models, are off.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.anthropic_server import KEY, MODEL, AnthropicServer
from support.app_server import Visitor
from support.model_server import ModelServer
from support.walk import answer
from taleloom.runtime.models import ModelSettings

TARGET_MB = 150
REPLY = "The lamp swings, and the hall goes on. " * 30
STUDIO = "spec", "schema", "shapes", "drafts", "builder", "builds", "notes", "books", "books/offer"


def play(user: Visitor, world: str, turns: int) -> None:
    story = user.post("stories", json={"world": world}).json()["id"]
    with user.socket(story) as tab:
        for turn in range(turns):
            heard = answer(tab, "say", text=f"I try door {turn}.")
        status = [message["status"] for message in heard if "status" in message][-1]
        assert status["turn"] and not status["failure"], status["failure"]
        for page in "journal", "tree", "usage":
            user.get(f"stories/{story}/{page}")


def use(user: Visitor, turns: int) -> Iterator[str]:
    user.get("account")
    yield "Started"
    cards = user.get("worlds").json()
    for path in (
        "stories",
        "settings",
        *(f"worlds/{c['id']}/cover" for c in cards if c["has_cover"]),
    ):
        user.get(path)
    yield "Library"
    with ModelServer(default=REPLY) as openai, AnthropicServer(default=REPLY) as anthropic:
        choices = {
            "OpenAI-compatible": {"base_url": openai.base_url, "model": "test"},
            "Anthropic": {"preset": "anthropic", "base_url": anthropic.base_url, "model": MODEL},
        }
        choices["Anthropic"]["key"] = KEY
        for name, choice in choices.items():
            user.put("model", json=choice)
            for card in cards:
                play(user, card["id"], turns)
            yield f"{turns * len(cards)} turns, {name}"
    for path in STUDIO:
        user.get(f"studio/{path}")
    copy = user.post(f"worlds/{cards[0]['id']}/copies", json={"name": "Mine"}).json()
    user.post(f"studio/worlds/{copy['id']}/draft")
    yield "Studio, with a draft"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=30, help="in each story")
    turns, most = parser.parse_args().turns, 0.0
    with tempfile.TemporaryDirectory() as folder:
        for aid in "meaning", "referee":
            ModelSettings(Path(folder)).switch(aid, "off")
        command = [Path(sys.executable).with_name("taleloom"), "serve", "--no-open", "--port", "0"]
        env = {name: value for name, value in os.environ.items() if name != "TALELOOM_DATABASE"}
        env["TALELOOM_DATA_DIR"] = folder
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                user = Visitor(re.findall(r"http://[\d.:]+", next(iter(server.stdout or ())))[0])
                user.event_hooks["response"] = [lambda response: response.raise_for_status()]
                process = psutil.Process(server.pid)
                for stage in use(user, turns):
                    held = sum(p.memory_info().rss for p in (process, *process.children(True)))
                    most = max(most, held / 1e6)
                    print(f"{stage:<32}{held / 1e6:6.1f} MB", flush=True)
            finally:
                server.kill()
    print(f"{'Most':<32}{most:6.1f} MB (target: under {TARGET_MB})")
    sys.exit(most >= TARGET_MB)


if __name__ == "__main__":
    main()
