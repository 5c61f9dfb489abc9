"""Everything by which a story can be moved: who can change each variable, and what can be said."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from ...spec import rule as verbs
from ...spec import triggers
from ...spec.effects import Operation
from ...spec.expressions import Assignment, Call, Constant, Node, Reference, walk
from ...spec.macros import expand
from ...spec.paths import Path, format_path, get, parse_path
from ...spec.replies import Capture
from ...spec.state import State
from ...spec.values import Number, Value, as_json, as_text, is_number, kind_of
from ...spec.variables import Settings, Variable
from ...spec.world import World
from ..engine import Engine
from .conditions import constants_in, reference_to, tests_in, with_formulas
from .words import matches_of, words_for

_MOST_PATHS = 60
_MOST_VALUES = 40
_ANYTHING = "something"


class Words(NamedTuple):
    """The referee's are the statement of a `story shows` trigger."""

    speaker: triggers.Speaker | Literal["referee"]
    text: str


class Write(NamedTuple):
    """The player's own, as an interface would make it."""

    path: str
    value: Value


class Branch(NamedTuple):
    rule: str
    otherwise: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Lever:
    """One way for a variable to change."""

    by: Branch | Words | Write
    target: Reference
    operation: Operation
    value: Node


class Sender(NamedTuple):
    """What starts a timer or emits an event, and the fields that it gives."""

    by: Branch | Words
    fields: dict[str, Node]


class Levers:
    def __init__(self, engine: Engine) -> None:
        self.world = world = engine.world
        self._cast = engine.cast
        self._words: dict[tuple[str, bool], list[str]] = {}
        self.of: dict[str, list[Lever]] = defaultdict(list)
        self.senders: dict[tuple[str, str], list[Sender]] = defaultdict(list)
        self.enablers: dict[str, list[Branch]] = defaultdict(list)
        # What conditions compare each variable with, and the paths that they read in it.
        self.constants: dict[str, list[Value]] = defaultdict(list)
        self.read: dict[str, dict[Path, None]] = defaultdict(dict)
        # Actions that only the world's own interface sends are among them.
        self.actions = list(world.actions)
        # Each list is one thing to say, in several ways.
        self.sayings: list[list[Words]] = []
        for tree in _trees(world):
            self._note_constants(with_formulas(tree, world))
        for id, rule in world.rules.items():
            self._note_rule(id, rule)
        for part in (*world.entries.values(), *world.books.values()):
            self._note_saying("player", part.keywords, part.whole_words)
        for book in world.books.values():
            self._note_saying("player", book.leave, book.whole_words)
        for capture in world.captures.values():
            self._note_capture(capture)
        for id, variable in world.variables.items():
            self._note_writes(id, variable)
        direct = ([x for x in of if not isinstance(x.by, Branch)] for of in self.of.values())
        # By variable, what the narrator and the player can do to it with no rule between.
        self.direct = list(filter(None, direct))

    def words(self, keyword: str, whole_words: bool) -> list[str]:
        if (key := (keyword, whole_words)) not in self._words:
            self._words[key] = words_for(
                expand(keyword, State("").scope(), self._cast), whole_words
            )
        return self._words[key]

    def sending(self, form: triggers.Named) -> list[tuple[str, Sender]]:
        return [
            (name, sender)
            for (signal, name), senders in self.senders.items()
            if signal == form.signal and is_named(form, name)
            for sender in senders
        ]

    def _note_constants(self, tree: Node) -> None:
        for test in tests_in(tree):
            constants = list(constants_in(test))
            for node in walk(test):
                if isinstance(node, Reference):
                    self.read[node.name][node.path[1:]] = None
                    known = self.constants[node.name]
                    known += [c for c in dict.fromkeys(constants) if c not in known]

    def _note_rule(self, id: str, rule: verbs.Rule) -> None:
        for form in rule.forms:
            if isinstance(form, triggers.Says):
                self._note_saying(form.speaker, form.keywords, rule.whole_words)
            elif isinstance(form, triggers.Shows):
                self.sayings.append([Words("referee", each) for each in form.statements])
            elif (
                isinstance(form, triggers.Named)
                and form.signal == "action"
                and not any(is_named(form, name) for name in self.actions)
            ):
                self.actions.append(form.name.removesuffix("*") or _ANYTHING)
        for branch, lines in ((Branch(id), rule.then), (Branch(id, True), rule.otherwise)):
            for then in lines:
                self._note_line(branch, then)

    def _note_line(self, branch: Branch, then: verbs.Then) -> None:
        match then:
            case Assignment(target=target):
                self.of[target.name].append(Lever(branch, target, then.operation, then.value))
            case verbs.Delete(delete=path) if isinstance(target := path.tree, Reference):
                self.of[target.name].append(Lever(branch, target, "delete", Constant(None)))
            case verbs.Emit(emit=name, fields=fields):
                trees = {key: value.tree for key, value in fields.items()}
                self.senders["event", name].append(Sender(branch, trees))
            case verbs.StartTimer(start_timer=name) | verbs.ResumeTimer(resume_timer=name):
                self.senders["timer", name].append(Sender(branch, {}))
            case verbs.Enable(enable=name):
                for switch in self.world.switches(name):
                    self.enablers[switch].append(branch)
            case _:
                pass

    def _note_saying(
        self, speaker: triggers.Speaker, keywords: tuple[str, ...], whole: bool
    ) -> None:
        if said := [Words(speaker, word) for k in keywords for word in self.words(k, whole)]:
            self.sayings.append(said)

    def _note_capture(self, capture: Capture) -> None:
        def replies(name: str) -> Iterator[tuple[Words, Value]]:
            if capture.pattern:
                yield from ((Words("narrator", t), t) for t in matches_of(capture.pattern))
                return
            for value in [*self.constants[name][:_MOST_VALUES], _ANYTHING]:
                text = f"<{capture.tag}>{as_text(value)}</{capture.tag}>"
                yield Words("narrator", text), value

        writes: dict[Operation, tuple[str, ...]]
        writes = {"set": capture.set, "append": capture.append, "push": capture.push}
        for operation, paths in writes.items():
            for target in (reference_to(self.world.path_to(path)) for path in paths):
                for words, value in replies(target.name):
                    self.of[target.name].append(Lever(words, target, operation, Constant(value)))
        for name in capture.emit:
            self.senders["event", name] += [Sender(words, {}) for words, _ in replies("event")]

    def _note_writes(self, id: str, variable: Variable) -> None:
        named = (path for path in map(parse_path, variable.fields) if "*" not in path)
        paths = dict.fromkeys(
            [*self.read[id], *named, *islice(_paths(variable.start), _MOST_PATHS)]
        )
        for inner in paths:
            target, written = reference_to((id, *inner)), format_path((id, *inner))
            settings, start = variable.settings_at(inner), get(variable.start, inner)
            for operation, value in _writes(settings, start, self.constants[id]):
                by: list[Words | Write] = []
                if self.world.settings.directives and variable.access("ai", inner) == "write":
                    by.append(Words("narrator", f"[{written}: {operation} {as_json(value)}]"))
                if variable.access("player", inner) == "write" and operation == "set":
                    by.append(Write(written, value))
                elif variable.access("player", inner) == "write" and operation == "push":
                    by.append(Write(written, [*(start if isinstance(start, list) else ()), value]))
                self.of[id] += [Lever(each, target, operation, Constant(value)) for each in by]


