"""Joining two changes to one text, line by line."""

from typing import Literal

from ...spec.saving.lines import Hunk, hunks, lines_of

Side = Literal["mine", "theirs"]


def merged(base: str, mine: str, theirs: str, keep: Side | None = None) -> str | None:
    """None if both changed the same lines, unless `keep` says whose count there."""
    old = lines_of(base)
    sides: dict[Side, str] = {"mine": mine, "theirs": theirs}
    changes: list[tuple[Hunk, Side]] = [
        (hunk, side) for side, text in sides.items() for hunk in hunks(old, lines_of(text))
    ]
    groups: list[list[tuple[Hunk, Side]]] = []
    for hunk, side in sorted(changes, key=lambda change: change[0][:2]):
        if not groups or not any(_touch(hunk, other) for other, _ in groups[-1]):
            groups.append([])
        groups[-1].append((hunk, side))
    lines = list(old)
    for group in reversed(groups):
        start, end = group[0][0][0], max(hunk[1] for hunk, _ in group)
        outcomes: dict[Side, list[str]] = {}
        for (first, last, new), side in reversed(group):
            outcomes.setdefault(side, old[start:end])[first - start : last - start] = new
        one, *other = outcomes.values()
        if other and other != [one]:
            if keep is None:
                return None
            one = outcomes[keep]
        lines[start:end] = one
    return "".join(lines)


def _touch(later: Hunk, earlier: Hunk) -> bool:
    """Neighbouring lines are apart. Lines that are added at the edge of a change are not."""
    adds = later[0] == later[1] or earlier[0] == earlier[1]
    return later[0] < earlier[1] or (adds and later[0] == earlier[1])
