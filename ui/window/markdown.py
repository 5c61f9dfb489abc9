"""Narration as a sheet: paragraphs, emphasis, headings, quotes, lists, tables and code."""

from collections.abc import Iterator

import regex
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from pygame import Rect

from .fonts import Style
from .kit import Kit, Span
from .sheet import Sheet, centred

# Prose that is indented is still prose.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "lheading"])
# Markdown sees no emphasis in `**「はい」**と`, where punctuation inside meets a letter outside.
_WIDE_MARK = r"[\p{P}--\p{ASCII}]"
_TIGHT = regex.compile(rf"(?V1)(?<={_WIDE_MARK})(?=\*+\p{{L}})|(?<=\p{{L}}\*+)(?={_WIDE_MARK})")
_SPACER = "\u200b"


def markdown(kit: Kit, text: str, style: Style, width: int) -> Sheet:
    tree = Node(_PARSER.parse(_TIGHT.sub(_SPACER, text)))
    return _blocks(kit, tree, style, width, round(style.size * 0.8))


def closed(draft: str) -> str:
    """A reply in the writing, with the emphasis that it has opened closed for now."""
    text, opened = draft.rstrip("* \n"), list[str]()
    for stars in regex.finditer(r"\*+", paragraph := text.rpartition("\n\n")[2]):
        if opened[-1:] == [stars[0]]:
            opened.pop()
        elif not paragraph[stars.end()].isspace():
            opened.append(stars[0])
    return text + "".join(reversed(opened))


def _blocks(kit: Kit, parent: Node, style: Style, width: int, gap: int) -> Sheet:
    sheet = Sheet(width)
    for node in parent.children:
        sheet.add(_block(kit, node, style, max(width, 60)), gap)
    return sheet


def _block(kit: Kit, node: Node, style: Style, width: int) -> Sheet:
    match node.type:
        case "inline":
            return kit.rich(list(_spans(node, style)), width, 1.68)
        case "heading":
            larger = style.size + max(7 - 2 * int(node.tag[1]), 0)
            return _blocks(kit, node, style._replace(size=larger, bold=True), width, 0)
        case "fence":
            return kit.card(kit.text(node.content.rstrip(), kit.code, width - 28), width)
        case "hr":
            return centred(kit.rule(width // 4), width).padded(0, 10)
        case "blockquote":
            quoted = _blocks(kit, node, style._replace(color=kit.colors.soft), width - 18, 10)
            edge = Rect(0, 0, 2, quoted.height)
            return Sheet(width).put(quoted, 18, 0).box(kit.colors.edge, radius=0, at=edge)
        case "bullet_list" | "ordered_list":
            sheet, indent = Sheet(width), round(style.size * 1.7)
            for item in node.children:
                bullet = kit.rich([(f"{item.info}." if item.info else "•", style)], 99, 1.68)
                body = _blocks(kit, item, style, width - indent, 4)
                sheet.add(Sheet(width).put(bullet, 2, 0).put(body, indent, 0), 3)
            return sheet
        case "tr":
            cells, each = Sheet(width), width // max(len(node.children), 1)
            for number, cell in enumerate(node.children):
                look = style._replace(size=style.size - 2, bold=cell.type == "th")
                cells.put(_blocks(kit, cell, look, each - 10, 0), number * each, 3)
            return cells.add(kit.rule(width), 3)
        case _:
            return _blocks(kit, node, style, width, 0)


def _spans(node: Node, style: Style) -> Iterator[Span]:
    for child in node.children:
        match child.type:
            case "em":
                yield from _spans(child, style._replace(italic=True))
            case "strong":
                yield from _spans(child, style._replace(bold=True))
            case "softbreak" | "hardbreak":
                yield "\n", style
            case "code_inline":
                yield child.content, style._replace(family="mono", size=style.size - 2)
            case "text":
                yield child.content.replace(_SPACER, ""), style
            case _:
                yield from _spans(child, style)