def is_named(form: triggers.Named, name: str) -> bool:
    return name.startswith(form.name[:-1]) if form.name.endswith("*") else name == form.name


def trigger_test(form: triggers.Form) -> Node | None:
    """What the state must come to for a trigger that waits on it."""
    match form:
        case triggers.Becomes(condition):
            return condition.tree
        case triggers.Crosses(path, rising, threshold):
            return Call(">" if rising else "<", (reference_to(path), Constant(threshold)))
        case triggers.AtTurn(turn):
            return Call("==", (Reference("turn"), Constant(turn)))
        case _:
            return None


def _trees(world: World) -> Iterator[Node]:
    groups = world.rules, world.entries, world.actions, world.books, world.variables
    conditions = (part.condition for group in groups for part in group.values())
    yield from (each.tree for each in (*conditions, *world.invariants.values()) if each)
    for rule in world.rules.values():
        yield from filter(None, map(trigger_test, rule.forms))
        for then in rule.then + rule.otherwise:
            if isinstance(then, verbs.Emit):
                yield from (value.tree for value in then.fields.values())
            elif isinstance(then, Assignment):
                choices = (n for n in walk(then.value) if isinstance(n, Call) and n.name == "if")
                yield from (choice.arguments[0] for choice in choices)


def _paths(value: Value, inner: Path = ()) -> Iterator[Path]:
    yield inner
    for key, part in value.items() if isinstance(value, dict) else ():
        yield from _paths(part, (*inner, key))


def _writes(
    settings: Settings, start: Value, constants: list[Value]
) -> list[tuple[Operation, Value]]:
    numbers = [constant for constant in constants if is_number(constant)]
    texts = [constant for constant in constants if isinstance(constant, str)]
    guessed = "number" if numbers else "text" if texts else "flag"
    kind = settings.type or kind_of(start) or guessed
    if kind == "number":
        step = settings.max_change or 1
        values = _numbers(settings, numbers)
        return [("add", step), ("subtract", step), *(("set", number) for number in values)]
    if kind == "flag":
        return [("set", True), ("set", False)]
    texts = list(settings.options) or [*texts[:_MOST_VALUES], _ANYTHING]
    if kind == "text":
        return [("set", text) for text in texts]
    if kind == "object":
        return [] if start else [("merge", {text: True}) for text in texts if text]
    held = start[:_MOST_VALUES] if isinstance(start, list) else []
    pushes: list[tuple[Operation, Value]] = [("push", text) for text in texts]
    return [*pushes, *(("delete", item) for item in (*texts, *held)), ("set", [])]


def _numbers(settings: Settings, compared: list[Number]) -> list[Number]:
    """Each number that a condition names, with its neighbours, and the bounds."""
    low, high = settings.min, settings.max
    near = (number + by for number in compared[:_MOST_VALUES] for by in (-1, 0, 1))
    return [
        number
        for number in dict.fromkeys([0, *near, low, high])
        if number is not None
        and (low is None or number >= low)
        and (high is None or number <= high)
    ]
