"""How a message is shown: its prose, the HTML that rewrites make, pictures, and who speaks."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from ..spec.effects import Stage
from ..spec.rewriting import HTML, INSIDE, PROSE, Expand, Marked, Of, rewrite_marked
from ..spec.world import World, loosely
from .events import Figure, Markup, Piece, Prose

_AUTHORED = re.compile(f"[{HTML}{INSIDE}]+")
_RUN = re.compile(f"{HTML}+|[^{HTML}]+")
_TAG = re.compile(r"<(/?)([a-z][\w-]*+)[^<>]*+>", re.IGNORECASE)
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_INLINE = "a|b|code|del|em|font|i|img|mark|q|ruby|s|small|span|strong|sub|sup|u"
_OPENS_BLOCK = re.compile(rf"\s*+<(?!/?(?:{_INLINE})\b)", re.IGNORECASE)
_ENDS_BLOCK = re.compile(rf"<(?!/?(?:{_INLINE})\b)[^<>]*+>\s*+\Z", re.IGNORECASE)
# Inside a tag, and in these elements, a line break is not a `<br>`.
_VERBATIM_EDGE = re.compile(
    r"(?P<opens><(?:style|script|pre|textarea)\b[^<>]*+>[^<]*+|<[a-z])|>", re.IGNORECASE
)
_EMPHASIS = re.compile(r"(\*\*?)([^*\s][^*\n]*+)\1")
_BREAK = re.compile(r"\n[ \t]*\n")
_CODE = r"(?s:```.*?(?:```|\Z))|`[^`\n]*+`"
_CODE_OR_BREAK = re.compile(rf"{_CODE}|(?P<break>{_BREAK.pattern})")
_CODE_OR_IMAGE = re.compile(
    rf"""{_CODE}|(?<![\\\[])!\[(?P<alt>[^\[\]\n]*+)\]"""
    r"""\([ ]*+(?:<(?P<spaced>[^<>\n]++)>|(?P<source>(?:[^\s()]|\([^\s()]*+\))++))"""
    r"""(?:[ ]++"(?P<caption>[^"\n]*+)")?[ ]*+\)"""
)


@dataclass(slots=True)
class _Span:
    """A stretch of the text, and what is shown for it. With no figure, it is HTML."""

    start: int
    end: int
    figure: Figure | None = None


def pieces(
    world: World,
    text: str,
    of: Of,
    staged: Iterable[Stage] = (),
    depth: int = 0,
    expand: Expand | None = None,
) -> list[Piece] | None:
    """What is shown for a text, or None if that is just the text."""
    pictures = [stage for stage in staged if stage.part in ("image", "video")]
    places = tuple(min(stage.at, len(text)) for stage in pictures)
    marked = Marked(text, PROSE * len(text), places)
    marked = rewrite_marked(world, marked, of, "screen", depth, expand)
    spans = _panels(marked)
    # With the HTML blanked, nothing inside it is taken for a picture or a paragraph break.
    prose = _blanked(marked.text, spans)
    if of == "narrator":
        spans += _markdown_images(world, prose)
    breaks = [0, *(m.start() for m in _CODE_OR_BREAK.finditer(prose) if m["break"]), len(prose)]
    for stage, place in zip(pictures, marked.places, strict=True):
        after = bisect_left(breaks, place)
        nearest = min(reversed(breaks[max(0, after - 1) : after + 1]), key=lambda b: abs(b - place))
        spans.append(_Span(nearest, nearest, _figure(world, stage)))
    if not spans and marked.text == text:
        return None
    return list(_pieces(marked, sorted(spans, key=lambda span: (span.start, span.end))))


def speaker(world: World, staged: Iterable[Stage]) -> tuple[str, str]:
    """The name and the portrait's source. Both are empty when nobody speaks."""
    tags = {stage.part: stage.name.strip() for stage in reversed(list(staged))}
    cast = {loosely(one.name): id for id, one in world.speakers.items() if one.name}
    cast |= {loosely(id): id for id in world.speakers}
    named = tags.get("speaker") or (next(iter(world.speakers)) if len(world.speakers) == 1 else "")
    if loosely(tags.get("speaker", "")) == "narrator":
        return "", ""
    if (id := cast.get(loosely(named))) is None:
        return named, ""
    one = world.speakers[id]
    faces = {loosely(face): source for face, source in one.faces.items()}
    return one.name or id, faces.get(loosely(tags.get("face", ""))) or one.portrait


