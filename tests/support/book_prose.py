"""A scripted writer and scripted reviewers, good for any chapter of any book."""

import json
import random
import re

from support.troupe import within

SCALES = "prose", "character", "tension", "dialogue", "pull"
_WHO = "a carter,the ferryman,an old clerk,some boy,the cook,a tired guard,one fisher,the smith"
_DID = "dragged,counted,mended,stacked,weighed,rinsed,sorted,painted,hauled,traded,covered,dropped"
_HOW = "wet,crooked,heavy,green,borrowed,cracked,narrow,salted,dusty,cheap,spare,tarred"
_WHAT = "ropes,barrels,planks,nets,baskets,shutters,oars,sacks,kettles,hinges,crates,candles"
_WHERE = "by,behind,under,beside,past,near"
_PLACE = "steps,wall,pump,arch,shed,ditch,stalls,chimney,fence,well"


def answer(prompt):
    chapter = within("chapter", prompt)
    if "You keep the records of an interactive story" in prompt and "chapter of a book" in prompt:
        return json.dumps({"entities": [], "facts": [], "events": []})
    if '"verdict": "happens | planned' in prompt:
        return json.dumps(registered(prompt))
    if '"confusions"' in prompt and chapter:
        return json.dumps(retold(chapter))
    if '{"scores":' in prompt and chapter:
        return json.dumps(criticised(chapter))
    if '{"fixes":' in prompt:
        return '{"fixes": []}'
    return _chapter(prompt) if "the chapter's prose alone" in prompt else None


def criticised(chapter):
    scores = [{"scale": scale, "score": 75, "quote": chapter[:30]} for scale in SCALES]
    return {"scores": scores, "findings": [], "loss": "A turn in the story."}


def retold(chapter):
    told = dict.fromkeys(("goal", "obstacle", "choice"), chapter.partition("\n")[0][:600])
    rest = dict.fromkeys(("consequence", "payoff", "pull"), chapter[-80:])
    return {"viewpoint": "I", **told, **rest, "confusions": []}


def registered(prompt):
    """A claim is proved by a sentence that has its very words."""
    chapter, claims = within("chapter", prompt), []
    for number, claim in re.findall(r"^(\d+)\. (.*)", within("claims", prompt), re.MULTILINE):
        thread = re.match("The thread “(.*)”", claim)
        words = _plain(thread[1] if thread else claim)
        found = re.search(re.escape(words), chapter, re.IGNORECASE)
        verdict, quote = ("happens", found[0]) if found else ("absent", "")
        claims.append({"number": int(number), "verdict": verdict, "quote": quote})
    rules = range(1, len(within("rules", prompt).splitlines()) + 1)
    return {
        "claims": claims,
        "rules": [{"number": n, "verdict": "holds", "quote": ""} for n in rules],
        "abilities": [],
        "summary": chapter.partition("\n")[0][:200],
    }


def _plain(claim):
    return re.sub(r" \(learned by .*\)$|^Thread to [a-z ]+: ", "", claim).rstrip(".?!。")


def _sentence(words):
    return f"{words[:1].upper()}{words[1:].rstrip('.?!')}."


def _chapter(prompt):
    aims = dict(line.split(": ", 1) for line in within("aims", prompt).splitlines() if ": " in line)
    dice, length = random.Random(aims["Number"]), int(aims["Length"].split()[1])

    def filler():
        parts = (_WHO, _DID, _HOW, _WHAT, _WHERE, _PLACE)
        who, did, how, what, where, place = (dice.choice(each.split(",")) for each in parts)
        forms = (
            f"{who} {did} {what}",
            f"{where} the {place}, {who} {did} {how} {what} until the light moved off them",
            f"{how} {what} lay {where} the {place}",
        )
        return _sentence(dice.choice(forms))

    told = (_sentence(aims[key]) for key in ("Goal", "Obstacle", "Choice") if key in aims)
    must = (_sentence(_plain(line)) for line in within("must-happen", prompt).splitlines())
    first = f"{filler()} {aims['Viewpoint']} went on. {' '.join(told)}"
    last = " ".join((*must, filler()))
    middle = []
    while len(" ".join((first, *middle, last)).split()) < length - 10:
        middle.append(" ".join(filler() for _ in range(dice.randint(2, 5))))
    return "\n\n".join((first, *middle, last))
