"""The lines that credit a text, and the author that they name."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import takewhile

from webmine.page.fields.metadata import Metadata
from webmine.page.traversal.outline import Outline

_NAME = r"[A-ZÀ-Þ](?:[^\W\d]|['’.-])*"
_CREDITS = re.compile(
    r"(?:作者|撰稿人?|[记記]者|发布[者人]|供稿|\b文)\s*[:：/／|]\s*(?!\S{0,4}[:：])([^\s:：|,，;；)）\]】]{2,20}?)"
    r"(?=$|[\s|,，;；)）\]】]|(?:文章|信息)?[来來]源|发布|时间|日期|编辑|浏览|点击)"
    r"|[记記]者 ([\u4e00-\u9fff]{2,3})(?![\u4e00-\u9fff])"
    r"|(?:^[Bb][Yy]:?|(?:Written|Posted|Published|\d,?) [Bb]y:?|^Author:) "
    rf"({_NAME}(?: (?:and |van |de )?{_NAME}){{0,4}})"
)
_MAY_CREDIT = re.compile("[者人稿文]|[Bb][Yy]|Author")  # far quicker than the full pattern
_NOT_NAME = re.compile(
    r" ?(?:Published|Updated|Posted).*| (?:Last|On|March|April|May|June|July|August|\w+(?:uary|[mo]ber))\b.*"
)
_PERSON_URL = re.compile(r"/(?:authors?|u|users?|members?|profiles?|people|contributors?)/.|member\w*\.php")
_NOBODY = frozenset(["admin", "administrator", "unknown", "author", "佚名", "未知", "管理员", "不详"])
_LONGEST_CREDIT = 160


def credit_lines(texts: list[str], is_aside: list[bool], top: int, end: int) -> tuple[list[str], list[str]]:
    """The short blocks around the headline, up to the first long one, and around the end of the text."""

    def short(blocks: Iterable[int]) -> list[str]:
        present = [at for at in blocks if 0 <= at < len(texts) and not is_aside[at]]
        return [texts[at] for at in present if len(texts[at]) < _LONGEST_CREDIT]

    opening = takewhile(lambda at: len(texts[at].encode()) < 300, range(top + 1, min(top + 14, len(texts))))
    return short([*opening, top - 1, top - 2]), short([end, end - 1, end + 1, end + 2])


def find_author(metadata: Metadata, lines: list[str]) -> str | None:
    """From what the page declares, or a credit in `lines`. Chinese sites fill the <meta> tag with their own name."""
    lines = [line for line in lines if _MAY_CREDIT.search(line)]
    shown = [_NOT_NAME.sub("", found[found.lastindex or 0]) for line in lines if (found := _CREDITS.search(line))]
    tagged = metadata.tagged("author", "article:author", "dc.creator", "citation_author")
    tagged = [name for name in tagged if name not in metadata.title]
    names = (name.removeprefix("By ") for name in [*metadata.stated("author"), *shown, *tagged])
    return next((name for name in names if len(name) < 80 and "://" not in name and name.lower() not in _NOBODY), None)


def linked_author(outline: Outline, top: int) -> str | None:
    """The first link to a person's page under the headline, as blogs and forums have."""
    first = bisect_left(outline.links, (top,))
    links = (link for link in outline.links[first : first + 12] if link[0] < top + 12 and _PERSON_URL.search(link[1]))
    return next((name for _, _, name in links if 1 < len(name) < 40 and name.lower() not in _NOBODY), None)
