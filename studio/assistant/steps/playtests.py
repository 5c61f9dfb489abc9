"""A playtest for a rule on a number's level, written from what the rule is meant to do."""

import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....spec.saving.yamltext import to_yaml

_COMPARE = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt}


class Threshold(NamedTuple):
    id: str
    sign: str
    value: float

    def __str__(self) -> str:
        return f"{self.id} {self.sign} {self.value}"

    def holds(self, value: float) -> bool:
        return _COMPARE[self.sign](value, self.value)


def playtest_of(threshold: Threshold, start: float, then: Sequence[Any], *, withdrawn: bool) -> str:
    """Nothing, if the rule does nothing that this can expect."""
    said = {verb: text for each in then if isinstance(each, dict) for verb, text in each.items()}
    said = {
        verb: text.strip()
        for verb, text in said.items()
        if "{{" not in str(text) and isinstance(text, str)
    }
    notes = [said[verb] for verb in ("instruct", "tell") if verb in said]
    at_once = {"notices": [said["notify"]]} if "notify" in said else {}
    at_once |= {"ending": said["end"]} if "end" in said else {}
    if threshold.holds(start) or not (notes or at_once):
        return ""

    def turn(key: str) -> dict[str, Any]:
        return {"say": "I look around.", "reply": "Time passes.", "expect": {key: notes}}

    inside = threshold.value + {"<": -1, ">": 1}.get(threshold.sign, 0)
    steps = [{"force": {threshold.id: inside}} | ({"expect": at_once} if at_once else {})]
    if notes and "end" not in said:
        steps = [turn("prompt_lacks"), *steps, turn("prompt_has")]
        steps += [{"force": {threshold.id: start}}, turn("prompt_lacks")] * withdrawn
    return to_yaml({"name": f"When {threshold}", "steps": steps})
