"""Books and entries."""

from ..lore import Entry
from .findings import Findings
from .inference import check_condition
from .macros import check_macros
from .names import Site

_SECONDARY = ("also_any", "also_all", "unless_any", "unless_all")


def check_lore(findings: Findings) -> None:
    world = findings.world
    for id, book in world.books.items():
        site = Site(findings, ("books", id))
        check_condition(site.within("if"), book.condition, "this book never opens")
    for id, entry in world.entries.items():
        site = Site(findings, ("entries", id))
        check_macros(site.within("text"), entry.text)
        check_condition(site.within("if"), entry.condition, "this entry is never sent")
        check_book(site, entry.book)
        for number, name in enumerate(entry.scan_also):
            if name != "persona":
                at = site.within("scan_also", number)
                at.expect("unknown-entry", "entry", name, world.entries)
        if findings.whole(site.at):
            _check_place(site, entry)
            _check_waking(site, entry)


def check_book(site: Site, book: str) -> None:
    if book:
        site.within("book").expect("unknown-book", "book", book, site.findings.world.books)


def _check_place(site: Site, entry: Entry) -> None:
    if entry.depth is not None and entry.placed != "history":
        message = f"`depth` does not apply to `place: {entry.placed}`."
        site.within("depth").warn("unused-setting", message, "Write `place: history`.")
    if entry.placed != "outlet":
        if entry.outlet:
            message = f"`outlet` does not apply to `place: {entry.placed}`."
            site.within("outlet").warn("unused-setting", message, "Remove `place`.")
    elif not entry.outlet:
        message = "This entry names no outlet, so it is never sent."
        site.within("place").warn("unknown-outlet", message, "Add `outlet: NAME`.")
    elif not site.findings.named_by_macro(entry.outlet):
        message = f"No text has the outlet '{entry.outlet[:60]}', so this entry is never sent."
        hint = f"Put {{{{outlet::{entry.outlet[:60]}}}}} in another entry."
        site.within("outlet").warn("unknown-outlet", message, hint)


def _check_waking(site: Site, entry: Entry) -> None:
    if not entry.keywords and (key := next((k for k in _SECONDARY if getattr(entry, k)), None)):
        message = f"`{key}` does nothing in an entry that has no `keywords`."
        site.within(key).warn("unused-setting", message, "Add `keywords`, or remove it.")
    if site.findings.world.settings.recursion or not site.findings.whole(("settings",)):
        if entry.level > 1 and entry.woken_by == "messages":
            message = "`level` does nothing in an entry that only messages wake."
            site.within("level").warn("unused-setting", message, "Remove it, or `woken_by`.")
        return
    hint = "Add `recursion: 2` under `settings`, or remove it."
    if entry.woken_by == "entries":
        message = "Only entries wake this one, and without `recursion` they wake none."
        site.within("woken_by").warn("unused-setting", message, hint)
    elif entry.level > 1:
        site.within("level").warn("unused-setting", "`level` needs `recursion`.", hint)
