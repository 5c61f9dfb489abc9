"""The other forms that models give their changes: tagged blocks, JSON, and notes of no change."""

import re
from collections.abc import Iterable

import regex

from ..spec.effects import Effect, Refusal, Write
from ..spec.world import World
from .brackets import Brackets
from .captures import captured_tags
from .data import ORDER, Data, load
from .heads import Heads
from .prose import GAP
from .stream import Waiting

_OPENER = re.compile(r"[\[【［<`]")
# A line that holds only these so far has not begun.
_LEADING = f" \t\u3000*_`>-{GAP}"
_LINE_END = regex.compile(r"[ \t*_`\0]{0,40}[\n\[]")
_BLANK_TO_END = re.compile(r"[ \t*_`\0]{0,40}\Z")
_FENCE = regex.compile(r"`{3,8}[\w+-]{0,20}[ \t]{0,8}\n")

_BLOCK = r"directives?|state[ _-]changes"
_PATCH = r"update_?variables?|json_?patch"
_WRAPPER = r"maintext|option|sum|analysis|status_current_variable"
_TAG = regex.compile(
    rf"""(?i)<(?P<closes>/)?(?P<name>(?P<block>{_BLOCK})|(?P<patch>{_PATCH})|{_WRAPPER})[ ]?>
        | \[(?P<closes>/)?(?P<name>(?P<block>state[_-]changes))\]
        | </?(?P<name>(?P<echo>yumina-state))[\s/>]""",
    regex.VERBOSE,
)
_PATCH_BEGUN = regex.compile(r"(?i)\s{0,40}(?:<(?:analysis|json)|\[\s{0,40}\{|_\.|```)")
_PATCH_END = re.compile(r"(?i)</json_?patch>")
_PATCH_START = re.compile(r"(?i)<json_?patch>")
_ECHO_END = re.compile(r"(?i)</yumina-state>|\n\n")

_STATE = r"(?:game[ _-]?)?state(?:[ _-](?:update|change)s?)?|updates?|var(?:iable)?s?"
_NO_CHANGE = (
    r"no (?:(?:state|stat|variable) )?(?:change|update|directive)s?(?: needed| this turn)?"
    r"|(?:无|没有)(?:状态|变量)?(?:变化|更新|变更)"
)
_NOTE = regex.compile(
    rf"(?i)\[ ?(?:{_NO_CHANGE}|(?:{_STATE}) ?[:：] ?(?:{_NO_CHANGE}|none|unchanged)"
    r"|/?(?:game-state|state-reminder|last-turn-changes|behavior-rules|directive-format))\.? ?\]"
)
_STATE_MAP = regex.compile(rf"(?i)\[ ?(?P<name>{_STATE}) ?[:：]\s{{0,8}}\{{")
_BARE_PATCH = regex.compile(r'\[\s{0,40}\{\s{0,40}"(?:op|path)"')
_ORDERS = regex.compile(
    r'\s{0,40}(?P<json>(?:\[\s{0,40})?\{)\s{0,40}"(?P<name>[^"\n]{1,200})" ?: ?"' + ORDER
)

# Where a form ends, and what it asks for. None: there is no such form here.
_Taken = tuple[int, Iterable[Effect]] | None


