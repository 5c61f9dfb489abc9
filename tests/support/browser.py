"""Chromium through Playwright's async API, and the app as a player meets it."""

import re
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}

_AXE = Path(__file__).parents[2] / "ui/web/node_modules/axe-core/axe.min.js"

# Records each sound that Web Audio is told to play, and taps all that reaches the speakers.
_LISTEN = """
window.heard = [];
window.taps = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (...when) {
  const sound = { seconds: this.buffer.duration, loop: this.loop, ended: false };
  this.addEventListener("ended", () => (sound.ended = true));
  heard.push(sound);
  start.apply(this, when);
};
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (target, ...rest) {
  if (target instanceof AudioDestinationNode) {
    taps.push(connect.call(this, new AnalyserNode(this.context)));
  }
  return connect.call(this, target, ...rest);
};
window.audible = () => taps.some((tap) => {
  const samples = new Float32Array(tap.fftSize);
  tap.getFloatTimeDomainData(samples);
  return tap.context.state === "running" && samples.some((sample) => Math.abs(sample) > 0.001);
});
"""

# Text that is still fading in would fail on contrast.
_CHECK_ACCESS = """async () => {
  const ending = document.getAnimations().filter((a) => a.effect.getComputedTiming().endTime < 3000);
  await Promise.allSettled(ending.map((animation) => animation.finished));
  const { violations } = await axe.run({ resultTypes: ["violations"], iframes: false, preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


@asynccontextmanager
async def chromium(*flags, whole=False):
    """The headless shell draws no toolbar for each tab. `whole` asks for the browser people use."""
    shell = None if whole else shutil.which("chromium-headless-shell")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shell or shutil.which("chromium"), args=["--disable-gpu", *flags]
        )
        try:
            yield browser
        finally:
            await browser.close()


class Player:
    """One browser tab. `errors` gathers what its console and its scripts complain of."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.story = page.get_by_role("log", name="Story")
        self.main = page.get_by_role("main")
        self.composer = page.get_by_role("textbox", name="Your words")
        self.state = page.get_by_role("complementary", name="State")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))

    @classmethod
    async def enter(cls, browser, **options):
        context = await browser.new_context(**DESKTOP | options)
        await context.add_init_script(_LISTEN)
        return cls(await context.new_page())

    def excuse(self, pattern):
        """Forgets errors that the test brought about: Chromium logs every failed request."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    async def check_access(self, frame=None):
        """Fails on anything serious that axe finds in the page, or in a world's frame."""
        page = frame or self.page
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(_AXE.read_text(encoding="utf-8") + "; null")
        found = await page.evaluate(_CHECK_ACCESS)
        assert found == [], "\n".join(found)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def begin(self, url, world, name=""):
        await self.open(url, world, name)
        await expect(self.composer).to_be_visible()

    async def begin_framed(self, url, world, name=""):
        """Begins a story in a world with an interface of its own, and returns its frame."""
        await self.open(url, world, name)
        return await self.frame()

    async def frame(self):
        frame = await (await self.page.wait_for_selector("iframe")).content_frame()
        await frame.wait_for_selector("body > *:not(script)", state="attached")
        return frame

    async def open(self, url, world, name=""):
        """Goes straight to a new story, since the library is slow to draw. `world` is a pattern."""
        api = self.page.request
        cards = await (await api.get(f"{url}/api/worlds", fail_on_status_code=True)).json()
        found = [card["id"] for card in cards if re.search(world, card["name"])]
        assert len(found) == 1, f"{world} should name one of {cards}"
        asked = {"world": found[0], "name": name}
        begun = await api.post(f"{url}/api/stories", data=asked, fail_on_status_code=True)
        # From another of the app's screens, a new address alone would not load the page afresh.
        if self.page.url != "about:blank":
            await self.page.goto("about:blank")
        await self.page.goto(f"{url}/#/story={(await begun.json())['id']}")

    async def begin_from_library(self, url, world, name=""):
        await self.page.goto(url)
        await self.page.get_by_role("link", name=re.compile(f"{world}.*Begin a story")).click()
        await self.page.get_by_label("Your name").fill(name)
        await self.button("Begin").click()
        await expect(self.composer).to_be_visible()

    async def say(self, words):
        await expect(self.button("Send")).to_be_visible()
        await self.composer.fill(words)
        await self.composer.press("Enter")

    async def turn(self, words, timeout=None):
        """Says something, and waits until the reply is part of the story."""
        turns = self.story.locator(".step.turn")
        before = await turns.count()
        await self.say(words)
        await expect(turns.nth(before)).to_contain_text(words, timeout=timeout)

    async def until(self, expression):
        """Waits for a JavaScript expression to hold."""
        await self.page.wait_for_function(f"() => {expression}")
