"""A world's own interface: how it is built, and all that `useStory()` gives it."""

from uuid import UUID

import pytest
from playwright.async_api import expect

from support.interfaces import button, holds, market, refusal
from support.model_server import Hold, Refusal, Reply

SAID = "story.messages.map(({ role, content }) => `${role}: ${content}`)"


@pytest.fixture
def begin(player, app, tmp_path):
    async def begin(*source, name="Market", **parts):
        market(tmp_path, *source, name=name, **parts)
        return await player.begin_framed(app.url, name, "Ines")

    return begin


async def test_files_icons_tailwind_and_pictures_work_together(begin):
    frame = await begin(
        """import React, { useState } from "react";
        import { Coins } from "lucide-react";
        import { useYumina } from "@yumina/sdk";
        import Price from "./parts";
        import words from "./words.json";
        import sign from "./sign.png";
        import "./look.css";
        export default function Screen(): React.ReactNode {
          const [asked, setAsked] = useState<string>("");
          const { variables, resolveAssetUrl } = useYumina();
          return <main className="w-[321px] bg-primary">
            <Coins /><Icons.Sword /><Icons.NoSuchIcon /><ModelTrigger />
            <h1>{words.hello} <Price of={variables.Purse} /> {asked}</h1>
            <img src={sign} /><img src="ui/sign.png" /><img src={resolveAssetUrl("ui/sign.png")} />
            <form onSubmit={() => setAsked("asked")}><input /><button>Ask</button></form>
          </main>;
        }""",
        files={
            "parts/index.tsx": 'import { unit } from "../unit";\n'
            "export default ({ of }) => <b>{of} {unit('coins')}</b>;",
            "unit.ts": "\ufeffexport const unit = <T>(name: T): T => name;\r\n",
            "words.json": '{"hello": "You have"}',
            "look.css": "h1 { color: rgb(1, 2, 3) } b { @apply underline; }",
        },
    )
    await expect(frame.locator("h1")).to_have_text("You have 30 coins")
    await expect(frame.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
    await expect(frame.locator("b")).to_have_css("text-decoration-line", "underline")
    await expect(frame.locator("main")).to_have_css("width", "321px")
    await expect(frame.locator("svg.lucide")).to_have_count(3)
    await holds(frame, "[...document.images].map((image) => image.naturalWidth).join() == '7,7,7'")
    assert (
        await frame.evaluate("story.fetchAsset('ui/sign.png').then((f) => f.type)") == "image/png"
    )
    await frame.locator("input").press("Enter")
    await expect(frame.locator("h1")).to_contain_text("asked")


async def test_state_is_the_players_view(begin):
    frame = await begin()
    assert (
        await frame.evaluate("Object.keys(yumina.variables).join()") == "gold,title,bag,stall,rank"
    )
    seen = "[story.worldName, story.user.name, story.getEntry('Map').content, story.entries.length]"
    assert await frame.evaluate(seen) == ["Market", "Ines", "North is the river.", 1]
    assert "does not offer `ai.complete`" in await refusal(frame, "ai.complete({})")
    ids = await frame.evaluate("[crypto.randomUUID(), crypto.randomUUID()]")
    assert len({UUID(id) for id in ids if UUID(id).version == 4}) == 2


async def test_a_write_shows_at_once_and_the_engine_has_the_last_word(begin, player):
    frame = await begin()
    write = """async ([name, value]) => {
      const done = story.setVariable(name, value).catch(() => {});
      const at_once = story.variables[name];
      await done;
      return [at_once, story.variables[name]];
    }"""
    assert await frame.evaluate(write, ["Purse", 500]) == [500, 100]
    assert await frame.evaluate(write, ["rank", 9]) == [9, 1]
    await expect(player.page.get_by_role("note")).to_contain_text("rank", ignore_case=True)
    await frame.evaluate("story.patchVariables({ gold: 5, title: '🍐🍐'.slice(0, 3) })")
    await frame.evaluate(
        "story.variables.bag.push('fig'), story.setVariable('bag', story.variables.bag)"
    )

    await player.page.reload()
    kept = await (await player.frame()).evaluate("story.variables")
    assert (kept["gold"], kept["title"], kept["bag"]) == (5, "🍐\ufffd", ["fig"])


async def test_calls_keep_their_order_and_a_notice_is_shown_once(begin, player):
    frame = await begin()
    await frame.evaluate("""() => {
      story.setVariable("title", "Captain");
      story.setVariable("gold", 50);
      story.executeAction("buy");
      return story.switchGreeting(1);
    }""")
    assert await frame.evaluate(SAID) == ["assistant: Dusk falls, Captain."]
    await expect(player.page.get_by_role("note")).to_have_text("A pear is yours.")
    await player.button("Dismiss").click()
    await frame.evaluate("story.switchGreeting(0)")
    picked = await frame.evaluate("story.executeActionAndWait('pick', 'plum')")
    assert picked["applied"]
    assert (picked["variables"]["gold"], picked["variables"]["bag"]) == (40, ["pear", "plum"])
    await expect(player.page.get_by_role("note")).to_have_count(0)


async def test_messages_can_be_sent_varied_and_revised(begin, model):
    frame = await begin()
    model.queue("A bargain. [gold: -5]", "Too dear. [stall.fruit.price: set 9]", "Sold.", "Again.")
    await frame.evaluate("story.injectContext('Be curt.')")
    await frame.evaluate("story.sendMessage('One pear.', [], { note: 'It rains.' })")
    prompt = str(model.requests[0].messages)
    assert "Be curt." in prompt
    assert "It rains." in prompt
    await frame.evaluate("story.executeAction('buy')")
    await frame.evaluate("story.sendMessage('Two?')")
    states = "story.messages.map(({ stateSnapshot: s }) => [s.Purse, s.stall.fruit.price])"
    assert await frame.evaluate(states) == [[30, 2], [30, 2], [25, 2], [15, 2], [15, 9]]

    await frame.evaluate("story.regenerateMessage(story.messages.at(-1).id)")
    await frame.evaluate("story.swipeMessage(story.messages.at(-1).id, 'left')")
    assert "Only the latest" in await refusal(frame, "regenerateMessage(story.messages[2].id)")
    await frame.evaluate("story.editMessage(story.messages[1].id, 'One fig.')")
    await frame.evaluate("story.deleteMessage(story.messages[2].id)")
    assert (await frame.evaluate(SAID))[1:] == [
        "user: One fig.",
        "user: Two?",
        "assistant: Too dear.",
    ]
    await frame.evaluate("story.continueLastMessage()")
    await expect(frame.get_by_role("log")).to_contain_text("Again.")


async def test_saves_go_back_and_lose_nothing(begin, player, model):
    frame = await begin()
    model.default = "Coins spill. [gold: -10]"
    await frame.evaluate("story.sendMessage('One.')")
    saved = await frame.evaluate("story.saveCheckpoint('Rich')")
    await frame.evaluate("story.sendMessage('Two.')")
    await frame.evaluate("(id) => story.restoreCheckpoint(id)", saved["id"])
    assert await frame.evaluate("[story.variables.gold, story.messages.length]") == [20, 3]
    await frame.evaluate("(id) => story.deleteCheckpoint(id)", saved["id"])
    await frame.evaluate("story.sendMessage('Three.')")
    await frame.evaluate("story.revertToMessage(story.messages[2].id)")
    assert await frame.evaluate("story.messages.length") == 3

    for leave in ("branchFromMessage(story.messages[0].id)", "restartChat()"):
        await frame.evaluate(f"story.{leave}")
        assert await frame.evaluate("[story.variables.gold, story.messages.length]") == [30, 1]
        (kept,) = await frame.evaluate("story.loadCheckpoints()")
        await frame.evaluate("(id) => story.restoreCheckpoint(id)", kept["id"])
        await frame.evaluate("(id) => story.deleteCheckpoint(id)", kept["id"])
        assert await frame.evaluate("story.variables.gold") == 20

    await frame.evaluate("story.createSession()")
    await player.button("Begin a story").click()
    await expect(player.page.get_by_label("Your name")).to_be_visible()


async def test_chat_streams_stops_fails_and_ends(begin, player, model):
    frame = await begin("""
      function Bubble({ contentHtml, role, messageIndex, isStreaming }) {
        const [likes, setLikes] = React.useState(0);
        return <div id={`m${messageIndex}`} data-role={role} data-streaming={isStreaming}>
          <span dangerouslySetInnerHTML={{ __html: contentHtml }} />
          <i onClick={() => setLikes(likes + 1)}>♥{likes}</i>
        </div>;
      }
      export default () => {
        const { messages } = useStory();
        return <Chat renderBubble={(props) => Bubble(props)} aboveInput={<p>Above</p>} showActions>
          <h1>{messages.length} messages</h1>
        </Chat>;
      }""")
    composer = frame.get_by_role("textbox", name="Your words")
    model.queue(
        Reply("Pears <b>and</b> ", Hold()), Refusal(400, "No such model"), "Figs.", "Plums."
    )
    await frame.locator("#m0 i").click()
    await composer.fill("Hello")
    await composer.press("Enter")
    await expect(frame.locator("#m2[data-streaming=true]")).to_contain_text("Pears <b>and</b>")
    await button(frame, "Stop").click()
    await expect(frame.get_by_text("Stopped")).to_be_visible()
    await expect(frame.locator("#m0")).to_have_text("Welcome to the market.♥1")
    await expect(frame.locator("h1")).to_have_text("3 messages")

    await button(frame, "Regenerate").click()
    await expect(frame.get_by_role("alert")).to_contain_text("No such model")
    await expect(player.page.get_by_role("alert")).to_have_count(0)
    await button(frame, "Try again").click()
    await expect(frame.locator("#m2")).to_contain_text("Figs.")
    await button(frame, "Previous version").click()
    await expect(frame.locator("#m2")).to_contain_text("Pears")
    await button(frame, "Undo").click()
    await expect(composer).to_have_value("Hello")
    await button(frame, "Leave").click()
    await expect(frame.get_by_role("region", name="The End")).to_contain_text("You walk home.")
    await expect(composer).to_be_hidden()


async def test_without_a_transcript_the_page_tells_of_failures_and_endings(begin, player, model):
    frame = await begin("export default () => <MessageInput />;")
    model.queue(Refusal(400, "No such model"), "Heard.")
    await frame.evaluate("story.sendMessage('Hello')")
    await expect(player.page.get_by_role("alert")).to_contain_text("No such model")
    await player.button("Try again").click()
    await holds(frame, "story.messages.at(-1).content === 'Heard.' && !story.error")
    await frame.evaluate("story.executeAction('leave')")
    await expect(player.page.get_by_role("region", name="The End")).to_be_visible()


async def test_a_draft_follows_the_player_to_plain_chat_and_back(begin, player):
    frame = await begin()
    await frame.evaluate("story.setComposerDraft('I ask')")
    await frame.get_by_role("textbox").press("End")
    await frame.get_by_role("textbox").press_sequentially(" the price")
    await player.button("Plain chat").click()
    await player.page.reload()
    await expect(player.composer).to_have_value("I ask the price")
    await player.button("Show the world's interface").click()
    await expect((await player.frame()).get_by_role("textbox")).to_have_value("I ask the price")


async def test_storage_belongs_to_one_world_and_has_a_limit(begin, player):
    read = "async () => [localStorage.getItem('best'), await story.storage.get('best')]"
    frame = await begin()
    await frame.evaluate("localStorage.setItem('best', 1), story.storage.set('best', '2')")
    assert "500000" in await refusal(frame, "storage.set('all', 'x'.repeat(500000))")
    assert await (await begin(name="Bazaar")).evaluate(read) == [None, None]
    frame = await begin()
    assert await frame.evaluate(read) == ["1", "2"]
    await frame.evaluate("localStorage.clear(), story.storage.remove('best')")
    assert await frame.evaluate(read) == [None, None]


async def test_sound_is_played_by_the_page(begin, player):
    frame = await begin()
    await frame.evaluate("window.ended = [], story.onAudioEnded((id) => ended.push(id)), null")
    await frame.evaluate("story.playAudio('coin', { chainTo: 'crowd' })")
    await holds(frame, "ended.join() === 'coin'")
    await player.until("heard[1]?.loop && audible()")
    for hush, back in (
        ("pauseAudio('crowd')", "resumeAudio('crowd')"),
        ("setAudioVolume('bgm', 0)", "setAudioVolume('bgm', 0.9)"),
        ("stopAudio()", "playAudio('crowd')"),
    ):
        await frame.evaluate(f"story.{hush}")
        await player.until("!audible()")
        await frame.evaluate(f"story.{back}")
        await player.until("audible()")
    assert await frame.evaluate("story.getAudioVolume('bgm')") == 0.9
    assert "no track called “drum”" in await refusal(frame, "playAudio('drum')")


async def test_a_web_panel_has_the_same_api(player, app, tmp_path):
    panel = """
panels:
  - type: web
    name: Till
    html: <button onclick="story.executeAction('buy')">Pay</button><output></output>
    css: "output { color: rgb(1, 2, 3) }"
    js: |
      const show = ({ variables }) => (document.querySelector("output").value = variables.gold);
      document.addEventListener("DOMContentLoaded", () => show(yumina));
      yumina.onChange(show);
"""
    market(tmp_path, None, more=panel)
    frame = await player.begin_framed(app.url, "Market")
    await expect(frame.locator("output")).to_have_text("30")
    await expect(frame.locator("output")).to_have_css("color", "rgb(1, 2, 3)")
    await button(frame, "Pay").click()
    await expect(frame.locator("output")).to_have_text("20")

    await player.page.goto(player.page.url.replace("#", "?ui=plain#"))
    await expect(player.button("Show this panel")).to_be_visible()
    await expect(player.page.locator("iframe")).to_have_count(0)