class Forms(Brackets):
    """Passes text on, with a `GAP` where each directive of any form stood, and collects effects."""

    def __init__(self, world: World, heads: Heads) -> None:
        super().__init__(world, heads)
        self._data = Data(world, heads)
        self._line_begun = self._fenced = False
        # What has been searched in vain, so that no search is repeated.
        self._unclosed: set[str] = set()
        self._plain_until = 0

    def _scan(self) -> Waiting[None]:
        at = 0
        while True:
            at = yield from self._pass_until(_OPENER, at)
            mark = self._text[at]
            if mark == "`":
                at = yield from self._fence(at)
            elif taken := (yield from self._tagged(at)) or (yield from self._alone(at)):
                at = self._take(*taken)
            elif mark != "<" and (head := (yield from self._head(at))):
                at = yield from self._directive(at, head)
            else:
                self._pass(mark)
                at += 1

    def _pass(self, text: str) -> None:
        super()._pass(text)
        _, newline, line = text.rpartition("\n")
        self._line_begun = bool(line.strip(_LEADING)) or (self._line_begun and not newline)

    def _take(self, end: int, effects: Iterable[Effect]) -> int:
        self._pass(GAP)
        self._note(effects)
        return end

    def _fence(self, start: int) -> Waiting[int]:
        """A line that opens or closes a code fence, and JSON in it that is all changes."""
        line = None if self._line_begun else (yield from self._match(_FENCE, start))
        if not line:
            self._pass("`")
            return start + 1
        self._pass(line[0])
        self._fenced, at = not self._fenced, line.end()
        if not self._fenced or at < self._plain_until:
            return at
        if first := (yield from self._match(_ORDERS, at)):
            end, closed = yield from self._json_end(first.start("json"))
            self._plain_until = end
            if not closed and self._heads.path(first["name"]):
                return self._take(end, [self._unreadable(at, end)])
            if self._data.are_orders(maps := load(self._text[at:end])):
                return self._take(end, self._data.orders(maps))
        return at

    def _tagged(self, start: int) -> Waiting[_Taken]:
        if not (tag := (yield from self._match(_TAG, start))):
            cut = self._complete and _TAG.match(self._text, start, partial=True)
            return (cut.end(), ()) if cut and cut[0][0] == "<" and len(cut[0]) > 4 else None
        name, at = tag["name"].lower(), tag.end()
        if name in captured_tags(self._world):
            return None
        if tag["echo"]:
            return (yield from self._echo(start)), ()
        if not (tag["block"] or tag["patch"]):
            sought = any(name in r.find.source.lower() for r in self._world.rewrites.values())
            kept = sought or self._fenced or self._line_begun
            return (at, ()) if not kept and (yield from self._ends_line(at)) else None
        return (yield from self._enclosed(tag))

    def _enclosed(self, tag: regex.Match[str]) -> Waiting[_Taken]:
        name, at = tag["name"].lower(), tag.end()
        if not tag["closes"] and name not in self._unclosed:
            closer = re.compile(rf"(?i)[<\[]/{re.escape(name)} ?[>\]]")
            end = yield from self._find(closer, at, len(name) + 4)
            if found := closer.match(self._text, end):
                read = self._block if tag["block"] else self._patch
                return found.end(), read(self._text[at:end])
            self._unclosed.add(name)
        if tag["patch"] and not tag["closes"] and (yield from self._match(_PATCH_BEGUN, at)):
            if found := _PATCH_END.search(self._text, at):
                return found.end(), self._patch(self._text[at : found.end()])
            return len(self._text), [Refusal(tag[0], "cut-off", "the reply ended inside it")]
        # In the middle of a sentence, a tag with no partner is only being talked about.
        is_stray = tag["closes"] or not self._line_begun or (yield from self._ends_line(at))
        return (at, ()) if is_stray else None

    def _block(self, inside: str) -> list[Effect]:
        forms = Forms(self._world, self._heads)
        forms.feed(inside, last=True)
        return forms.effects

    def _patch(self, inside: str) -> Iterable[Effect]:
        *before, patch = _PATCH_START.split(inside)
        patch = _PATCH_END.split(patch)[0].strip().strip("`").removeprefix("json").strip()
        if not patch or not (before or patch.startswith(("[", "{"))):
            return ()
        if isinstance(steps := load(patch), list | dict):
            return self._data.patch(steps, rooted=True)
        return [Refusal("<JSONPatch>", "malformed", "its JSON cannot be read")]

    def _echo(self, start: int) -> Waiting[int]:
        """To the closing tag if the paragraph has one, and otherwise to the end of the line."""
        if start >= self._plain_until:
            end = yield from self._find(_ECHO_END, start, len("</yumina-state>"))
            if self._text.startswith("<", end):
                return end + len("</yumina-state>")
            self._plain_until = end
        end = yield from self._find(re.compile(r"[>\n]" if self._line_begun else r"\n"), start)
        return end + self._text.startswith(">", end)

    def _alone(self, start: int) -> Waiting[_Taken]:
        """Brackets that would be prose in a sentence, but not on a line of their own."""
        if self._line_begun or start < self._plain_until:
            return None
        if note := (yield from self._match(_NOTE, start)):
            is_write = self._heads.path(re.split("[:：]", note[0])[0].strip("[ "))
            alone = not is_write and (yield from self._ends_line(note.end()))
            return (note.end(), ()) if alone else None
        state = yield from self._match(_STATE_MAP, start)
        if state and self._heads.path(state["name"]):
            return None
        if not state and not (yield from self._match(_BARE_PATCH, start)):
            return None
        end, closed = yield from self._json_end(start)
        self._plain_until = end
        if not closed:
            return end, [self._unreadable(start, end)]
        if not (yield from self._ends_line(end)):
            return None
        if state:
            changes = load(self._text[state.end() - 1 : end - 1])
            unread = [self._unreadable(start, end)]
            return end, self._data.orders(changes) if isinstance(changes, dict) else unread
        effects = list(self._data.patch(load(self._text[start:end]), rooted=False))
        return (end, effects) if any(isinstance(effect, Write) for effect in effects) else None

    def _unreadable(self, start: int, end: int) -> Refusal:
        source = self._text[start:end].replace(GAP, "").strip()
        return Refusal(source, "malformed", "its JSON is unfinished or cannot be read")

    def _ends_line(self, at: int) -> Waiting[bool]:
        """Whether nothing follows on the line, or only another bracket."""
        more = yield from self._match(_LINE_END, at)
        return bool(more or (self._complete and _BLANK_TO_END.match(self._text, at)))
