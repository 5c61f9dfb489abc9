"""Why a value changed, as far as the one who is watching may know."""

import re
from collections.abc import Iterator
from typing import Literal

from ..spec.expressions import Assignment, Constant, Expression, Node, Reference, walk
from ..spec.paths import Path, parse_path
from ..spec.rule import Disable, Emit, Enable, Rule
from ..spec.state import Cause
from ..spec.templates import read_template
from ..spec.templates import walk as walk_macros
from ..spec.triggers import Becomes, Changes, Crosses, Named
from ..spec.values import as_text
from ..spec.world import World
from .shown import Role, Shown
from .steps import Step

CauseKind = Literal["start", "narrator", "referee", "rule", "action", "player", "formula", "kept"]
_KINDS: dict[str, CauseKind] = {
    "greeting": "start",
    "directive": "narrator",
    "referee": "referee",
    "player": "player",
    "formula": "formula",
    "engine": "kept",
}


class CauseView(Shown):
    kind: CauseKind
    # An action's label, or a rule's name. A rule that touches a hidden value has none.
    name: str = ""


def readable(id: str) -> str:
    return id[:1].upper() + id[1:].replace("_", " ")


def cause_view(world: World, role: Role, cause: Cause, step: Step) -> CauseView:
    if cause.kind != "rule":
        return CauseView(kind=_KINDS[cause.kind])
    rule = world.rules.get(cause.name)
    if rule and (role == "creator" or not touches_secrets(world, rule)):
        answers = any(isinstance(form, Named) and form.signal == "action" for form in rule.forms)
        if rule.name or not (answers and step.label):
            return CauseView(kind="rule", name=rule.name or readable(cause.name))
    return CauseView(kind="action", name=step.label) if step.label else CauseView(kind="rule")


def touches_secrets(world: World, rule: Rule) -> bool:
    return any(_may_be_hidden(world, path) for path in _paths(world, rule))


def _may_be_hidden(world: World, path: Path) -> bool:
    """`*` is a key that is not known until the rule runs. A whole value includes its fields."""
    variable = world.variables.get(path[0])
    if variable is None:
        return False
    hidden = (parse_path(at) for at, field in variable.fields.items() if field.player == "hidden")
    return variable.player == "hidden" or any(
        all("*" in keys or keys[0] == keys[1] for keys in zip(pattern, path[1:], strict=False))
        for pattern in hidden
    )


def _paths(world: World, rule: Rule) -> Iterator[Path]:
    trees = [rule.condition.tree] if rule.condition else []
    for form in rule.forms:
        if isinstance(form, Becomes):
            trees.append(form.condition.tree)
        elif isinstance(form, Changes | Crosses):
            yield from [form.path] if form.path else ((id,) for id in world.variables)
    for then in rule.then + rule.otherwise:
        match then:
            case Assignment():
                trees += [then.target, then.value]
            case Emit():
                trees += [expression.tree for expression in then.fields.values()]
            case Enable(enable=name) | Disable(disable=name):
                yield (name.removeprefix("variables."),)
            case _:
                for _, value in then:
                    if isinstance(value, Expression):
                        trees.append(value.tree)
                    elif isinstance(value, str):
                        yield from _in_macros(value)
    for tree in trees:
        yield from (_path(node) for node in walk(tree) if isinstance(node, Reference))


def _path(reference: Reference) -> Path:
    def key(node: Node) -> str:
        return as_text(node.value) if isinstance(node, Constant) else "*"

    return (reference.name, *map(key, reference.arguments))


def _in_macros(text: str) -> Iterator[Path]:
    for macro in walk_macros(read_template(text)) if "{{" in text else ():
        for name in re.split(r"::|!|^#?if\b", macro.written.strip()):
            yield from ((name.strip(),), parse_path(name))
