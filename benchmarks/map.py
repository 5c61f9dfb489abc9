"""How soon the map of a long story is drawn, and how soon it answers a key.

usage: python benchmarks/map.py [TURNS]

It needs the built web app and Chromium. One reply in ten has a second version, and the keys
jump from end to end with all of those shown.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.app_server import AppServer
from support.browser import Player, chromium
from support.model_server import ModelServer

REPLY = "The lock fills slowly, and the barge lifts against its ropes. " * 16

TIME_THE_MAP = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const timed = async (act, done) => {
    const start = performance.now();
    act();
    do await frame(); while (!done());
    return performance.now() - start;
  };
  const list = () => document.querySelector(".map-rows");
  const chosen = () => list().getAttribute("aria-activedescendant");
  const opening = await timed(() => document.querySelector(".story-menu button").click(), list);
  const fetching = performance.getEntriesByType("resource").findLast((r) => /tree$/.test(r.name));
  document.querySelector(".map-controls [type=checkbox]:not(:checked)")?.click();
  await frame();
  const keys = [];
  for (let n = 0; n < 20; n++) {
    const before = chosen();
    const key = new KeyboardEvent("keydown", { key: ["Home", "End"][n % 2], bubbles: true });
    keys.push(await timed(() => list().dispatchEvent(key), () => chosen() !== before));
  }
  await timed(() => document.querySelector("dialog").close(), () => !list());
  return [opening, fetching.duration, keys];
}"""


def chat(turns: int) -> str:
    lines: list[object] = [{"user_name": "Ines", "character_name": "Odile"}]
    lines.append({"name": "Odile", "mes": "Dawn."})
    for turn in range(turns):
        swipes = {} if turn % 10 else {"swipes": [REPLY, "The gate jams."], "swipe_id": 0}
        lines.append({"name": "Ines", "is_user": True, "mes": "Onward."})
        lines.append({"name": "Odile", "mes": REPLY, **swipes})
    return "\n".join(map(json.dumps, lines))


async def measure(url: str, turns: int) -> str:
    async with chromium() as browser:
        player = await Player.enter(browser)
        page = player.page
        sent = await page.request.post(
            f"{url}/api/imports?name=long.jsonl", data=chat(turns).encode(), timeout=0
        )
        await page.goto(f"{url}/#/story={(await sent.json())['story']['id']}")
        await player.composer.wait_for()
        await page.get_by_role("button", name="Story tools").click()
        await page.get_by_role("menuitem", name="Map").click()
        await page.get_by_label("Unused versions").wait_for()
        await page.keyboard.press("Escape")
        await page.get_by_role("dialog").wait_for(state="detached")
        runs = [await page.evaluate(TIME_THE_MAP) for _ in range(5)]
    opening, fetching = (median(run[part] for run in runs) for part in (0, 1))
    key = median(each for run in runs for each in run[2])
    return (
        f"{turns:,} turns: {opening:.0f} ms to open ({fetching:.0f} fetching), {key:.0f} ms a key"
    )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        ModelServer() as model,
        AppServer(data, "--base-url", model.base_url, "--model", "test") as app,
    ):
        print(asyncio.run(measure(app.url, int(sys.argv[1]) if sys.argv[1:] else 5000)))
