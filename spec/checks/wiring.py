"""How the rules of a world reach one another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..expressions import Assignment
from ..paths import parse_path
from ..rule import Emit, Enable, Instruct, Rule, StartTimer, Then
from ..triggers import Becomes, Changes, Crosses, Named
from .findings import Findings
from .inference import Inference
from .names import Site
from .shapes import ANY, Shape


def thens(rule: Rule) -> Iterator[tuple[tuple[str, int], Then]]:
    for key, listed in (("then", rule.then), ("else", rule.otherwise)):
        for number, then in enumerate(listed):
            yield (key, number), then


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
        for id, rule in world.rules.items():
            if isinstance(form := rule.forms[0], Named):
                self.listeners[form.signal][form.name].add(id)
            for _, then in thens(rule):
                self._note(id, then)
        self.choices = self._choices(findings)

    def _note(self, id: str, then: Then) -> None:
        match then:
            case Assignment():
                self._assigned.add(then.target.name)
            case Emit(emit=name):
                self.senders["event"][name].add(id)
            case StartTimer(start_timer=name):
                self.senders["timer"][name].add(id)
            case Instruct():
                self.instructions |= {id, then.id or id}
            case Enable(enable=name):
                for switch in self._world.switches(name):
                    self.enablers[switch].add(id)

    def is_fixed(self, name: str) -> bool:
        """Whether nobody can change this variable once the story has begun."""
        variable = self._world.variables.get(name)
        if variable is None or name in self._assigned or self._lost(name):
            return False
        paths = [(), *map(parse_path, variable.fields)]
        return all(variable.access(who, at) != "write" for who in ("ai", "player") for at in paths)

    def _choices(self, findings: Findings) -> dict[str, Shape]:
        """What `choice` holds in each rule that an action with `choose` sets off."""
        world, choices = self._world, dict[str, Shape]()
        if any(map(findings.lost, ("action", "choose", "emit", "event"))):
            return dict.fromkeys(world.rules, ANY)
        unheard = Inference(Site(Findings(world, {}), ()))
        for name, action in world.actions.items():
            if action.choose:
                item = unheard.shape(action.choose.tree).item or ANY
                shape = replace(item, owner=name if item.values else "")
                choices |= dict.fromkeys(self.listeners["action"].get(name, ()), shape)
        watchers: dict[str, set[str]] = defaultdict(set)
        for id, rule in world.rules.items():
            match rule.forms[0]:
                case Changes(path) | Crosses(path):
                    watchers[path[0]].add(id)
                case Becomes(condition):
                    for name in condition.reads:
                        watchers[name].add(id)
        waiting = list(choices)
        while waiting:
            for _, then in thens(world.rules[waiting.pop()]):
                woken: set[str] = set()
                if isinstance(then, Emit):
                    woken = self.listeners["event"].get(then.emit, woken)
                elif isinstance(then, Assignment):
                    woken = watchers.pop(then.target.name, woken)
                for id in woken.difference(choices):
                    choices[id] = ANY
                    waiting.append(id)
        return choices
