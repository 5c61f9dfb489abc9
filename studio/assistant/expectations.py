"""A model that has seen a playtest fail can make it pass by expecting less. That is always told."""

from collections import Counter

from ...runtime.playtest import read_script
from ...spec.problems import LoadError
from ...spec.values import as_json
from ..editing import Texts
from ..editing.home import is_playtest
from .checking import Checked
from .views import ProposedPlaytest


class Foretold:
    """What each playtest expected when it could first be read, before any run was reported."""

    def __init__(self) -> None:
        self._first: dict[str, Counter[str]] = {}
        self._late: set[str] = set()
        self._reported = False

    def note(self, files: Texts) -> None:
        for name in filter(is_playtest, files):
            if name not in self._first and (expected := expected_by(name, files[name])) is not None:
                self._first[name] = expected
                self._late |= {name} if self._reported else set()
        self._reported = True

    def playtests(self, checked: Checked) -> list[ProposedPlaytest]:
        # One that comes late may be an earlier one under another name.
        gone = sum((e for name, e in self._first.items() if name not in checked.files), Counter())
        found = []
        for name in checked.passed:
            now = expected_by(name, checked.files[name]) or Counter()
            first = gone if name in self._late else self._first.get(name, now)
            observed, withdrawn = list(now - first), list(first - now)
            found.append(ProposedPlaytest(file=name, observed=observed, withdrawn=withdrawn))
        return found


def expected_by(name: str, text: str) -> Counter[str] | None:
    try:
        script = read_script(text.encode(), name)
    except LoadError:
        return None
    found = Counter[str]()
    for expect in (script.opening, *(step.expect for step in script.steps)):
        keys = expect.model_dump(mode="json", exclude_unset=True)
        keys |= {f"state.{id}": value for id, value in keys.pop("state", {}).items()}
        found.update(f"{key}: {as_json(value)}" for key, value in keys.items())
    return found