def _pieces(marked: Marked, spans: list[_Span]) -> Iterator[Piece]:
    at = 0
    for span in [*spans, None]:
        if (between := marked.text[at : span.start if span else None]).strip():
            yield Prose(text=between.lstrip(" " if at else "").lstrip("\n").rstrip())
        if span:
            yield span.figure or Markup(html=_html(marked, span))
            at = max(at, span.end)


def _panels(marked: Marked) -> list[_Span]:
    """The stretches of HTML. One goes on while an element is open, as rewrites may share one."""
    text, spans, open_tags = marked.text, list[_Span](), list[str]()
    for run in _AUTHORED.finditer(marked.kinds):
        start, end = run.span()
        written = _html(marked, _Span(start, end))
        if not written:
            continue
        floor = spans[-1].end if spans else 0
        # A few coloured words take their line with them, so as not to cut it in three.
        if not _OPENS_BLOCK.match(written):
            start = max(floor, text.rfind("\n", floor, start) + 1)
        if spans and (open_tags or not text[floor:start].strip()):
            spans[-1].end = max(floor, end)
        else:
            spans.append(_Span(start, end))
        _follow(written, open_tags)
        if end >= floor and not _ENDS_BLOCK.search(written):
            line_end = text.find("\n", end)
            spans[-1].end = line_end if line_end >= 0 else len(text)
    if open_tags:
        spans[-1].end = len(text)
    return spans


def _follow(written: str, open_tags: list[str]) -> None:
    for tag in _TAG.finditer(written):
        name = tag[2].lower()
        if tag[1]:
            while name in open_tags[-20:] and open_tags.pop() != name:
                pass
        elif name not in _VOID and not tag[0].endswith("/>"):
            open_tags.append(name)


def _html(marked: Marked, span: _Span) -> str:
    """The author's HTML as it is, and the rest as text that keeps its lines and emphasis."""
    parts, verbatim = [""], False
    for run in _RUN.finditer(marked.kinds, span.start, span.end):
        text = marked.text[run.start() : run.end()]
        if run[0][0] == HTML:
            for edge in _VERBATIM_EDGE.finditer(text):
                verbatim = edge["opens"] is not None
        elif verbatim:
            text = html.escape(text)
        else:
            text = text.lstrip() if _ENDS_BLOCK.search(parts[-1]) else text
            before_block = run.end() < span.end and _OPENS_BLOCK.match(marked.text, run.end())
            text = html.escape(text.rstrip() if before_block else text)
            text = _EMPHASIS.sub(_emphasised, text).replace("\n", "<br>")
        parts.append(text)
    return "".join(parts).strip()


def _emphasised(found: re.Match[str]) -> str:
    tag = "em" if found[1] == "*" else "strong"
    return f"<{tag}>{found[2]}</{tag}>"


def _blanked(text: str, spans: list[_Span]) -> str:
    kept, at = [], 0
    for span in spans:
        kept += text[at : span.start], "(" * (span.end - span.start)
        at = span.end
    return "".join(kept) + text[at:]


def _markdown_images(world: World, prose: str) -> Iterator[_Span]:
    for found in _CODE_OR_IMAGE.finditer(prose):
        source = found["source"] or found["spaced"] or ""
        if source.startswith("https://") or source in world.assets:
            alt, caption = found["alt"], found["caption"] or ""
            yield _Span(
                *found.span(), Figure(kind="image", source=source, alt=alt, caption=caption)
            )


def _figure(world: World, stage: Stage) -> Figure:
    picture = world.images.get(stage.name)
    options: dict[str, Any] = {"kind": stage.part, "alt": picture.name if picture else ""}
    options |= {key: stage.options[key] for key in ("alt", "caption") if stage.options.get(key)}
    for key in ("size", "placement"):
        if (value := stage.options.get(key, "").lower()) in get_args(
            Figure.model_fields[key].annotation
        ):
            options[key] = value
    return Figure(source=picture.source if picture else stage.name, **options)
