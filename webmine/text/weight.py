"""The weight of a sentence: its term weights over its length and clause count, scaled for where and how it stands.

    weight = terms^a * new terms^b / (length^c * clauses^d) * scale

Its logarithm is linear in `FEATURES`, and `data/summary.json` holds the factors.
"""

import re
from collections.abc import Iterator
from math import fsum, log
from typing import NamedTuple

from webmine.text.analysis import Analysis

FEATURES = (
    *("terms", "new_terms", "length", "long", "short", "clauses", "position", "digits", "last"),
    *("title", "cue", "aside", "dependent", "fragment", "boilerplate"),
)

_OPENING_CUES = (
    *("In summary", "In short", "In conclusion", "In brief", "To sum up", "Overall,", "The purpose", "The aim"),
    *(f"This {kind}" for kind in ("paper", "article", "report", "chapter", "section", "document", "guide", "page")),
    *(f"We{verb}" for verb in (" are looking", "'re looking", " are hiring", " are seeking", " need", " propose")),
    *("总之", "综上", "總之", "綜上", "总而言之", "總而言之", "本文", "本章", "结论", "結論"),
)
_DEPENDENT = (
    *("He ", "She ", "It ", "They ", "But ", "And ", "That ", "These ", "However", "Also", "Otherwise", "For example"),
    *("但", "此外", "另外", "其中", "例如", "否则", "否則"),
)
_CHINESE_CUE = re.compile("近日|日前|目前|最终|最終|决定|決定|结果|結果|定于|定於|现将|現將|招聘")
_NUMBER_OR_MARK = re.compile(r"[^\w ]|\d+")
_ASIDE = re.compile(
    r"""["“I?？我](?:(?<=["“])(?<![^ ].)[A-Z]|(?<=\bI)[ '’]|(?<=[?？])$|(?<=我)(?![们們国國省市县縣区區校院局司]))"""
)
_BOILERPLATE = ("©", "Copyright ", "All rights reserved", "Click here", "Sign up", "Subscribe", "Follow us", "Photo:")
_CHINESE_BOILERPLATE = re.compile(
    "责任编|責任編|版权所有|版權所有|免责声明|免責聲明|扫码关注|转载|轉載|原标题|原標題|来源：|來源："
)


class Sentence(NamedTuple):
    text: str
    terms: set[str]
    features: tuple[float, ...]


def sentences(analysis: Analysis, first: int) -> Iterator[Sentence]:
    """The first sentences and list items, and any later one that announces a conclusion."""
    seen: set[str] = set()
    lines = zip(analysis.sentences, analysis.stream.split("\n")[1:], strict=False)
    prose = [(text, kind, line) for (text, kind), line in lines if kind in ("sentence", "fragment")]
    position = 0
    for text, kind, line in prose:
        if (position < first or text.startswith(_OPENING_CUES)) and text != analysis.title:
            terms = set(line.split())
            yield Sentence(text, terms, _features(analysis, text, terms, seen, line.count(" "), position, kind))
            seen |= terms
            position += 1


def _features(
    analysis: Analysis, text: str, terms: set[str], seen: set[str], length: int, position: int, kind: str
) -> tuple[float, ...]:
    weigh, chinese = analysis.weights.__getitem__, analysis.language == "zh"
    return (
        log(1 + fsum(map(weigh, terms))),
        log(1 + fsum(map(weigh, terms - seen))),
        log(length),
        length / 20,
        max(0, 10 - length) / 4,
        log(1 + text.count(",") + text.count("，") + text.count("；")),
        log(1 + position),
        5 * len(_NUMBER_OR_MARK.findall(text)) / length if chinese else 0,
        text is analysis.sentences[-1][0],
        len(terms & analysis.title_terms) / (len(analysis.title_terms) or 1),
        text.startswith(_OPENING_CUES) or (chinese and _CHINESE_CUE.search(text) is not None),
        _ASIDE.search(text) is not None,
        text.startswith(_DEPENDENT),
        (kind == "fragment") + text.endswith((":", "：")),
        text.startswith(_BOILERPLATE) or (chinese and _CHINESE_BOILERPLATE.search(text) is not None),
    )
