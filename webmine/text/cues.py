"""Wordings that mark a sentence as fit or unfit for a summary."""

import re

CONCLUSIONS = ("In summary", "In conclusion", "To sum up", "总之", "總之", "综上", "綜上", "总而言之", "總而言之")
_OPENINGS = (
    *CONCLUSIONS,
    *("In short", "In brief", "Overall,", "The purpose", "The aim", "本文", "本章", "结论", "結論"),
    *(f"This {kind}" for kind in ("paper", "article", "report", "chapter", "section", "document", "guide", "page")),
    *(f"We{verb}" for verb in (" are looking", "'re looking", " are hiring", " are seeking", " need a", " propose")),
)
_CHINESE_CUE = re.compile("近日|日前|目前|最终|最終|决定|決定|结果|結果|定于|定於|现将|現將|招聘")

DEPENDENT = (
    *("He ", "She ", "It ", "They ", "But ", "And ", "That ", "These ", "However", "Also", "Otherwise", "For example"),
    *("但", "此外", "另外", "其中", "例如", "否则", "否則"),
)
"""Openings that lean on the sentence before."""

ASIDE = re.compile(
    r"""["“I?？我](?:(?<=["“])(?<![^ ].)[A-Z]|(?<=\bI)[ '’]|(?<=[?？])$|(?<=我)(?![们們国國省市县縣区區校院局司]))"""
)
"""Quoted speech, the first person, or a question. One leading class lets the search skip ahead quickly."""

BOILERPLATE = ("©", "Copyright ", "All rights reserved", "Click here", "Sign up", "Subscribe", "Follow us", "Photo:")
CHINESE_BOILERPLATE = re.compile(
    "责任编|責任編|版权所有|版權所有|免责声明|免責聲明|扫码关注|转载|轉載|原标题|原標題|来源：|來源："
)

_DATELINE = re.compile(
    r"[A-Za-z ,.]{0,40}\((?:[A-Z]{2,4}|Reuters|Xinhua)\)(?: *(?:--|[-–—]) +)?(?=[A-Z\"“])"
    r"|\w{2,20}[讯訊电電] ?[（(][^（()）]{0,12}[记記]者[^（()）]{1,30}[)）] *(?=\w)"
)


def strength(sentence: str, chinese: bool) -> int:
    """2 for a conclusion, 1 for any other cue phrase, 0 for none."""
    if sentence.startswith(_OPENINGS):
        return 1 + sentence.startswith(CONCLUSIONS)
    return int(chinese and _CHINESE_CUE.search(sentence) is not None)


def without_dateline(sentence: str) -> str:
    """Without a news story's opening credit, as "LONDON (Reuters) - " or "本报讯（记者 某某）"."""
    dateline = _DATELINE.match(sentence)
    return sentence[dateline.end() :] if dateline and _is_credit(dateline[0]) else sentence


def _is_credit(opening: str) -> bool:
    """In "Structured Query Language (SQL) - An overview" the name is the subject; a place is in capitals."""
    return not (opening.isascii() and opening.endswith(" ")) or opening.startswith("(") or opening[:3].isupper()
