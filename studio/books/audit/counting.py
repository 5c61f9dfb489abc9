"""All that the audit finds without a model."""

from ....runtime.canon.findings import Finding
from ...style import departures
from ...style.phrases import Phrases
from ..plans import Contract
from ..sitting import Sitting


def counted(sitting: Sitting, contract: Contract, text: str) -> list[Finding]:
    steering = sitting.steering
    used = dict.fromkeys(hit.words for hit in Phrases(steering.banned).find(text))
    found = [
        Finding("banned-phrase", f'The book bans "{words}".', words, f'Do without "{words}".')
        for words in used
    ]
    return found + (departures(steering.style, text) if steering.style else [])
