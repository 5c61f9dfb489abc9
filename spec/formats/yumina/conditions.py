"""Conditions and activations. What cannot be compared is false, as in Yumina."""

from .draft import Draft
from .fields import Fields, decoded
from .terms import Term, all_of, any_of, constant, negated

_SIGNS = {"eq": "==", "neq": "!=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="}


def condition(draft: Draft, owner: Fields, in_rule: bool = False) -> str:
    """The owner's `conditions` as one expression; nothing if they always hold."""
    found = tests(draft, owner, "conditions", in_rule)
    logic = owner.choice("conditionLogic", ("all", "any"), "all")
    return any_of(found) if found and logic == "any" else all_of(found)


def tests(draft: Draft, owner: Fields, key: str, in_rule: bool) -> list[str]:
    return [_test(draft, test, in_rule) for test in owner.parts(key)]


def activation(draft: Draft, owner: Fields, modes: tuple[str, ...]) -> tuple[str, str]:
    """The mode of a worldbook or a variable, and the condition that it sets."""
    part = owner.part("activation")
    mode = part.choice("mode", ("always", "manual", "conditions", "greeting", *modes), "always")
    if mode == "greeting":
        return mode, draft.greeted_by(part)
    return mode, condition(draft, part) if mode == "conditions" else ""


def compare(test: Fields, subject: Term, operator: str, other: Term) -> str:
    if operator in ("contains", "not_contains"):
        found = _contains(test, subject, other)
        return found if operator == "contains" else _if_present(negated(found), subject, other)
    if operator not in _SIGNS:
        return never(test, f"A condition with the unknown operator '{operator[:30]}' is false.")
    left, right = _alike(test, subject, operator, other)
    # A path may come to hold another kind of value than it starts with.
    kinds = {term.kind for term in (left, right) if term.exists and term.kind}
    if len(kinds) > 1 or (operator not in ("eq", "neq") and kinds - {"number"}):
        return _unlike(test, operator, "A condition compares values of the wrong types")
    comparison = f"{left.source} {_SIGNS[operator]} {right.source}"
    if operator == "eq" and subject.exists and subject.kind == "flag" and right.value is not None:
        return subject.source if right.value else f"not {subject.source}"
    if operator == "neq" or (operator == "eq" and not (subject.exists or other.exists)):
        return _if_present(comparison, subject, other)
    return comparison


def _alike(test: Fields, left: Term, operator: str, right: Term) -> tuple[Term, Term]:
    """Yumina finds `5` unlike `"5"`, which no author who compares them means."""
    kinds = {left.kind, right.kind}
    if "text" not in kinds or (kinds == {"text"} and operator in ("eq", "neq")):
        return left, right
    if right.value is not None:
        right = constant(test.meant(right.value, "flag" if left.kind == "flag" else "number"))
    if "number" not in (left.kind, right.kind) or (
        right.value is not None and right.kind == "text"
    ):
        return left, right
    return _as_number(test, left), _as_number(test, right)


def _as_number(test: Fields, term: Term) -> Term:
    sure = term.kind == "number" and term.exists
    if sure or term.value is not None or term.kind not in ("number", "text", None):
        return term
    if term.kind == "text":
        test.repaired("A text that is compared with a number is read as the number that it spells.")
    return Term(f"number({term.source})", "number", term.exists)


def _test(draft: Draft, test: Fields, in_rule: bool) -> str:
    name, operator, value = test.text("variableId"), test.text("operator"), test.value("value")
    subject, other_name = draft.variable(name), test.text("valueRef")
    if subject and subject.kind in ("list", "object") and operator in ("eq", "neq"):
        value = decoded(value)
    other = draft.variable(other_name) if other_name else constant(value)
    if subject is None or other is None:
        missing = (other_name if subject else name)[:60]
        return never(test, f"No variable has the id '{missing}', so a condition on it is false.")
    if value is None and not other_name:
        return _unlike(test, operator, "A condition has no value to compare with")
    if in_rule and operator in ("eq", "neq") and other.kind in ("list", "object"):
        return _unlike(test, operator, "A rule compares lists or objects, which are never equal")
    return compare(test, subject, operator, other)


def _contains(test: Fields, holder: Term, item: Term) -> str:
    if holder.kind == "text" and item.kind in ("text", None):
        return f"{item.source} in {holder.source}"
    if holder.kind in ("list", None):
        return f"has({holder.source}, {item.source})"
    return never(test, "`contains` finds items in a list and text in text, and nothing else.")


def _if_present(test: str, *terms: Term) -> str:
    return all_of([*(f"exists({term.source})" for term in terms if not term.exists), test])


def _unlike(test: Fields, operator: str, why: str) -> str:
    never(test, f"{why}, so its answer never changes.")
    return "true" if operator == "neq" else "false"


def never(test: Fields, message: str) -> str:
    test.will_not_run(message)
    test.keep_all()
    return "false"
