"""Whether a long story opens and streams as a short one does, in Chromium on the real server.

usage: python benchmarks/long_story.py [TURNS]

It needs the built web app and the tests' dependencies. The model is scripted. Every story is
opened cold: in a new browser profile, on a server that has just started. Exits 1 on a miss.
"""

import asyncio
import gzip
import random
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.async_api import Browser, Response, expect

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.app_server import AppServer
from support.browser import Player, chromium
from support.long_stories import write_story
from support.model_server import ModelServer

SHORT = 50
ROUNDS = 5
MOST_RATIO = 1.5
MOST_SCRIPT_KB = 250
# Smooth: 19 frames in 20 come no later than this, which is one missed frame at 60 Hz.
SLOWEST_FRAME_MS = 34
PATIENCE_MS = 120_000

WORDS = ["ash", "bridge", "cold", "drifts", "ember", "from", "gate", "*hollow*", "into", "lantern"]
WORLD = """
    greetings: [The road begins.]
    variables:
      health: {start: 50, min: 0, max: 100, show: bar}
"""

# The clock starts with the navigation, and stops once the latest reply has been painted.
_WATCH_OPENING = """
window.opened = new Promise((done) => {
  const look = () => document.querySelector(".step.turn .tools")
    ? setTimeout(() => done(performance.now()))
    : requestAnimationFrame(look);
  look();
});
"""

_WATCH_FRAMES = """() => {
  window.streamed = new Promise((done) => {
    const times = [];
    const look = (now) => {
      if (document.querySelector(".writing .prose")) times.push(now);
      else if (times.length) return done(times.slice(1).map((time, n) => time - times[n]));
      requestAnimationFrame(look);
    };
    look();
  });
}"""


def prose(chance: random.Random, paragraphs: int) -> str:
    return "\n\n".join(" ".join(chance.choices(WORDS, k=60)) + "." for _ in range(paragraphs))


async def write(folder: Path, turns: int) -> str:
    chance = random.Random(turns)
    exchanges = [
        ("I walk on.", f"{prose(chance, 3)} [health: {chance.choice((-1, 1)):+}]")
        for _ in range(turns)
    ]
    return await write_story(folder, WORLD, exchanges)


async def open_story(browser: Browser, url: str, story: str) -> tuple[Player, float]:
    player = await Player.enter(browser)
    await player.page.add_init_script(_WATCH_OPENING)
    await player.page.goto(f"{url}/#/story={story}")
    return player, await player.page.evaluate("opened")


async def frame_times(player: Player) -> list[float]:
    await player.page.evaluate(_WATCH_FRAMES)
    await player.say("I listen.")
    return await asyncio.wait_for(player.page.evaluate("streamed"), PATIENCE_MS / 1000)


async def script_kb(browser: Browser, url: str, shown: str) -> float:
    """All the script that is fetched on the way to a screen."""
    player, responses = await Player.enter(browser), list[Response]()
    player.page.on("response", lambda response: responses.append(response))
    await player.page.goto(url, wait_until="networkidle")
    await expect(player.page.locator(shown).first).to_be_visible(timeout=PATIENCE_MS)
    scripts = [await found.body() for found in responses if found.request.resource_type == "script"]
    await player.page.context.close()
    return sum(len(gzip.compress(script)) for script in scripts) / 1000


def report(line: str, met: bool = True) -> bool:
    print(line if met else f"{line}  MISSED")
    return met


async def measure(folder: Path, long: int) -> bool:
    stories = {turns: await write(folder, turns) for turns in (SHORT, long)}
    warming = await write(folder, 1)
    opening = {turns: list[float]() for turns in stories}
    frames = {turns: list[float]() for turns in stories}
    with ModelServer(default=prose(random.Random(0), 8), delay=0.01) as model:
        arguments = folder, "--base-url", model.base_url, "--model", "test"
        async with chromium() as browser:
            for round in range(ROUNDS):
                with AppServer(*arguments) as app:
                    # A server's first story pays for what the server loads only once.
                    player, _ = await open_story(browser, app.url, warming)
                    await player.page.context.close()
                    for turns in sorted(stories, reverse=round % 2 == 1):
                        player, milliseconds = await open_story(browser, app.url, stories[turns])
                        opening[turns].append(milliseconds)
                        frames[turns] += await frame_times(player)
                        await player.page.context.close()
            with AppServer(*arguments) as app:
                scripts = {
                    "library": await script_kb(browser, app.url, "main h2"),
                    "story": await script_kb(browser, f"{app.url}/#/story={warming}", ".tools"),
                }

    met = []
    for turns in stories:
        report(f"Opening {turns:,} turns: {median(opening[turns]):.0f} ms")
    ratio = median(opening[long]) / median(opening[SHORT])
    met.append(report(f"Ratio: {ratio:.2f} (at most {MOST_RATIO})", ratio <= MOST_RATIO))
    for turns, times in frames.items():
        slow = quantiles(times, n=20)[-1]
        line = (
            f"Frames, streaming into {turns:,} turns: median {median(times):.1f} ms, "
            f"95th percentile {slow:.1f} (at most {SLOWEST_FRAME_MS}), longest {max(times):.0f}"
        )
        met.append(report(line, slow <= SLOWEST_FRAME_MS))
    for screen, size in scripts.items():
        line = f"Gzipped script, {screen} first: {size:.0f} KB (under {MOST_SCRIPT_KB})"
        met.append(report(line, size < MOST_SCRIPT_KB))
    return all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data_dir:
        passed = asyncio.run(measure(Path(data_dir), int(sys.argv[1]) if sys.argv[1:] else 5000))
    sys.exit(0 if passed else 1)
