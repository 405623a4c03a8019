"""What the opening words of a block give away."""

import re

from webmine.memo import Memo

_DATE = r"(?:19|20)\d\d\s?[-/.年]\s?\d|\d\d?[-/]\d\d"
_CUES = {  # English, Chinese
    "legal": (
        "copyright|all rights|powered by|privacy|terms|disclaimer|this (?:web)?site|we use cookies",
        "copyright|©|版[权權]|免[责責]|.{0,4}[声聲]明|主[办辦]|承办|技术支持|.icp|.公网安|未[经經]|本[网網站]|凡[本注]",
    ),
    "onward": (
        "related|read (?:more|next|also)|see also|also (?:read|see)|more |you (?:may|might)|recommended|popular|most "
        r"|latest|recent|trending|(?:previous|next|prev)\b(?! ?(?:post|article|story|:))|up next|tags?\b|filed under"
        "|posted in",
        "相[关關]|延伸|推[荐薦]|[热熱][门門点點]|猜你|更多|最新|[标標][签籤]|[关關][键鍵][词字詞]",
    ),
    "talk": (
        r"(?:\d+ |no |post a |add a )?(?:comments?|responses?|replies)\b|leave a|reply\b|your (?:e-?mail|name)",
        ".{0,2}(?:[评評][论論]|留言|跟[帖贴])|回[复覆]|我[来要]",
    ),
    "act": (
        "share|print|e-?mail|tweet|follow|subscribe|sign (?:up|in)|log ?in|register|click|advert|sponsor|skip to"
        "|back to|add to|shop |buy |view |learn more",
        "分享|打印|列印|收藏|[关關][闭閉]|返回|[扫掃][一描码]|登[录錄入]|[点點][击擊]|[广廣]告|字[号體体]|[转轉][发寄]",
    ),
    "credit": (
        "by |posted|published|updated|last (?:updated|modified)|written|author|source|photo|image|credit",
        "[责責]任?[编編]|[编編][辑輯]|作者|(?:文章|信息|稿件)?[来來]源|[发發][布表佈稿]|[时時][间間]|日期"
        "|[浏瀏][览覽]|[阅閱][读讀]|[审審]核",
    ),
    "dated": (
        _DATE + r"|\d+ \w+ ago|(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d",
        _DATE,
    ),
    "sibling": ("(?:previous|next) ?(?:post|article|story|:)", "[上下前后]一?[篇条條则則]"),
    "paging": (
        r"(?:showing )?\d[\d ,/–-]*(?:of|results|items|products)|sort by|filters?\b|load more|page \d",
        r"(?:共 ?|第 ?)?\d[\d ,/]*[条页頁]|[上下]一?[页頁]|[尾末][页頁]",
    ),
    "attachment": ("attach|download", "附件|附表"),
    "place": ("you are here|home ?[>»›/]", ".{0,5}位置|首[页頁]"),
}
CUES = tuple(_CUES)
_ENGLISH, _CHINESE = (
    re.compile(r"[^\w©]{0,2}+(?:" + "|".join(f"(?:{pattern})()" for pattern in patterns) + ")").match
    for patterns in zip(*_CUES.values(), strict=True)
)


def cue_numbers(*names: str) -> set[int]:
    return {CUES.index(name) + 1 for name in names}


def cue(text: str) -> int:
    """The number, from 1, of the cue that the text opens with, or 0."""
    return _cues[text[:20]]


@Memo  # menus and labels come back on every page
def _cues(opening: str) -> int:
    opening = opening.lower()
    found = _ENGLISH(opening) if opening.isascii() else _CHINESE(opening) or _ENGLISH(opening)
    return found.lastindex or 0 if found else 0
