"""A scripted model's answers to planning and to the writers' room, for a book without end."""

import json
import re

from support.troupe import within

CONFLICTS, HOOKS = ("clash", "bargain", "search"), ("choice", "mystery", "crisis")
ENGINE = {
    "title": "The Salt Ferry",
    "experience": "The dread of each crossing that Mara makes.",
    "situation": "Mara must carry someone over the strait who should not be carried.",
    "opposition": "Bram collects the harbor's debts, and wants her boat.",
    "scarcity": "Calm nights.",
    "failure_cost": "Mara loses the boat, and the island its only link.",
    "exhaustion": ["Nobody is left who wants to cross."],
    "question": "Will Mara ever be free of the debt?",
    "cast": [
        {"name": "Mara", "wants": "to keep her boat", "boundary": "abandon a passenger at sea"},
        {"name": "Bram", "wants": "the debt paid", "boundary": "break his written word"},
    ],
    "rules": ["No boat crosses against the tide."],
    "things": [{"name": "the quay", "kind": "place"}],
    "secrets": [{"text": "Bram forged the lighthouse deed.", "known_by": ["Bram"]}],
}


def answer(prompt):
    """None if the prompt is another stage's."""
    task = within("task", prompt)
    if task == "Draft the story engine.":
        said = ENGINE
    elif found := re.match(r"Plan arc (\d+)", task):
        said = arc(int(found[1]))
    elif found := re.match(r"Write the contract for chapter (\d+)", task):
        said = contract(int(found[1]), prompt)
    elif re.search("Offer (two different plans|one plan)", task):
        said = {"plans": [plan(prompt, way) for way in ("asks openly", "bargains hard")]}
    elif task.endswith("Give an opinion on each plan."):
        numbers = re.findall(r"^Plan (\d+)$", within("plans", prompt), re.M)
        said = {"opinions": [{"plan": int(n), "stance": "support"} for n in numbers]}
    else:
        return None
    return json.dumps(said)


def arc(number):
    """It takes five chapters: four conditions, of which its first chapter meets none."""
    return {
        "title": f"Season {number}",
        "goal": f"Mara pays for season {number}.",
        "resistance": "Bram raises the toll.",
        "cost": "Her savings.",
        "conditions": [f"Mara pays toll {n} of season {number}." for n in range(1, 5)],
        "directions": [{"text": "Mara buys the harbor."}, {"text": "Mara sails away."}],
        "answer": "Mara burns the last note of the debt.",
    }


def contract(number, prompt=""):
    told = within("arc", prompt)
    lacks = [int(n) for n in re.findall(r"^(\d+)\. .*\(LACKING\)$", told, re.M)]
    cast = re.findall(r"^(.+?)\. ", within("people", prompt), re.M)[:2] or ["Mara", "Bram"]
    titles = re.findall(r"^- (.+?) \[", within("open-threads", prompt), re.M)
    threads = [{"title": title, "move": "pay_off"} for title in titles[:3]]
    # The first chapter of an arc plants a thread, which the second pays off.
    if opens := "(met)" not in told and not titles and number % 5 == 1 and "finale" not in told:
        threads = [{"title": f"The parcel of day {number}", "move": "plant", "payoff": "It opens."}]
    untold = len(within("episodes-to-tell", prompt).splitlines())
    waits = len(lacks) == 1 and "(the finale)" in told and untold >= 6
    return {
        "title": f"Crossing {number}",
        "viewpoint": cast[0],
        "cast": cast,
        "place": "the quay",
        "goal": f"{cast[0]} wants the permit for crossing {number}.",
        "obstacle": "The toll has doubled.",
        "choice": "Pay with the winter's money, or lose the tide.",
        "changes": [{"subject": f"permit {number}", "relation": "owned_by", "value": cast[0]}],
        "payoff": f"{cast[0]} gets permit {number}.",
        "next_pressure": "The next toll falls due at dawn.",
        "loss": f"How permit {number} was won.",
        "conflict": CONFLICTS[number % 3],
        "hook": HOOKS[number % 3],
        "threads": threads,
        "meets": [] if opens or waits else lacks[:1],
        "retells": min(untold, 5),
    }


def plan(prompt, way):
    told = within("contract", prompt)
    hero = re.search(r"^Viewpoint: (.+)$", told, re.M)[1]
    changes = range(1, len(told.partition("Changes:\n")[2].splitlines()) + 1)
    first = {"actor": hero, "action": f"{hero} {way}.", "reaction": "The price goes up."}
    last = {"actor": hero, "action": f"{hero} pays.", "reaction": "The winter's money is spent."}
    return {
        "idea": f"{hero} {way}.",
        "beats": [first, last | {"follows": [1], "makes": [*changes]}],
    }
