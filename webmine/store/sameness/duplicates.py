"""The same record on two sites, whose templates may name their fields differently."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from unicodedata import normalize

from webmine.store.model import Record, Shown
from webmine.urls import hash64

_TITLE = re.compile(r"title|headline|position|^(?:job|name|role)$|job_name|标题|职位|岗位|^名称")
_OWNER = re.compile(r"company|employer|organi[sz]ation|publisher|agency|author|brand|公司|单位|企业|机构|雇主|作者")
_PLACE = re.compile(r"city|location|place|地点|城市|地区")
_ASIDE = re.compile(r"type|size|url|link|logo|desc|intro|类别|类型|性质|规模|描述|简介|介绍|要求|职责")
_LEGAL_FORM = re.compile(r"(?:\W{1,3}(?:ltd|limited|inc|llc|plc|gmbh|corp|co)){1,2}\.?$|(?:股份)?有限(?:责任)?公司$")
_PASSAGE = 80  # letters of a text that is telling by itself


def fingerprint(shown: Shown, fields: Mapping[str, str]) -> int | None:
    """Of the title and whose it is; else of the title and a long text; else of three or more values."""
    title, owner, _ = _roles(tuple(fields))
    heading = _plain(shown.get(title or next(iter(fields))))
    if heading and (whose := _plain(shown.get(owner))):
        return hash64(heading, whose)
    longest = _plain(max((shown.get(name) or "" for name in fields), key=len))
    if heading and len(longest) >= _PASSAGE:
        return hash64(heading, longest)
    values = sorted(filter(None, (_plain(shown.get(name)) for name, kind in fields.items() if kind != "url")))
    return hash64(*values) if len(values) >= 3 else None


def originals(records: Iterable[Record]) -> dict[int, str | None]:
    """For each record, the URL of the current one that another site had first, in the same place."""
    firsts: defaultdict[int | None, dict[str, Record]] = defaultdict(dict)  # by fingerprint and place
    found = {}
    for record in sorted(records, key=lambda each: (each.first_seen, each.site, each.id)):
        place, earlier = _plain(record.shown.get(_roles(tuple(record.shown))[2])), firsts[record.fingerprint]
        first = earlier.get(place) or next((earlier[each] for each in earlier if _overlap(each, place)), None)
        found[record.id] = first.url if first and first.site != record.site else None
        if not first and not record.gone_at:
            earlier[place] = record
    return found


def _overlap(place: str, other: str) -> bool:
    """合肥 is 合肥市, and no place at all may be either."""
    return place in other or other in place


@cache
def _roles(names: tuple[str, ...]) -> list[str]:
    plain = [name for name in names if not _ASIDE.search(name)]
    return [next(filter(role.search, plain), "") for role in (_TITLE, _OWNER, _PLACE)]


def _plain(text: str | None) -> str:
    text = _LEGAL_FORM.sub("", normalize("NFKC", text[:2000]).casefold()) if text else ""
    return re.sub(r"[^\w+#]+", "", text)
