"""Small worlds with interfaces of their own, for a server whose data folder is `data`."""

import io

from PIL import Image

WORLD = """
format: 1
name: NAME
greetings: ["Welcome to the *market*.", "Dusk falls, {{title}}."]
variables:
  gold: {name: Purse, start: 30, min: 0, max: 100, player: write}
  title: {start: stranger, player: write}
  bag: {start: [], player: write}
  stall: {start: {fruit: {price: 2}}, player: write}
  rank: {start: 1, player: read}
  plot: {start: the-mayor-did-it, player: hidden}
entries:
  map: {name: Map, text: North is the river., player: read}
  twist: The well is poisoned.
actions: {buy: Buy a pear, leave: Leave, pick: {label: Pick, choose: [fig, plum]}}
audio:
  tracks:
    crowd: {type: bgm, sound: "builtin:rain"}
    coin: {type: sfx, sound: "builtin:coin"}
rules:
  buy:
    when: action buy
    then: [gold -= 10, bag += "pear", {notify: A pear is yours., style: success}]
  pick: {when: action pick, then: [bag += choice]}
  leave: {when: action leave, then: [end: You walk home.]}
"""

CHAT = "export default () => <Chat />;"


def market(data, entry=CHAT, files=None, name="Market", more=""):
    """`entry` is its `ui/index.tsx`, or None for a world that plays in plain chat."""
    folder = data / "worlds" / name.lower()
    picture = io.BytesIO()
    Image.new("RGB", (7, 5), "teal").save(picture, "PNG")
    written = {"world.yaml": WORLD.replace("NAME", name) + more, "ui/sign.png": picture.getvalue()}
    sources = ({"index.tsx": entry} if entry else {}) | (files or {})
    for path, content in (written | {f"ui/{path}": text for path, text in sources.items()}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)


async def holds(frame, condition):
    await frame.wait_for_function(f"() => {condition}")


async def refusal(frame, call):
    """The message that a call to the story's API is rejected with."""
    return await frame.evaluate(f"story.{call}.then(() => 'no refusal', (error) => error.message)")


def button(frame, name):
    return frame.get_by_role("button", name=name, exact=True)
