"""Worlds written to a folder and loaded from there, as an author's are."""

from textwrap import dedent

from taleloom.spec.loading import load_world
from taleloom.spec.problems import LoadError

HEAD = "format: 1\nname: Test\n"

MILL = """\
# A small world that uses most of the format.
format: 1
name: The Mill at Öst
theme: {accent: "#8a3324"}

greetings:
  - The wheel has stopped.                # a real comment
  - text: You wake in the loft.
    start: {room: loft, flour: 0}

entries:
  tone: |
    Narrate for {{user}}. Clue: the *third* stair, Room #3.
  wheel:
    keywords: [wheel, 水车, "#gear"]
    text: The wheel is jammed.
  fear: {if: calm < 30, text: The beams creak.}

variables:
  calm: &meter {start: 50, min: 0, max: 100, show: bar}
  vigour:
    <<: *meter
    start: 80
  flour: {start: 2, min: 0}
  room: {start: yard, options: [yard, loft, mill race]}
  mood: wary
  lit: false
  sack: [knife]
  folk:
    start: {ida: {trust: 1}}
    fields: {"*.trust": {min: 0, max: 5}}
  day: {start: 1, ai: read}

actions:
  climb: {label: Climb, if: room == "yard", choose: [loft, mill race]}

audio:
  tracks:
    race: {type: ambient, sound: "builtin:river"}
  playlist: [race]
  music:
    - {track: race, if: lit}

rules:
  climb:
    when: action climb
    if: vigour >= 5 and "knife" in sack
    then:
      - room = choice
      - vigour -= roll("1d4")
      - start_timer: dusk
        turns: 2
    else:
      - notify: Too tired.
        style: warning
  dusk:
    when: timer dusk
    then: [day += 1, {emit: dark}, {play: race}]
  dark:
    when: event dark
    chance: 50%
    then: {instruct: It is dark., id: gloom}
  lamp:
    when: player says "lamp", "light"
    then: [lit = true, {withdraw: gloom}, folk.ida.trust += 1, {stop: all}]
  flee:
    when: calm drops below 10
    then:
      - end: You run.
"""


def save(folder, text, name="world.yaml"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def problems_at(path):
    try:
        return list(load_world(path).warnings)
    except LoadError as error:
        return list(error.problems)


def problems_in(folder, body):
    """The problems of a world with this body, whose first line is line 3."""
    return problems_at(save(folder, HEAD + dedent(body).lstrip("\n")))


def world_of(folder, body):
    package = load_world(save(folder, HEAD + dedent(body).lstrip("\n")))
    assert package.warnings == ()
    return package.world


def brief(problems):
    return [(problem.line, problem.code) for problem in problems]
