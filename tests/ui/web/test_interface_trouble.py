"""However an interface fails, the player is told why and can play on."""

from playwright.async_api import expect

from support.browser import Player, chromium
from support.interfaces import button, market

USES_PART = 'import Part from "./Part";\nexport default () => <Part />;'
# Made at run time, this loop has no guard.
FREEZES = "export default () => <i onClick={() => setTimeout(Function('for(;;);'))}>Freeze</i>;"

BROKEN = [
    ("const a = 1;\nexport default () => <p></b;", "Part.tsx:2: Unexpected token"),
    ("let a;\n\nlet a;", "Part.tsx:3: Identifier 'a' has already been declared"),
    ('import "./gone";', "Part.tsx: The interface has no file “./gone”"),
    ("export default () =>\n  useStory().variables.cart.length;", "Part.tsx:2: Cannot read"),
    ("export const Part = 1;", "A component is undefined"),
    ("export default () => {\n  while (true) {}\n}", "Part.tsx:2: A loop ran for more than"),
    (
        "for (let n = 0; n < 999; n++) story.executeAction('no');\nexport default () => 1;",
        "too many",
    ),
    ("export default () => void location.reload();", "tried to go to another page"),
]


async def test_a_broken_interface_gives_way_to_plain_chat(player, app, tmp_path, subtests):
    for part, cause in BROKEN:
        with subtests.test(cause):
            market(tmp_path, USES_PART, {"Part.tsx": part})
            await player.open(app.url, "Market")
            await expect(player.page.get_by_role("alert")).to_contain_text(cause)
            await expect(player.story).to_contain_text("Welcome to the market.")
            await expect(player.page.locator("iframe")).to_have_count(0)


async def test_a_fault_in_a_click_is_mentioned_and_the_rest_goes_on(player, app, tmp_path):
    market(
        tmp_path,
        "export default () =>\n<Chat><button onClick={() => till.open()}>Go</button></Chat>",
    )
    frame = await player.begin_framed(app.url, "Market")
    await button(frame, "Go").click()
    await expect(player.page.get_by_role("note")).to_have_text("index.tsx:2: till is not defined")
    await expect(frame.get_by_role("log")).to_contain_text("Welcome")
    player.excuse("till is not defined")


async def test_an_effect_that_writes_on_every_render_settles(player, app, tmp_path):
    source = """export default () => {
      const { setVariable, variables } = useStory();
      React.useEffect(() => { window.renders = (window.renders ?? 0) + 1; setVariable("gold", 7); });
      return <p>{variables.gold}</p>;
    }"""
    market(tmp_path, source)
    frame = await player.begin_framed(app.url, "Market")
    await expect(frame.locator("p")).to_have_text("7")
    for _ in range(10):
        await frame.evaluate("story.storage.get('anything')")
        await frame.evaluate("story.saveCheckpoint()")
    assert await frame.evaluate("renders") < 40


async def test_a_frame_that_stops_answering_is_closed(app, tmp_path):
    market(tmp_path, FREEZES)
    # As in a desktop browser, where the frame has a process of its own.
    async with chromium(
        "--site-per-process", "--enable-features=IsolateSandboxedIframes", whole=True
    ) as browser:
        player = await Player.enter(browser)
        frame = await player.begin_framed(app.url, "Market")
        await frame.evaluate("document.querySelector('i').click()")
        await expect(player.page.get_by_role("alert")).to_contain_text("It stopped answering.")
        await player.page.reload()
        await expect(player.page.get_by_role("alert")).to_contain_text("froze the page last time")


async def test_after_a_frozen_tab_the_story_opens_plain(app, tmp_path):
    market(tmp_path, FREEZES)
    # As on many phones, where the frame takes the page with it.
    async with chromium("--disable-site-isolation-trials") as browser:
        frozen = await Player.enter(browser)
        frame = await frozen.begin_framed(app.url, "Market")
        address, context = frozen.page.url, frozen.page.context
        await frame.evaluate("document.querySelector('i').click()")
        await frozen.page.close()

        player = Player(await context.new_page())
        await player.page.goto(address)
        await expect(player.page.get_by_role("alert")).to_contain_text("froze the page last time")
        await player.button("Try again").click()
        await expect((await player.frame()).get_by_text("Freeze")).to_be_visible()


async def test_the_address_can_ask_for_plain_chat(player, app, tmp_path):
    market(tmp_path)
    await player.begin_framed(app.url, "Market")
    address = player.page.url
    for plain in (address.replace("#", "?ui=plain#"), f"{address}?ui=plain", f"{address}&ui=plain"):
        await player.page.goto("about:blank")
        await player.page.goto(plain)
        await expect(player.composer).to_be_visible()
        await expect(player.page.get_by_role("alert")).to_have_count(0)
    await player.page.goto(address.replace("#", "?again#"))
    await expect((await player.frame()).get_by_role("log")).to_be_visible()
