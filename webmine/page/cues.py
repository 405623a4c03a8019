"""What the opening words of a block give away."""

import re

_CUES = {
    "legal": r"copyright|©|all rights|powered by|privacy|terms|disclaimer|this (?:web)?site|we use cookies"
    r"|版[权權]|免[责責]|.{0,4}[声聲]明|主[办辦]|承办|技术支持|.ICP|.公网安|未[经經]|本[网網站]|凡[本注]",
    "onward": r"related|read (?:more|next|also)|see also|also (?:read|see)|more |you (?:may|might)|recommended|popular"
    r"|most |latest|recent|trending|(?:previous|next|prev)\b(?! ?(?:post|article|story|:))|up next|tags?\b|filed under|posted in"
    r"|相[关關]|延伸|推[荐薦]|[热熱][门門点點]|猜你|更多|最新|[标標][签籤]|[关關][键鍵][词字詞]",
    "talk": r"(?:\d+ |no |post a |add a )?(?:comments?|responses?|replies)\b|leave a|reply\b|your (?:e-?mail|name)"
    r"|.{0,2}(?:[评評][论論]|留言|跟[帖贴])|回[复覆]|我[来要]",
    "act": r"share|print|e-?mail|tweet|follow|subscribe|sign (?:up|in)|log ?in|register|click|advert|sponsor|skip to"
    r"|back to|add to|shop |buy |view |learn more|分享|打印|列印|收藏|[关關][闭閉]|返回|[扫掃][一描码]|登[录錄入]|[点點][击擊]"
    r"|[广廣]告|字[号體体]|[转轉][发寄]",
    "credit": r"by |posted|published|updated|last (?:updated|modified)|written|author|source|photo|image|credit"
    r"|[责責]任?[编編]|[编編][辑輯]|作者|(?:文章|信息|稿件)?[来來]源|[发發][布表佈稿]|[时時][间間]|日期|[浏瀏][览覽]|[阅閱][读讀]|[审審]核",
    "dated": r"(?:19|20)\d\d\s?[-/.年]\s?\d|\d\d?[-/]\d\d|\d+ \w+ ago|(?:\d\d? )?"
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d",
    "sibling": r"[上下前后]一?[篇条條则則]|(?:previous|next) ?(?:post|article|story|:)",
    "paging": r"(?:showing |共 ?|第 ?)?\d[\d ,/–-]*(?:of|results|items|products|[条页頁])|sort by|filters?\b|load more"
    r"|page \d|[上下]一?[页頁]|[尾末][页頁]",
    "attachment": r"附件|附表|attach|download",
    "place": r"you are here|home ?[>»›/]|.{0,5}位置|首[页頁]",
}
CUES = tuple(_CUES)
_CUE = re.compile(r"\W{0,2}(?:" + "|".join(f"({pattern})" for pattern in _CUES.values()) + ")")


def cues(texts: list[str]) -> list[int]:
    """For each block, 0 or the number, from 1, of the cue that it opens with."""
    match = _CUE.match
    return [cue.lastindex or 0 if (cue := match(text[:20].lower())) else 0 for text in texts]
