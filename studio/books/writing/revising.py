"""Mending a chapter: in spots where that can do it, and otherwise whole."""

from collections.abc import Sequence
from itertools import pairwise

from ....runtime.canon.findings import Finding
from ....runtime.canon.observer.briefing import tagged, within
from ....runtime.canon.proposing import UnfitError, asking, read_as
from ....runtime.canon.schemas import record
from ....runtime.models.model import ModelError
from ....runtime.prompt.tokens import count_tokens
from ..plans import Contract, Part, Plan
from ..reviews import Version, errors
from ..sitting import Sitting
from .brief import KEY, brief
from .writer import write_whole

_MOST_CHANGED, _FINDING_TOKENS, _ANSWER_TOKENS = 0.3, 1000, 1500
_SPOTS = f"""\
{KEY}

Mend the <findings> in the <draft>, and touch nothing else. Answer with JSON alone:
{{"fixes": [{{"target", "replacement"}}]}}
A target is copied exactly from the draft, and is in it only once. Together the fixes may change \
{_MOST_CHANGED:.0%} of it. If small fixes cannot mend it, give none."""
_AGAIN = "Write the whole chapter again. Mend the <findings>, and keep what was good in the draft."
_FIX = record({"target": {"type": "string"}, "replacement": {"type": "string"}})
_SCHEMA = record({"fixes": {"type": "array", "items": _FIX}})


class _Fix(Part):
    target: str
    replacement: str


class _Fixes(Part):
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
    mending = tagged({"draft": text, "findings": listed})
    async with sitting.hire(agent) as proposer:
        if not proposer.small and all(finding.quote for finding in errors(found)):
            instructions = f"{agent.prompt}\n\n{_SPOTS}"
            room = await proposer.context() - 2 * _ANSWER_TOKENS
            told = brief(sitting, contract, plan, room - count_tokens(instructions + mending))
            try:
                mended = await proposer.propose(
                    asking(instructions, f"{told}\n\n{mending}"),
                    lambda answer: _fixed(text, read_as(_Fixes, answer).fixes),
                    _ANSWER_TOKENS,
                    schema=_SCHEMA,
                    temperature=agent.temperature / 2,
                )
                if mended != text:
                    return mended
            except ModelError as error:
                if error.code != "unfit-answer":
                    raise
        return await write_whole(proposer, agent, sitting, contract, plan, f"{mending}\n\n{_AGAIN}")


def _line(finding: Finding) -> str:
    where = f" At: “{finding.quote[:300]}”" if finding.quote else ""
    return f"- ({finding.severity}) {finding.message[:300]} {finding.repair[:400]}{where}"


def _fixed(text: str, fixes: Sequence[_Fix]) -> str:
    spots = []
    for fix in fixes:
        start = text.find(fix.target)
        if start < 0 or start != text.rfind(fix.target):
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
