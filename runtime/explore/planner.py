"""Guessing at moves that lead to a goal, by working back from it through the world's rules.

A plan is only a guess, made with dice. The engine says what comes of it.
"""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from ...rules.operations import operate
from ...spec import triggers
from ...spec.evaluate import Scope, evaluate, holds, path_of
from ...spec.expressions import Call, Constant, Node, Reference, walk
from ...spec.lore import Entry
from ...spec.paths import put
from ...spec.state import State
from ...spec.values import BadValueError, Value
from .conditions import gap, names_in, swapped, texts_in, with_formulas
from .goals import Goal
from .levers import Branch, Lever, Levers, Sender, Words, Write, is_named, trigger_test
from .moves import SILENCE

# How many rules one plan may go through, and how many conditions deep.
_EFFORT = 24
_DEEPEST = 5
_MOST_IDLE_TURNS = 50
_HOPELESS, _UNKNOWN, _HELPFUL = 0.02, 1, 4


class Press(NamedTuple):
    action: str


class Ring(NamedTuple):
    """Let time or turns pass until this timer rings."""

    timer: str


# Words that follow one another are said in one turn, up to a "pause".
Intent = Words | Write | Press | Ring | Literal["pause"]
IDLE: tuple[Intent, ...] = (Words("player", SILENCE), "pause")


@dataclass(slots=True)
class Plan:
    intents: list[Intent] = field(default_factory=list)
    # Texts that the conditions on the way name. A choice among them is the likelier one.
    hints: list[str] = field(default_factory=list)


class _Test:
    """One comparison, and what has been learnt about the levers that may make it come out so."""

    def __init__(self, node: Node, wanted: bool, levers: Levers) -> None:
        self.node, self.wanted = node, wanted
        self.texts = texts_in(node)
        # It compares amounts, so a lever may need pulling many times.
        self.counts = isinstance(node, Call) and node.name in ("<", "<=", ">", ">=")
        self.names = names_in(node)
        for name in self.names:
            variable = levers.world.variables.get(name)
            read = names_in(variable.formula.tree) if variable and variable.formula else ()
            self.names += [each for each in read if each not in self.names]
        self.levers = [lever for name in self.names for lever in levers.of.get(name, ())]
        self.weights = [0.0] * len(self.levers)
        # The levers that bring each text into the variable.
        self.bringing: dict[str, list[Lever]] = {}
        # The test as it must stand before each lever, for the lever to make it true.
        self.before: dict[Lever, Node | None] = {}
        self._asked = 0

    def learn(self, scope: Scope) -> None:
        """Try each lever on this state. The more often it has been done, the more seldom."""
        self._asked += 1
        if self._asked & (self._asked - 1):
            return
        now = gap(self.node, scope, self.wanted)
        for number, lever in enumerate(self.levers):
            self.weights[number] += self._worth(lever, scope, now)

    def _worth(self, lever: Lever, scope: Scope, now: float) -> float:
        try:
            path, value = path_of(lever.target, scope), evaluate(lever.value, scope)
            after = operate(scope.read(path), lever.operation, value, None)
            variables = put(dict(scope.variables), path, after)
        except BadValueError:
            return _UNKNOWN if names_in(lever.value) else _HOPELESS
        then = gap(self.node, replace(scope, variables=variables), self.wanted)  # type: ignore[arg-type]
        texts = [each for each in _listed(value) if isinstance(each, str)]
        if lever.operation in ("set", "add", "push") and then <= now:
            for text in texts:
                if lever not in self.bringing.setdefault(text, []):
                    self.bringing[text].append(lever)
            if any(text in self.texts for text in texts):
                return _HELPFUL
        if then < now:
            return _HELPFUL
        return _HOPELESS if isinstance(lever.value, Constant) or texts else _UNKNOWN


