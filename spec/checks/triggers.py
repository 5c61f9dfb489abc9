"""Triggers that name what is not there, or that can never fire."""

from ..dice import Dice
from ..evaluate import BUILT_IN_NAMES, Scope, holds
from ..expressions import Call, Expression, Reference, walk
from ..paths import format_path
from ..rule import Rule
from ..triggers import AtTurn, Becomes, Changes, Crosses, Form, Named, Says, StoryStarts
from ..values import a_kind, as_text, tidy
from .inference import check_condition
from .names import Site, check_spelling, look_up
from .shapes import Shape
from .wiring import Wiring

_WRITERS = "Change it in a rule, or give it `ai: write` or `player: write`."
_DICE = ("roll", "pick", "random", "draw")


def check_triggers(site: Site, id: str, rule: Rule, wiring: Wiring) -> None:
    findings, forms = site.findings, rule.forms
    for number, form in enumerate(forms):
        if not findings.unread((*site.at, "when", number)):
            # A rule with another trigger can start its own timer.
            own = id if len(forms) == 1 else None
            when = site.within("when") if len(forms) == 1 else site.within("when", number)
            if number and isinstance(forms[number - 1], Says) and _is_stray_word(when, form):
                message = "YAML ends a trigger at a comma, and reads this keyword as another."
                when.error("bad-trigger", message, 'Join them with `or`: `says "a" or "b"`.')
            else:
                _check_trigger(when, form, own, wiring)
    if not (rule.enabled or wiring.enablers[f"rules.{id}"] - {id} or findings.lost(id)):
        hint = f"Add `enable: {id}` to another rule."
        _never(site.within("enabled"), "it is disabled, and no other rule enables it", hint)
    if rule.chance == 0:
        _never(site.within("chance"), "its chance is 0", "Write a chance such as 30%.")
    if rule.times == 0:
        _never(site.within("times"), "`times` is 0", "Remove `times` to have no limit.")
    if rule.after_reply and not any(map(_can_wait, forms)) and findings.whole((*site.at, "when")):
        message = "`after_reply` applies only to `player says` and `story starts`."
        site.within("after_reply").warn("unused-setting", message, "Remove it.")


def _is_stray_word(site: Site, form: Form) -> bool:
    tree = form.condition.tree if isinstance(form, Becomes) else None
    if not isinstance(tree, Reference) or tree.arguments or site.findings.lost(tree.name):
        return False
    return tree.name not in site.findings.world.variables and tree.name not in BUILT_IN_NAMES


def _can_wait(form: Form) -> bool:
    return isinstance(form, StoryStarts) or (isinstance(form, Says) and form.speaker == "player")


def _check_trigger(when: Site, form: Form, own: str | None, wiring: Wiring) -> None:
    findings = when.findings
    match form:
        case AtTurn(0):
            _never(when, "turns count from 1", "Write `story starts` or `turn 1`.")
        case Changes(path) | Crosses(path) if path:
            shape = look_up(when, path)
            check_spelling(when, path)
            if wiring.is_fixed(path[0]) and findings.whole(("variables", path[0])):
                _never(when, f"nobody can change '{path[0]}'", _WRITERS)
            elif isinstance(form, Crosses):
                _check_crossing(when, form, shape)
        case Becomes(condition):
            earlier = len(findings.problems)
            check_condition(when, condition, "it never fires")
            if len(findings.problems) == earlier and stays_false(when, condition, wiring):
                names = " or ".join(f"'{name}'" for name in sorted(condition.reads))
                _never(when, f"nobody can change {names}", _WRITERS)
        case Named("timer" | "event" as signal, name) if not findings.lost(name.rstrip("*")):
            senders = wiring.senders[signal]
            if all(senders[sent] == {own} for sent in wiring.sent_to(form)):
                verb, does = ("emit", "emits") if signal == "event" else ("start_timer", "starts")
                hint = findings.suggest(name, senders.keys() - {name})
                hint = hint or f"Add `{verb}: {name.replace('*', '…')}` to another rule."
                _never(when, f"no other rule {does} the {signal} '{name}'", hint)


def _check_crossing(site: Site, crossing: Crosses, shape: Shape) -> None:
    name, line = format_path(crossing.path), crossing.threshold
    if shape.kind not in (None, "number"):
        hint = f"Write `{name} changes`, or a condition."
        _never(site, f"'{name}' is {a_kind(shape.kind)}, not a number", hint)
    elif shape.high <= line if crossing.rising else shape.high < line:
        top = as_text(tidy(shape.high))
        hint = f"To fire at the top, write `{name} >= {top}`."
        hint = hint if crossing.rising else f"Choose a threshold of {top} or less."
        _never(site, f"'{name}' is never above {top}", hint)
    elif shape.low > line if crossing.rising else shape.low >= line:
        bottom = as_text(tidy(shape.low))
        hint = f"To fire at the bottom, write `{name} <= {bottom}`."
        hint = f"Choose a threshold of {bottom} or more." if crossing.rising else hint
        _never(site, f"'{name}' is never below {bottom}", hint)


def stays_false(site: Site, condition: Expression, wiring: Wiring) -> bool:
    """Whether it is false at the start, and nothing that it reads can become otherwise."""
    world, names = site.findings.world, condition.reads
    if not names or not all(map(wiring.is_fixed, names)) or not site.findings.whole(("variables",)):
        return False
    if any(isinstance(n, Call) and n.name in _DICE for n in walk(condition.tree)):
        return False
    # A greeting sets variables of any access, in `start` or by a directive in its text.
    if any("[" in greeting.text for greeting in world.greetings):
        return False
    greeted = {key for greeting in world.greetings for key in greeting.start}
    if any((world.variable_id(key) or key.partition(".")[0]) in names for key in greeted):
        return False
    return not holds(condition, Scope({n: world.variables[n].start for n in names}, Dice("")))


def _never(site: Site, why: str, hint: str) -> None:
    what = "trigger" if isinstance(site.at[-1], int) else "rule"
    site.warn("never-fires", f"This {what} can never fire: {why}.", hint)
