"""Judging with no language model: statements made from the guides, tried against the prose."""

from threading import Event

from ...steps import Ruling
from .case import Case, about
from .counts import NumberInquiry
from .english import about_you, capital
from .inquiry import Inquiry
from .items import ListInquiry
from .reader import Encoders, Reader
from .states import FlagInquiry, TextInquiry

# These bound the time, however many variables a world has.
_MOST_MATTERS, _MOST_STATEMENTS, _MOST_QUESTIONS = 12, 6, 36
_INQUIRIES: dict[str, type[Inquiry]] = {
    "number": NumberInquiry,
    "flag": FlagInquiry,
    "text": TextInquiry,
    "list": ListInquiry,
}


def infer(encoders: Encoders, case: Case, stop: Event) -> Ruling:
    """It blocks. A finding's quote is the statement that the prose bore out."""
    reader = Reader(encoders, case, stop)
    statements = {about_you(plain, case.player): each for each, plain in case.statements.items()}
    shown = [
        statements[each]
        for each in reader.nearest(list(statements), _MOST_STATEMENTS)
        if reader.odds(f"{capital(each).rstrip('.')}.", speech=True) > 0
    ]
    matters, writes = {about(matter): matter for matter in case.matters}, []
    for matter in (matters[each] for each in reader.nearest(list(matters), _MOST_MATTERS)):
        inquiry = _INQUIRIES[matter.kind](reader, case.player, matter)
        if reader.asked < _MOST_QUESTIONS and inquiry.is_due():
            writes += [matter.write(*found) for found in inquiry.findings()]
    return Ruling(tuple(filter(None, writes)), tuple(shown))
