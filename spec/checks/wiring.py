"""How the rules of a world reach one another."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..expressions import Assignment, Reference
from ..paths import parse_path
from ..rule import Delete, Emit, Enable, Instruct, Rule, StartTimer, Then
from ..triggers import Becomes, Changes, Crosses, EverySeconds, Form, Named, Says
from .findings import Findings
from .inference import Inference
from .names import Site
from .shapes import ANY, Shape


def thens(rule: Rule) -> Iterator[tuple[tuple[str, int], Then]]:
    for key, listed in (("then", rule.then), ("else", rule.otherwise)):
        for number, then in enumerate(listed):
            yield (key, number), then


def target_of(then: Then) -> Reference | None:
    """What a line of a rule changes, if it changes a variable."""
    if isinstance(then, Delete) and isinstance(then.delete.tree, Reference):
        return then.delete.tree
    return then.target if isinstance(then, Assignment) else None


class Wiring:
    """Each table gives the ids of the rules that do a thing, by the name of that thing."""

    def __init__(self, findings: Findings) -> None:
        world = self._world = findings.world
        self._lost = findings.lost
        self.senders: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.listeners: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.enablers: dict[str, set[str]] = defaultdict(set)
        self.instructions: set[str] = set()
        self._assigned: set[str] = set()
        self._fields: dict[str, set[str]] = defaultdict(set)
        # By variable; under None, those that watch them all.
        self._watchers: dict[str | None, set[str]] = defaultdict(set)
        for id, rule in world.rules.items():
            for form in rule.forms:
                self._note_trigger(id, form)
            for _, then in thens(rule):
                self._note(id, then)
        for id, capture in world.captures.items():
            for name in capture.emit:
                self.senders["event"][name].add(f"captures.{id}")
                self._fields[name].add("text")
        self._sent = {signal: sorted(names) for signal, names in self.senders.items()}
        self.choices = self._choices(findings)

    def _note_trigger(self, id: str, form: Form) -> None:
        match form:
            case Named(signal, name):
                self.listeners[signal][name].add(id)
            case Changes(path) | Crosses(path):
                self._watchers[path[0] if path else None].add(id)
            case Becomes(condition):
                for name in condition.reads:
                    self._watchers[name].add(id)
            case EverySeconds(seconds):
                self.senders["timer"][f"every {seconds:.0f} seconds"].add("")

    def _note(self, id: str, then: Then) -> None:
        if target := target_of(then):
            self._assigned.add(target.name)
        match then:
            case Emit(emit=name, fields=fields):
                self.senders["event"][name].add(id)
                self._fields[name].update(fields)
            case StartTimer(start_timer=name):
                self.senders["timer"][name].add(id)
            case Instruct():
                self.instructions |= {id, then.id or id}
            case Enable(enable=name):
                for switch in self._world.switches(name):
                    self.enablers[switch].add(id)

    def hearing(self, signal: str, name: str) -> set[str]:
        """The rules that an action, a timer or an event of this name wakes."""
        triggers = [name, *(f"{name[:length]}*" for length in range(min(len(name), 200) + 1))]
        return {id for each in triggers for id in self.listeners[signal].get(each, ())}

    def sent_to(self, form: Named) -> list[str]:
        """The names of the timers or events that wake a trigger."""
        if not form.name.endswith("*"):
            return [form.name] if form.name in self.senders[form.signal] else []
        sent, start = self._sent.get(form.signal, []), form.name[:-1]
        return sent[bisect_left(sent, start) : bisect_left(sent, f"{start}\U0010ffff")]

    def details(self, rule: Rule) -> frozenset[str]:
        """The keys that `event` may have in a rule."""
        keys: set[str] = set()
        for form in rule.forms:
            match form:
                case Says():
                    keys.add("text")
                case Changes() | Crosses() | Becomes():
                    keys |= {"variable", "old", "new"}
                case Named("event"):
                    keys = keys.union(["name"], *map(self._fields.__getitem__, self.sent_to(form)))
                case Named() | EverySeconds():
                    keys.add("name")
        return frozenset(keys)

    def is_fixed(self, name: str) -> bool:
        """Whether nobody can change this variable once the story has begun."""
        variable = self._world.variables.get(name)
        if variable is None or variable.formula or name in self._assigned or self._lost(name):
            return False
        paths = [(), *map(parse_path, variable.fields)]
        return all(variable.access(who, at) != "write" for who in ("ai", "player") for at in paths)

    def _choices(self, findings: Findings) -> dict[str, Shape]:
        """What `choice` holds in each rule that an action with a choice sets off."""
        world, choices = self._world, dict[str, Shape]()
        if any(map(findings.lost, ("action", "choose", "travel", "emit", "event", "ui"))):
            return dict.fromkeys(world.rules, ANY)
        # An interface may send details with any action, and needs no button to send one.
        scripted = world.ui or any(panel.type == "web" for panel in world.panels)
        unheard = Inference(Site(Findings(world, {}), ()))
        for name, ids in self.listeners["action"].items():
            action = world.actions.get(name)
            if action and action.choose:
                item = unheard.shape(action.choose.tree).item or ANY
                shape = replace(item, owner=name if item.values else "")
                choices |= {id: shape if len(world.rules[id].when) == 1 else ANY for id in ids}
            elif action and (maps := world.maps_of(action)):
                places = tuple(place for panel in maps for place in panel.places)
                shape = Shape("text", values=places or None, owner=name)
                choices |= {id: shape if len(world.rules[id].when) == 1 else ANY for id in ids}
            elif scripted or not action:
                choices |= dict.fromkeys(ids, ANY)
        return dict.fromkeys(self._downstream(set(choices)), ANY) | choices

    def _downstream(self, rules: set[str]) -> set[str]:
        """These rules, and all that can run after them in a chain."""
        readers: dict[str, list[str]] = defaultdict(list)
        for id, variable in self._world.variables.items():
            for name in variable.formula.reads if variable.formula else ():
                readers[name].append(id)
        watchers, waiting = dict(self._watchers), list(rules)
        while waiting:
            for _, then in thens(self._world.rules[waiting.pop()]):
                woken = self.hearing("event", then.emit) if isinstance(then, Emit) else set[str]()
                changed = [target.name] if (target := target_of(then)) else []
                for name in changed:
                    changed += readers.pop(name, ())
                    woken.update(watchers.pop(name, ()), watchers.pop(None, ()))
                waiting += woken - rules
                rules |= woken
        return rules
