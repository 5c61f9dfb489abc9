"""The window with no display, for events that xdotool cannot make and stories that are long."""

import time
from contextlib import ExitStack, closing

import pygame
import pytest

from support import marked
from taleloom.runtime.library import BUNDLED
from taleloom.runtime.models import ModelSettings
from taleloom.runtime.models.chosen import ChosenModels
from taleloom.runtime.store import Store
from taleloom.spec.loading import load_world
from taleloom.ui.window.app import open_window
from taleloom.ui.window.opening import Opening, last_story

WORLD = "format: 1\nname: Steps\ngreetings:\n  - The first words.\nvariables: {n: 0}\n"


class Hands:
    def __init__(self, folder):
        self.folder, self.stack = folder, ExitStack()

    def open(self, world):
        self.stack.close()
        if isinstance(text := world, str):
            (world := self.folder / "steps.yaml").write_text(text, encoding="utf-8")
        store = self.stack.enter_context(closing(Store(self.folder / "taleloom.db")))
        package = load_world(world)
        opening = Opening(store, world, package, last_story(store, world, package.world.name))
        models = ChosenModels(ModelSettings(self.folder), None)
        self.window = self.stack.enter_context(open_window(opening, models))
        self.desk = self.window.desk

    @property
    def text(self):
        return " ".join(self.window.frame.words)

    def send(self, *events, release=True):
        for event in events:
            pygame.event.post(event)
            if release and event.type == pygame.KEYDOWN:
                pygame.event.post(pygame.Event(pygame.KEYUP, event.dict))
        self.window.tick()

    def until(self, holds, *events):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, self.text
            self.send(*events)


def key(code, mod=0):
    return pygame.Event(pygame.KEYDOWN, key=code, mod=mod)


def typed(text):
    return pygame.Event(pygame.TEXTINPUT, text=text)


def composed(text):
    return pygame.Event(pygame.TEXTEDITING, text=text, start=len(text), length=0)


