"""Taking off what models wrap prose in."""

import re
from functools import partial
from itertools import dropwhile

from ....runtime.canon.prose import whole_sentences
from ....spec.keywords import fold

_FENCED = re.compile(r"^```[^\n]*\n(.*?)(?:^```|\Z)", re.DOTALL | re.MULTILINE)
_TAG = re.compile(r"</?(?:chapter|draft|text)>")
_BEFORE = re.compile(
    r"""\#.* | [-*_=]{3,}
    | \W*(?:chapter\ (?:\d+|[a-z-]+)(?:\s*[:.—–-].{0,80})? | title:.*)\W*
    | \W*第[\d一二三四五六七八九十百千零]+[章回話](?:[\s:：][^。]{0,40})?\W*
    | (?:sure|certainly|of\ course|okay|here(?:\ is|['’]s)|below\ is)\b
      .*\b(?:chapter|draft|revision|rewrite|revised\ \w+)\b.*
    | (?:sure|certainly)[.!] | (?:好的|当然|以下是|下面是).*(?:章|正文|稿).*""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER = re.compile(
    r"""[-*_=]{3,} | \W*(?:end\ of\ chapter.{0,20} | word\ count.* | to\ be\ continued | 本章完)\W*
    | (?:let\ me\ know|would\ you\ like\ me|i\ hope\ this)\b
      .*\b(?:chapter|changes|revis\w+|continue|adjust\w*)\b.*""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_WRAPPING = 500
# Speech may break off on purpose.
_CLOSED = re.compile(r"""(?:[—–]["”’」』]?|["”»」』])[*_]*\Z""")


def cleaned(answer: str, title: str) -> str:
    fenced = _FENCED.search(answer)
    # A short fence is part of the story: a letter, or a sign.
    text = fenced[1] if fenced and len(fenced[1]) * 2 > len(answer) else answer
    lines = [line.rstrip() for line in _TAG.sub("", text).strip().splitlines()]
    lines = [*dropwhile(partial(_is_heading, title), lines)]
    while lines and _is(_AFTER, lines[-1]):
        del lines[-1]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
    # Some scripts end no sentence with a mark.
    return text if _CLOSED.search(text) else whole_sentences(text) or text


def _is_heading(title: str, line: str) -> bool:
    return _is(_BEFORE, line) or fold(line.strip('*_"“”《》 ')) == fold(title)


def _is(wrapping: re.Pattern[str], line: str) -> bool:
    line = line.strip()
    return not line or (len(line) <= _LONGEST_WRAPPING and bool(wrapping.fullmatch(line)))
