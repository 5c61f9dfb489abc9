"""Where a map's places go. A place with its name fills one unit across and one down."""

import math
from collections import deque
from functools import lru_cache
from itertools import combinations, count
from random import Random

from ..spec.panels import Panel

# Across is the real part, and down the imaginary.
Point = complex
Link = tuple[int, int]

# How far across the side panel reaches without scrolling.
_NARROW = 2.5
_WIDEST = 40
_ROUNDS = 20
_TURNS = 12
_MOST_TRIES = 6
# Pairs of places or links compared for one map, which keeps the largest under a second.
_WORK = 60_000


def lay_out(panel: Panel) -> dict[str, Point]:
    """Of all places, known or not, so that none moves when another is found."""
    numbers = {id: number for number, id in enumerate(panel.places)}
    links = [(numbers[a], numbers[b]) for a, others in panel.roads.items() for b in others]
    given = tuple(complex(*place.at) if place.at else None for place in panel.places.values())
    return dict(zip(numbers, _lay_out(given, tuple(k for k in links if k[0] < k[1])), strict=True))


@lru_cache(maxsize=64)
def _lay_out(given: tuple[Point | None, ...], links: tuple[Link, ...]) -> list[Point]:
    size, fixed = len(given), _spread(given)
    if len(fixed) == size:
        return list(fixed.values())
    if not links and not fixed:
        # Rows of three and two, in the order written.
        row_pair = (0, 1, 2, 0.5 + 1j, 1.5 + 1j)
        return [row_pair[n % 5] + n // 5 * 2j for n in range(size)]
    apart = _distances(size, links)
    if fixed:
        return _snapped(_relaxed(apart, fixed, Random(0)), fixed)
    tries = min(_WORK // (_TURNS * (size + len(links)) ** 2), _MOST_TRIES)
    if not tries:
        return _snapped(_relaxed(apart, {}, Random(0)), {})
    shapes = (_relaxed(apart, {}, Random(seed)) for seed in range(tries))
    turns = [1j ** (4 * n / _TURNS) for n in range(_TURNS)]
    layouts = (
        _snapped([(point - shape[0]) * turn for point in shape], {})
        for shape in shapes
        for turn in turns
    )
    return min(layouts, key=lambda points: _clutter(points, links))


def _gap(a: Point, b: Point) -> float:
    return max(abs((a - b).real), abs((a - b).imag))


def _spread(given: tuple[Point | None, ...]) -> dict[int, Point]:
    """The author's own coordinates, scaled until the nearest two just clear each other."""
    points = {number: point for number, point in enumerate(given) if point is not None}
    # Halved, so that no difference between two of them can overflow.
    origin = next(iter(points.values()), 0) / 2
    points = {number: point / 2 - origin for number, point in points.items()}
    gaps = [gap for a, b in combinations(points.values(), 2) if (gap := _gap(a / 2, b / 2))]
    unit = max(min(gaps), max(gaps) / _WIDEST) if gaps else 1
    return {number: point / 2 / unit for number, point in points.items()}


def _distances(size: int, links: tuple[Link, ...]) -> list[list[float]]:
    """In links. Islands are set a little further off than the size of the map suggests."""
    near: list[list[int]] = [[] for _ in range(size)]
    for a, b in links:
        near[a].append(b)
        near[b].append(a)
    rows = []
    for start in range(size):
        found, waiting = {start: 0.0}, deque([start])
        while waiting and len(found) < size:
            here = waiting.popleft()
            for other in near[here]:
                if other not in found:
                    found[other] = found[here] + 1
                    waiting.append(other)
        rows.append([found.get(other, 0.7 * math.sqrt(size) + 0.5) for other in range(size)])
    return rows


def _relaxed(apart: list[list[float]], fixed: dict[int, Point], random: Random) -> list[Point]:
    """Each pair in turn is nudged towards its distance, by less each round."""
    points = [fixed.get(n, complex(random.random(), random.random())) for n in range(len(apart))]
    pairs = [(a, b, apart[a][b]) for a, b in combinations(range(len(apart)), 2)]
    random.shuffle(pairs)
    boldest = max(wanted for _, _, wanted in pairs) ** 2
    for round in range(_ROUNDS):
        step = boldest * (0.05 / boldest) ** (round / (_ROUNDS - 1))
        for a, b, wanted in pairs:
            between = points[a] - points[b] or 0.01
            move = between * (1 - wanted / abs(between)) * min(step / wanted**2, 1) / 2
            if a not in fixed:
                points[a] -= move
            if b not in fixed:
                points[b] += move
    return points


def _snapped(points: list[Point], fixed: dict[int, Point]) -> list[Point]:
    """Each on the nearest free spot of staggered rows, where names cannot overlap."""
    placed = dict(fixed)
    for number, point in enumerate(points):
        for reach in count(1):
            if number in placed:
                break
            rows = range(round(point.imag) - reach, round(point.imag) + reach + 1)
            columns = range(round(point.real) - reach, round(point.real) + reach + 1)
            spots = (complex(column + row % 2 / 2, row) for row in rows for column in columns)
            near = [other for other in placed.values() if abs(other - point) < 2 * reach + 4]
            for spot in sorted(spots, key=lambda spot: abs(spot - point)):
                if all(_gap(spot, other) >= 1 for other in near):
                    placed[number] = spot
                    break
    return [placed[number] for number in range(len(points))]


def _side(start: Point, end: Point, point: Point) -> float:
    return ((point - start) * (end - start).conjugate()).imag


def _clutter(points: list[Point], links: tuple[Link, ...]) -> float:
    """Worst is a link that runs through a third place, and so seems to end there."""
    lines = [(points[a], points[b]) for a, b in links]
    crossings = sum(
        _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )
    grazes = sum(
        0.01 < (along := (point - a) / (b - a)).real < 0.99 and abs(along.imag * (b - a)) < 0.3
        for a, b in lines
        for point in points
    )
    across, down = [point.real for point in points], [point.imag for point in points]
    overflow = max(max(across) - min(across) - _NARROW, 0)
    length = sum(abs(a - b) for a, b in lines)
    return 6 * grazes + 4 * crossings + 3 * overflow + length + 0.5 * (max(down) - min(down))
