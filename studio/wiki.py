"""A read-only wiki of any ledger, as its author sees it: secrets and false beliefs included."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..runtime.canon.ledger import Claim, Entity, Ledger, Source
from ..runtime.canon.ledger.relations import relation
from ..runtime.inert import escaped
from ..runtime.shown import Shown
from ..spec.keywords import fold
from .naming import Names

# The relation of a claim that always holds in a world. It has no subject.
RULE = "rule"

_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)
_MOST_FOUND = 50

Standing = Literal["true", "secret", "belief"]


class WikiSpan(Shown):
    text: str
    # The id of the page that it links to, if any.
    page: str = ""


class WikiSource(Shown):
    place: str
    quote: str


class WikiLine(Shown):
    """With a `relation` it reads subject, relation, text. Without, the text is a sentence."""

    subject: WikiSpan | None
    relation: str
    text: list[WikiSpan]
    # Who takes part in an event, or who holds a piece of knowledge.
    people: list[WikiSpan]
    standing: Standing
    # A later claim took its place.
    ended: bool
    source: WikiSource


class WikiEntry(Shown):
    id: str
    name: str
    kind: str
    about: str


class WikiLines(Shown):
    rules: list[WikiLine]
    claims: list[WikiLine]
    events: list[WikiLine]
    knowledge: list[WikiLine]


class WikiIndex(WikiLines):
    """Entries by kind, then name. Its claims are those that are about no entity."""

    entries: list[WikiEntry]


class WikiPage(WikiLines):
    name: str
    kind: str
    aliases: list[str]
    about: list[WikiSpan]
    source: WikiSource


class _Listed(NamedTuple):
    part: str
    line: WikiLine
    pages: set[str]


class Wiki:
    def __init__(self, ledger: Ledger, place_of: Callable[[Source], str]) -> None:
        """`place_of` says where a source is, for a reader."""
        self._ledger, self._place_of = ledger, place_of
        named = [(n, e.id) for e in ledger.entities.values() for n in (*e.aliases, e.name)]
        bare = [(_ARTICLE.sub("", name), id) for name, id in named]
        self._names = Names({name: id for name, id in bare if len(name.encode()) > 2})
        self._lines = [*self._claims(), *self._events(), *self._knowledge()]

    def index(self, query: str = "") -> WikiIndex:
        """With a query, only what has all of its words."""
        words = fold(query).split()

        def has_words(*texts: str) -> bool:
            return all(word in fold(" ".join(texts)) for word in words)

        entities = [e for e in self._entities() if has_words(e.name, *e.aliases, e.about, e.kind)]
        lines = [each for each in self._lines if has_words(_plain(each.line))][
            : _MOST_FOUND if words else None
        ]
        return WikiIndex(
            entries=[WikiEntry(id=e.id, name=e.name, kind=e.kind, about=e.about) for e in entities],
            **_parted(e for e in lines if words or e.part != "claims" or not e.pages),
        )

    def page(self, id: str) -> WikiPage | None:
        if (entity := self._ledger.entities.get(id)) is None:
            return None
        return self._page(entity, (each for each in self._lines if id in each.pages))

    def markdown(self, title: str) -> str:
        """The whole wiki as one file. Nothing in the ledger is read as markup."""
        entities = self._entities()
        anchors = {each.id: f"page-{number}" for number, each in enumerate(entities, 1)}
        about: dict[str, list[_Listed]] = {id: [] for id in anchors}
        for each in self._lines:
            for id in each.pages:
                about[id].append(each)
        blocks, kind = [f"# {escaped(title)}", *_sections(self.index(), "##", anchors)], None
        for entity in entities:
            page = self._page(entity, about[entity.id])
            blocks += [f"## {escaped(entity.kind.capitalize())}"] * (entity.kind != kind)
            blocks.append(f'### <a id="{anchors[entity.id]}"></a>{escaped(page.name)}')
            blocks += [f"Also: {escaped(', '.join(page.aliases))}"] * bool(page.aliases)
            blocks.append(f"{_marked(page.about, anchors)} {_cited(page.source)}".strip())
            blocks += _sections(page, "####", anchors)
            kind = entity.kind
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _entities(self) -> list[Entity]:
        first = {"person": 0, "group": 1, "place": 2, "other": 4}

        def order(each: Entity) -> tuple[int, str, str]:
            return first.get(each.kind, 3), each.kind, fold(_ARTICLE.sub("", each.name))

        return sorted(self._ledger.entities.values(), key=order)

    def _page(self, entity: Entity, lines: Iterable[_Listed]) -> WikiPage:
        return WikiPage(
            name=entity.name,
            kind=entity.kind,
            aliases=list(entity.aliases),
            about=self._linked(entity.about),
            source=self._source(entity.source),
            **_parted(lines),
        )

    def _claims(self) -> Iterator[_Listed]:
        known = {id for layer in self._ledger.beliefs.values() for id in layer.claims}
        for claim in self._ledger.truth.claims.values():
            if not (claim.id in known or claim.secret):
                yield self._stated("rules" if claim.relation == RULE else "claims", claim)

    def _events(self) -> Iterator[_Listed]:
        for event in self._ledger.events.values():
            line = WikiLine(
                subject=None,
                relation="",
                text=self._linked(event.summary),
                people=[*map(self._link, event.actors)],
                standing="true",
                ended=False,
                source=self._source(event.source),
            )
            yield _listed("events", line, event.place, *event.uses)

    def _knowledge(self) -> Iterator[_Listed]:
        truth, guarded = self._ledger.truth, {each.id for each in self._ledger.guarded()}
        held: dict[str, tuple[Claim, list[str]]] = {
            id: (claim, []) for id, claim in truth.claims.items() if claim.secret
        }
        for holder, layer in self._ledger.beliefs.items():
            for claim in layer.claims.values():
                held.setdefault(claim.id, (claim, []))[1].append(holder)
        for claim, holders in held.values():
            is_true = truth.holds(claim.subject, claim.relation, claim.value)
            standing = "true" if is_true or (claim.until and claim.id in truth.claims) else "belief"
            standing = "secret" if claim.secret or claim.id in guarded else standing
            yield self._stated("knowledge", claim, holders, standing)

    def _stated(
        self, part: str, claim: Claim, holders: Sequence[str] = (), standing: Standing = "true"
    ) -> _Listed:
        how = relation(claim.relation)
        is_sentence = claim.relation == RULE or not how.phrase
        line = WikiLine(
            subject=None if is_sentence or not claim.subject else self._link(claim.subject),
            relation="" if is_sentence else claim.relation,
            text=[self._link(claim.value)] if how.names else self._linked(claim.value),
            people=[*map(self._link, holders)],
            standing=standing,
            ended=claim.until is not None,
            source=self._source(claim.source),
        )
        return _listed(part, line, self._link(claim.subject).page)

    def _link(self, id: str) -> WikiSpan:
        return WikiSpan(text=self._ledger.name(id), page=id if id in self._ledger.entities else "")

    def _linked(self, text: str) -> list[WikiSpan]:
        spans, at = list[WikiSpan](), 0
        for start, end, id in self._names.find(text):
            spans += WikiSpan(text=text[at:start]), WikiSpan(text=text[start:end], page=id)
            at = end
        return [each for each in (*spans, WikiSpan(text=text[at:])) if each.text]

    def _source(self, source: Source) -> WikiSource:
        return WikiSource(place=self._place_of(source), quote=source.quote)


def _listed(part: str, line: WikiLine, *pages: str) -> _Listed:
    return _Listed(part, line, {*pages, *(each.page for each in (*line.text, *line.people))} - {""})


def _parted(listed: Iterable[_Listed]) -> dict[str, list[WikiLine]]:
    parts: dict[str, list[WikiLine]] = {part: [] for part in WikiLines.model_fields}
    for each in listed:
        parts[each.part].append(each.line)
    return parts


def _spans(line: WikiLine) -> list[WikiSpan]:
    phrase = [WikiSpan(text=f" {relation(line.relation).phrase} ")] if line.relation else []
    return [*([line.subject] if line.subject else []), *phrase, *line.text]


def _plain(line: WikiLine) -> str:
    return " ".join(["".join(each.text for each in _spans(line)), *(p.text for p in line.people)])


def _sections(lines: WikiLines, level: str, anchors: dict[str, str]) -> Iterator[str]:
    titles = "Rules", "Facts", "Events", "Who knows what"
    parts = lines.rules, lines.claims, lines.events, lines.knowledge
    for title, part in zip(titles, parts, strict=True):
        if part:
            yield f"{level} {title}"
            yield "\n".join(_item(each, anchors, part is lines.knowledge) for each in part)


def _item(line: WikiLine, anchors: dict[str, str], is_held: bool) -> str:
    told = _marked(_spans(line), anchors).strip()
    people = ", ".join(_marked([each], anchors) for each in line.people)
    if is_held:
        lead = {"true": "Known to", "secret": "A secret, known to", "belief": "Believed by"}
        people = f"{lead[line.standing]} {people or 'nobody'}"
    told = f"~~{told}~~" if line.ended else told
    return " ".join(filter(None, ("-", told, people and f"({people})", _cited(line.source))))


def _cited(source: WikiSource) -> str:
    return f"*({escaped(source.place)})*" if source.place else ""


def _marked(spans: Iterable[WikiSpan], anchors: dict[str, str]) -> str:
    marked = (
        f"[{escaped(each.text)}](#{anchors[each.page]})" if each.page else escaped(each.text)
        for each in spans
    )
    # After an exclamation mark, a link would be a picture.
    return "".join(marked).replace("![", "\\![")
