import gzip

from playwright.async_api import expect

from taleloom.ui.server.app import WEB_APP

# WCAG's contrast ratio between an element's text and the page, from the pixels they would have.
CONTRAST = """element => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  const luminance = (color) => {
    canvas.fillStyle = color;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ratio = luminance(getComputedStyle(element).color)
    / luminance(getComputedStyle(document.body).backgroundColor);
  return Math.max(ratio, 1 / ratio);
}"""


async def test_any_accent_is_legible_in_both_themes(keeper):
    await keeper.button("Trim the wick").click()
    for scheme, theme in (("light", "paper"), ("dark", "dark")):
        await keeper.page.emulate_media(color_scheme=scheme)
        await expect(keeper.page.locator("html")).to_have_attribute("data-theme", theme)
        for accent in ("#ffe600", "#fff", "#000", "#0f0", "#00f", "#f00", "#0ff", "#f0f"):
            await keeper.page.locator(".play").evaluate(
                "(play, accent) => play.style.setProperty('--seed', accent)", accent
            )
            assert await keeper.story.locator(".deed").evaluate(CONTRAST) >= 4.5, (theme, accent)


async def test_the_first_screen_has_little_script(keeper):
    fetched = await keeper.page.evaluate(
        "performance.getEntriesByType('resource').map(({ name }) => name.split('/').at(-1))"
    )
    scripts = [path for path in WEB_APP.glob("assets/*.js") if path.name in fetched]
    sizes = [len(gzip.compress(path.read_bytes())) for path in scripts]
    assert 0 < sum(sizes) < 250_000


def test_the_licences_of_what_is_bundled_come_with_it():
    licences = (WEB_APP / "licenses.md").read_text(encoding="utf-8")
    assert "## react-dom" in licences
    assert "SIL OPEN FONT LICENSE" in licences.upper()
