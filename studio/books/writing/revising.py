"""Mending a chapter: in spots where that can do it, and otherwise whole."""

from collections.abc import Sequence
from itertools import pairwise

from ....runtime.canon.findings import Finding
from ....runtime.canon.observer.answer import Item
from ....runtime.canon.proposing import UnfitError, is_unfit
from ....runtime.canon.questions import tagged, within
from ....runtime.models.model import ModelError
from ..asking import Answer, about, ask, room_beside
from ..plans import Contract, Plan
from ..reviews import Version, errors
from ..sitting import Sitting
from .brief import KEY, brief
from .writer import write_whole

_MOST_CHANGED, _FINDING_TOKENS = 0.3, 1000
_SPOTS = f"""\
Mend the <findings> in the <draft>, and touch nothing else. Together the fixes may change \
{_MOST_CHANGED:.0%} of it. If small fixes cannot mend it, give none.
{KEY}"""
# Models straighten quotation marks when they copy.
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")
_AGAIN = "Write the whole chapter again. Mend the <findings>, and keep what was good in the draft."


# Not an `Answer`, which would put its prose on one line.
class _Fix(Item):
    target: str = about("copied exactly from the draft, where it is only once")
    replacement: str


class _Fixes(Answer):
    fixes: list[_Fix]


async def revise(sitting: Sitting, contract: Contract, plan: Plan, version: Version) -> str:
    """Raises `ModelError`."""
    agent, text = sitting.roster.lead("writer"), version.text
    found = version.review.findings if version.review else ()
    # One with no repair is about the review, and not about the text.
    found = sorted((f for f in found if f.repair), key=lambda f: f.severity != "error")
    if not found:
        return text
    listed = "\n".join(within(map(_line, found), _FINDING_TOKENS))
    mending = {"draft": text, "findings": listed}
    async with sitting.hire(agent) as proposer:
        if not proposer.small and all(finding.quote for finding in errors(found)):
            parts = mending | {"task": _SPOTS}
            room = await room_beside(proposer, agent, parts, _Fixes)
            parts = brief(sitting, contract, plan, room) | parts
            try:
                mended = await ask(proposer, agent, parts, _Fixes, lambda a: _fixed(text, a.fixes))
                if mended != text:
                    return mended
            except ModelError as error:
                if not is_unfit(error):
                    raise
        again = f"{tagged(mending)}\n\n{_AGAIN}"
        return await write_whole(proposer, agent, sitting, contract, plan, again)


def _line(finding: Finding) -> str:
    where = f" At: “{finding.quote[:300]}”" if finding.quote else ""
    return f"- ({finding.severity}) {finding.message[:300]} {finding.repair[:400]}{where}"


def _fixed(text: str, fixes: Sequence[_Fix]) -> str:
    spots, plain = [], text.translate(_STRAIGHT)
    for fix in fixes:
        start = plain.find(target := fix.target.translate(_STRAIGHT))
        if start < 0 or start != plain.rfind(target):
            how = "is not in the draft" if start < 0 else "is in the draft more than once"
            raise UnfitError(f"The target “{fix.target[:80]}” {how}.")
        spots.append((start, start + len(fix.target), fix.replacement))
    spots.sort()
    if any(one[1] > other[0] for one, other in pairwise(spots)):
        raise UnfitError("Two targets overlap.")
    if sum(max(end - start, len(new)) for start, end, new in spots) > len(text) * _MOST_CHANGED:
        raise UnfitError(f"It changes more than {_MOST_CHANGED:.0%} of the draft.")
    for start, end, new in reversed(spots):
        text = text[:start] + new + text[end:]
    return text.strip()
