"""Nothing is there before it was invented, where the premise names an age."""

import re
from collections.abc import Iterator

from ....runtime.canon.findings import Finding
from ..case import Case
from .reading import affirmed, words

# By about the year that each ends.
_AGES = {
    -3000: words("stone[ -]age, neolithic, pal[a]?eolithic, prehistoric", "石器時代 石器时代"),
    500: words(
        "(?:bronze|iron)[ -]age, ancient (?:rome|greece|egypt|china|persia), roman empire",
        "青銅器時代 青铜时代 古代ローマ 古罗马",
    ),
    1500: words("medi[a]?eval, middle ages, viking age", "中世 唐朝 宋朝"),
    1800: words("renaissance, age of sail, feudal, edo period", "江戸時代 戦国時代 明朝"),
    1901: words("victorian, wild west, old west, gaslamp", "ヴィクトリア朝 维多利亚时代"),
}
# By about the year that each appears. Words with an older sense, such as "tank", are left out.
_INVENTIONS = {
    800: words("gunpowder", "火薬 火药"),
    1400: words("musket, pistol, firearm, printing press"),
    1600: words("telescope, microscope", "望遠鏡 望远镜"),
    1810: words(
        "steam engine, steamship, locomotive, railway, railroad, telegraph, photograph, dynamite",
        "蒸気機関 蒸汽机 鉄道 铁路",
    ),
    1880: words("telephone, light ?bulb, machine gun, automobile, motorcycle", "電話 电话"),
    1905: words("radio, aeroplane, airplane, plastic", "飛行機 飞机"),
    1940: words("television, radar, helicopter, nuclear, antibiotic, nylon", "テレビ 电视"),
    1960: words("laser, microchip, transistor", "レーザー 激光"),
    1990: words(
        "internet, smartphone, (?:cell|mobile) ?phone, laptop, e-?mail, website, wi-?fi, gps",
        "インターネット スマホ スマートフォン 互联网 手机",
    ),
}
_MIXED = words(
    r"""time[ -]travel\w*, time machine, future, futuristic, modern, present[ -]day, alien,
    post-?apocalyp\w+, apocalypse, sci-?fi, science fiction, space\w*, star ?ship, planet, portal,
    isekai, alternat\w+ history, anachronis\w+, simulation, theme park, re-?enact\w+, galactic,
    \w{1,20}punk""",
    "未来 現代 现代 異世界 穿越 タイム",
)
_YEAR = re.compile(r"\bin (1\d{3})\b(?! [a-z]+s\b)|\b(1\d\d0)'?s\b|\b(1\d|20)th[ -]century", re.I)


def check(case: Case) -> Iterator[Finding]:
    if _MIXED.search(case.premise) or not (ages := list(_ages(case.premise))):
        return
    end, age = max(ages)
    # What the premise itself has is there, and so is all that is older.
    end = max([end, *(year for year, things in _INVENTIONS.items() if things.search(case.premise))])
    text = f"{case.concept.name}. {case.concept.definition}"
    for things in (things for year, things in _INVENTIONS.items() if year > end):
        for thing in dict.fromkeys(found[0] for found in affirmed(things, text)):
            message = f"“{thing}” is later than the setting's age ({age})."
            yield Finding("era", message, thing, f"{message} Use what that age had.")


def _ages(premise: str) -> Iterator[tuple[int, str]]:
    for end, names in _AGES.items():
        yield from ((end, found[0]) for found in affirmed(names, premise))
    for found in _YEAR.finditer(premise):
        year, decade, century = found.groups()
        # The years above are rough, so a named one gets some slack.
        yield int(year or decade or f"{century}00") + 20, found[0]