class Planner:
    def __init__(self, levers: Levers, random: Random) -> None:
        self._levers, self._world, self._random = levers, levers.world, random
        # These go by the identity of nodes, each of which they keep alive.
        self._tests: dict[tuple[int, bool], _Test] = {}
        self._written_out: dict[tuple[int, int], tuple[Node, Sender | None, Node]] = {}
        self._ways: dict[str, list[tuple[triggers.Form, Node | None, str, Sender | None]]] = {}
        self._offering: dict[tuple[str, str], Node] = {}
        self._start(State(""))

    def plan(self, goal: Goal, state: State) -> Plan:
        self._start(state)
        match goal.kind:
            case "rule" | "ending":
                self._run(Branch(goal.id, goal.otherwise), 0)
            case "action":
                self._press(goal.id, 0)
            case "entry":
                self._wake(goal.id, self._world.entries[goal.id])
            case "invariant":
                self._want(goal.condition, True, 0)
        return self._plan

    def _start(self, state: State) -> None:
        self._state, self._scope = state, state.scope()
        self._plan, self._effort, self._under_way = Plan(), _EFFORT, set[str]()

    def _do(self, by: Branch | Words | Write, depth: int) -> None:
        if isinstance(by, Branch):
            self._run(by, depth)
        else:
            self._plan.intents.append(by)

    def _run(self, branch: Branch, depth: int) -> None:
        id, rule = branch.rule, self._world.rules[branch.rule]
        if self._effort <= 0 or id in self._under_way or not (ways := self._ways_to(id)):
            return
        self._effort -= 1
        self._under_way.add(id)
        form, test, name, sender = self._random.choice(ways)
        self._switch_on(f"rules.{id}", rule.enabled, rule.book, depth)
        if rule.condition:
            self._want(self._in_full(rule.condition.tree, sender), not branch.otherwise, depth)
        if test and not isinstance(form, triggers.AtTurn):
            self._want(test, True, depth)
        else:
            self._trigger(form, name, sender, rule.whole_words, depth)
        self._under_way.remove(id)

    def _ways_to(self, id: str) -> list[tuple[triggers.Form, Node | None, str, Sender | None]]:
        if id not in self._ways:
            ways = self._ways[id] = []
            for form in self._world.rules[id].forms:
                if not isinstance(form, triggers.Named):
                    test = trigger_test(form)
                    ways.append((form, test and with_formulas(test, self._world), "", None))
                elif form.signal == "action":
                    ways += [
                        (form, None, a, None) for a in self._levers.actions if is_named(form, a)
                    ]
                else:
                    ways += [(form, None, *sent) for sent in self._levers.sending(form)]
        return self._ways[id]

    def _trigger(
        self, form: triggers.Form, name: str, sender: Sender | None, whole_words: bool, depth: int
    ) -> None:
        intents, turn = self._plan.intents, self._state.turn
        match form:
            case triggers.Says(speaker, keywords):
                self._say(speaker, keywords, whole_words)
            case triggers.Shows(statements):
                intents.append(Words("referee", self._random.choice(statements)))
            case triggers.Named("action"):
                self._press(name, depth)
            case triggers.Named(signal) if sender:
                timer = self._state.timers.get(name)
                if signal == "event" or not timer or "paused" in timer:
                    self._do(sender.by, depth)
                intents += [Ring(name)] if signal == "timer" else ["pause"]
            case triggers.EverySeconds(seconds):
                intents.append(Ring(f"every {seconds:.0f} seconds"))
            case triggers.EveryTurns(count):
                intents += IDLE * min(count - turn % count, _MOST_IDLE_TURNS)
            case triggers.AtTurn(at):
                intents += IDLE * min(at - turn, _MOST_IDLE_TURNS)
            case triggers.Changes(path):
                of = self._levers.of
                if levers := of.get(path[0] if path else self._random.choice([*of, ""])):
                    self._do(self._random.choice(levers).by, depth + 1)
            case _:
                pass

    def _say(self, speaker: triggers.Speaker, keywords: tuple[str, ...], whole: bool) -> None:
        words = self._levers.words(self._random.choice(keywords), whole) if keywords else []
        self._plan.intents.append(Words(speaker, self._random.choice(words or [SILENCE])))

    def _press(self, id: str, depth: int) -> None:
        if action := self._world.actions.get(id):
            hints = self._plan.hints
            if action.choose and hints:
                for hint in self._random.sample(hints, min(len(hints), 3)):
                    self._have_offered(id, action.choose.tree, hint, depth)
            if action.condition:
                self._want(self._in_full(action.condition.tree), True, depth)
        self._plan.intents.append(Press(id))

    def _have_offered(self, action: str, options: Node, hint: str, depth: int) -> None:
        if (action, hint) not in self._offering:
            offered = Call("in", (Constant(hint), with_formulas(options, self._world)))
            self._offering[action, hint] = offered
        test = self._test(self._offering[action, hint], True)
        if gap(test.node, self._scope) and depth < _DEEPEST:
            test.learn(self._scope)
            if hint in test.bringing:
                self._pull(self._random.choice(test.bringing[hint]), test, depth)

    def _wake(self, id: str, entry: Entry) -> None:
        self._switch_on(f"entries.{id}", entry.enabled, entry.book, 0)
        if entry.condition:
            self._want(self._in_full(entry.condition.tree), True, 0)
        self._plan.intents += IDLE * min(
            (entry.delay - self._state.messages) // 2, _MOST_IDLE_TURNS
        )
        if entry.woken_by == "entries":
            self._plan.intents += self._random.choice(self._levers.sayings or [[]])[:1]
            return
        if self._random.random() < 0.5:
            self._plan.intents.append("pause")
        for keywords in (entry.keywords, entry.also_any, *((word,) for word in entry.also_all)):
            self._say("player", keywords, entry.whole_words)

    def _switch_on(self, switch: str, starts_on: bool, book: str, depth: int) -> None:
        enablers = self._levers.enablers.get(switch)
        if enablers and not self._state.enabled.get(switch, starts_on):
            self._run(self._random.choice(enablers), depth + 1)
            self._plan.intents.append("pause")
        if not self._world.is_open(book, self._state):
            found = self._world.books[book]
            self._switch_on(f"books.{book}", found.enabled and not found.keywords, "", depth)
            if found.condition:
                self._want(self._in_full(found.condition.tree), True, depth)
            if found.keywords:
                self._say("player", found.keywords, found.whole_words)

    def _want(self, node: Node, wanted: bool, depth: int) -> None:
        random = self._random
        if isinstance(node, Call) and node.name == "not":
            return self._want(node.arguments[0], not wanted, depth)
        if isinstance(node, Call) and node.name in ("and", "or"):
            parts = list(node.arguments)
            if (node.name == "and") != wanted:
                met = [part for part in parts if not gap(part, self._scope, wanted)]
                parts = [random.choice(met or parts)]
            elif random.random() < 0.5:
                random.shuffle(parts)
            for part in parts:
                self._want(part, wanted, depth)
            return None
        return self._settle(self._test(node, wanted), depth)

    def _settle(self, test: _Test, depth: int) -> None:
        random, hints = self._random, self._plan.hints
        met = not gap(test.node, self._scope, test.wanted)
        if met and not test.texts:
            return
        if test.wanted or not met or len(test.texts) > 1:
            hints += random.sample(test.texts, min(len(test.texts), 3))
        if not met and "turn" in test.names:
            self._plan.intents += IDLE
        if not met and "event" in test.names and test.texts and test.wanted:
            self._plan.intents.append(Words("player", random.choice(test.texts)))
        if not test.levers or depth >= _DEEPEST:
            return
        test.learn(self._scope)
        hinted = [lever for hint in dict.fromkeys(hints) for lever in test.bringing.get(hint, ())]
        if met:
            # What words set, the next message may well forget.
            spoken = [lever for lever in hinted if self._is_spoken(lever)]
            chosen = spoken[:3] if random.random() < 0.5 else []
        elif hinted and random.random() < 0.6:
            chosen = random.sample(hinted, min(len(hinted), random.choice((1, 1, 2))))
        else:
            chosen = random.choices(test.levers, test.weights, k=random.choice((1, 1, 1, 2)))
        intents = self._plan.intents
        for lever in chosen:
            first = len(intents)
            self._pull(lever, test, depth)
            if test.counts and lever.operation != "set" and len(intents) - first < 4:
                intents += [*intents[first:], "pause"] * random.choice((0, 1, 3, 7))

    def _is_spoken(self, lever: Lever) -> bool:
        rule = self._world.rules[lever.by.rule] if isinstance(lever.by, Branch) else None
        return bool(rule) and isinstance(rule.when[0].form, triggers.Says)

    def _pull(self, lever: Lever, test: _Test, depth: int) -> None:
        if isinstance(by := lever.by, Branch):
            if self._world.rules[by.rule].once and by.rule in self._state.fired:
                return
            if lever not in test.before:
                test.before[lever] = _before(test.node, lever)
            if before := test.before[lever]:
                self._want(before, test.wanted, depth + 1)
        elif isinstance(by, Words) and (variable := self._world.variables.get(lever.target.name)):
            switch = f"variables.{lever.target.name}"
            self._switch_on(switch, variable.enabled, variable.book, depth + 1)
            if variable.condition and not holds(variable.condition, self._scope):
                self._want(self._in_full(variable.condition.tree), True, depth + 1)
                self._plan.intents.append("pause")
        self._do(by, depth + 1)

    def _test(self, node: Node, wanted: bool) -> _Test:
        if (key := (id(node), wanted)) not in self._tests:
            self._tests[key] = _Test(node, wanted, self._levers)
        return self._tests[key]

    def _in_full(self, node: Node, sender: Sender | None = None) -> Node:
        """With formulas written out, and the event's fields as its sender works them out."""

        def sent(reference: Reference) -> Node | None:
            name, *keys = reference.path
            return sender.fields.get(keys[0]) if sender and name == "event" and keys else None

        if (key := (id(node), id(sender))) not in self._written_out:
            self._written_out[key] = node, sender, with_formulas(swapped(node, sent), self._world)
        return self._written_out[key][2]


def _before(test: Node, lever: Lever) -> Node | None:
    """For `place = heading`, the test `place == "Hall"` becomes `heading == "Hall"`."""
    read = names_in(lever.value)
    if lever.operation != "set" or not read or lever.target.name in read:
        return None
    if lever.target not in walk(test):
        return None
    return swapped(test, lambda reference: lever.value if reference == lever.target else None)


def _listed(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]