@pytest.fixture
def hands(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-device")
    with (hands := Hands(tmp_path)).stack:
        yield hands


def test_an_input_methods_enter_confirms_and_does_not_send(hands):
    hands.open(WORLD)
    enter = key(pygame.K_RETURN)
    hands.send(composed("しお"))
    assert "しお" in hands.text
    hands.send(key(pygame.K_BACKSPACE), composed("塩"))
    hands.send(enter, typed("塩"), composed(""))
    hands.send(composed("を"))
    hands.send(composed(""), typed("を"), enter)
    assert hands.desk.question.editor.text == "塩を"
    hands.send(enter)
    hands.until(lambda: hands.desk.waiting)
    assert hands.desk.reading.status.pending == ["塩を"]


def test_a_cancelled_reply_gives_the_words_back(hands):
    hands.open(WORLD)
    hands.send(typed("Hello"), key(pygame.K_RETURN))
    hands.until(lambda: hands.desk.waiting)
    hands.send(key(pygame.K_ESCAPE))
    hands.until(lambda: "Take back my words" in hands.text)
    hands.window.frame.controls["Take back my words"].do()
    hands.until(lambda: not hands.desk.reading.status.pending)
    assert hands.desk.question.editor.text == "Hello"


def test_controls_work_by_keyboard(hands):
    hands.open(WORLD)
    hands.send(key(pygame.K_F2))
    for _ in range(list(hands.window.frame.controls).index("Set n") + 1):
        hands.send(key(pygame.K_TAB))
    hands.send(key(pygame.K_SPACE), typed(" "))
    assert hands.desk.question.editor.selected == "0"
    hands.send(key(pygame.K_4), typed("4"), key(pygame.K_RETURN))
    hands.until(lambda: hands.desk.reading.status.variables[0].value == 4)


def test_a_question_names_its_bounds_and_takes_its_complaint_with_it(hands):
    hands.open(WORLD.replace("n: 0", "n: {start: 0, min: 0, max: 2.5}"))
    hands.desk.ask_value(hands.desk.creator.status.variables[0])
    hands.send(key(pygame.K_F2))
    assert "Set n, at least 0, at most 2.5" in hands.text
    hands.desk.ask_time()
    hands.send(typed("soon"), key(pygame.K_RETURN))
    assert "not a length of time" in hands.text
    hands.send(key(pygame.K_ESCAPE))
    assert "soon" not in hands.text


def test_an_invariant_is_told_of_while_it_is_broken(hands):
    world = WORLD + "actions: {up: Up}\nrules: {up: {when: action up, then: [n += 1]}}\n"
    hands.open(world + "invariants: {low: n < 1}")
    hands.desk.act("up")
    hands.until(lambda: "'low' is broken" in hands.text)
    assert "(n is 1)" in hands.text
    hands.desk.undo()
    hands.until(lambda: "is broken" not in hands.text)
    (hands.folder / "steps.yaml").write_text(world + "invariants: {high: n > 5}")
    hands.until(lambda: "'high' is broken" in hands.text)


def test_a_held_key_repeats_in_the_text_and_gives_a_command_once(hands):
    hands.open(WORLD)
    hands.send(typed("abc"), *[key(pygame.K_BACKSPACE)] * 2, *[key(pygame.K_F2)] * 2, release=False)
    assert (hands.desk.question.editor.text, hands.desk.tab) == ("a", "Create")


def test_a_long_story_is_read_back_to_its_greeting(hands):
    world = WORLD + "actions: {up: {label: Up}}\nrules: {up: {when: action up, then: [n += 1]}}"
    hands.open(world)
    for _ in range(120):
        hands.desk.act("up")
    hands.until(lambda: hands.desk.reading.status.variables[0].value == 120)
    hands.open(world)
    assert hands.desk.reading.steps[0].depth > 0
    assert "119 →" in hands.text
    hands.until(lambda: "The first words." in hands.text, *[key(pygame.K_PAGEUP)] * 3)
    assert [step.depth for step in hands.desk.reading.steps] == list(range(121))


def test_another_world_under_the_same_file_name_gets_a_story_of_its_own(hands):
    hands.open(WORLD)
    first = hands.desk.reading.steps[0].id
    hands.open(WORLD.replace("Steps", "Stairs"))
    hands.open(WORLD)
    assert hands.desk.reading.steps[0].id == first


def test_a_character_that_no_font_has_is_told_of(hands):
    hands.open(WORLD.replace("first", "\U0003134a"))
    hands.until(lambda: "No font" in hands.text)
    assert "U+3134A" in hands.text


def test_letters_that_have_piled_up_take_one_frame(hands, monkeypatch):
    hands.open(WORLD)
    frames, paint = [], hands.window.paint
    monkeypatch.setattr(hands.window, "paint", lambda: frames.append(paint()))
    hands.send(*(event for char in "go north" for event in (key(ord(char)), typed(char))))
    assert "go north" in hands.text and len(frames) == 1


def test_markup_in_every_text_is_drawn_as_text(hands):
    hands.open(marked.write_world(hands.folder / "worlds"))
    pygame.display.set_mode((1600, 4000))
    hands.until(lambda: "«Greeting.text" in hands.text)
    for words in "said", "reply":
        hands.send(typed(marked.marked(words)), key(pygame.K_RETURN))
        hands.until(lambda words=words: (words == "said") == bool(hands.desk.waiting))
    hands.until(lambda: "«Notify.story" in hands.text)
    drawn = "".join(hands.text.split())
    for label in "Greeting.text", "said", "reply", "Notify.notify", "Notify.story":
        assert "".join(f"«{label}{marked.TAGS}".split()) in drawn
    for tab in pygame.K_F2, pygame.K_F3, pygame.K_F1:
        hands.send(key(tab))
        assert "«" in hands.text


def test_pictures_that_cannot_be_shown_are_named(hands):
    (hands.folder / "torn.png").write_bytes(b"\x89PNG\r\n\x1a\n torn")
    (hands.folder / "torn.svg").write_text("<svg")
    images = "images: {a: torn.png, b: torn.svg, c: 'https://example.invalid/c.png'}"
    hands.open(WORLD.replace("The first words.", '"[image: a] [image: b] [image: c]"') + images)
    assert hands.text.count("cannot show this image") == 3


@pytest.mark.parametrize("name", sorted(path.parent.name for path in BUNDLED.glob("*/world.yaml")))
def test_every_tab_of_a_bundled_world_fits_every_size(hands, name):
    hands.open(BUNDLED / name)
    for size in (30, 30), (860, 600), (1600, 1000):
        pygame.display.set_mode(size)
        for tab in pygame.K_F2, pygame.K_F3, pygame.K_F1, pygame.K_ESCAPE:
            hands.send(key(tab))
            controls = hands.window.frame.controls.values()
            assert all(0 <= it.rect.x < it.rect.right <= max(size[0], 440) for it in controls)
    action = hands.desk.reading.status.actions[0].label
    hands.until(lambda: action in hands.text, key(pygame.K_PAGEDOWN))
    assert not hands.window.screen.kit.fonts.missing
