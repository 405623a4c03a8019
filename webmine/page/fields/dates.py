"""The day of publication."""

import re
from collections.abc import Iterator
from datetime import date

from webmine.page.fields.metadata import Metadata, is_thread

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"\b(?P<m>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_YEAR, _DAY = r"(?<!\d)(?P<y>(?:19|20)\d\d)", r"(?<!\d)(?P<d>\d\d?)(?:st|nd|rd|th)?"
_SPELLINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR} ?[-/.年] ?(?P<m>\d\d?) ?[-/.月] ?(?P<d>\d\d?)(?=\D|$|\d\d:)",
        rf"{_MONTH} {_DAY},? {_YEAR}\b",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}\b",
        rf"\b(?P<d>1[3-9]|[23]\d)[-/.](?P<m>\d\d?)[-/.]{_YEAR}\b",  # 03/04/2020 could be either month, so it is left
        rf"\b(?P<m>\d\d?)[-/.](?P<d>1[3-9]|[23]\d)[-/.]{_YEAR}\b",
        rf"^{_YEAR}(?P<m>\d\d)(?P<d>\d\d)",
    )
]
_HAS_YEAR = re.compile(r"(?:19|20)\d\d|二[〇○零OＯ0]")
_NUMERALS = re.compile("([〇○零OＯ0一二三四五六七八九]{4}年)([一二三四五六七八九十]+月)([一二三四五六七八九十]+日)")
_DIGITS = str.maketrans("〇○零OＯ一二三四五六七八九", "00000123456789")
_IN_URL = re.compile(r"[/_t]((?:19|20)\d\d)[-/]?([01]\d)[-/]?([0-3]\d)(?!\d)")
_PUBLISHED = re.compile(r"[发發][布表佈稿]|publish|posted|post(?:ing)? date", re.IGNORECASE)
_OTHER_DAY = re.compile(
    r"截止|有效期|今天|开始|结束|closing|closes|deadline|expir|start|today|joined|until", re.IGNORECASE
)
_UPDATED = re.compile(r"updated|modified|edited|更新|修改", re.IGNORECASE)
_TAGS = (
    "article:published_time datepublished pubdate publishdate publish_date publish-date firstpublishedtime "
    "og:published_time og:release_date dc.date.issued dcterms.issued dc.date citation_publication_date date"
).split()


def parse_date(text: str) -> str | None:
    """The first date in the text, as YYYY-MM-DD."""
    if not _HAS_YEAR.search(text):
        return None
    text = _NUMERALS.sub(lambda found: "".join(map(_in_digits, found.groups())), text)
    for found in sorted(filter(None, (spelling.search(text) for spelling in _SPELLINGS)), key=re.Match.start):
        month = found["m"].casefold()
        if day := _iso(found["y"], str(_MONTHS.index(month) + 1) if month in _MONTHS else month, found["d"]):
            return day
    return None


def _in_digits(numeral: str) -> str:
    tens, ten, rest = numeral.translate(_DIGITS).partition("十")
    return f"{tens or 1}{rest:0>2}" if ten else tens


def _iso(year: str, month: str, day: str) -> str | None:
    try:
        return date(int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


def find_published(metadata: Metadata, top: list[str], bottom: list[str], url: str | None) -> str | None:
    """`top` and `bottom` are the short blocks around the headline and the end of the text, nearest first."""
    return next(filter(None, map(parse_date, _witnesses(metadata, top, bottom, url))), None)


def _witnesses(metadata: Metadata, top: list[str], bottom: list[str], url: str | None) -> Iterator[str]:
    """Texts that may hold the date, the most trusted first."""
    yield from metadata.stated("datePublished", "datePosted", "dateCreated")
    yield from metadata.tagged(*_TAGS)
    lines = [line for line in _with_labels(top) if _HAS_YEAR.search(line)]
    bottom = list(filter(_HAS_YEAR.search, bottom))
    yield from (line[label.end() :] for line in lines + bottom if (label := _PUBLISHED.search(line)))
    lines = [line for line in lines if not _OTHER_DAY.search(line)]
    yield from (line for line in lines if not _UPDATED.search(line) and not line.endswith(("。", "；")))
    if found := _IN_URL.search(url or ""):
        yield "-".join(found.groups())
    yield from (
        (time.attr("datetime") or "")[:40]
        for time in metadata.times[:1]
        if len(metadata.times) < 3 or is_thread(metadata, url)
    )
    yield from (line for line in bottom if len(line) < 20 and not _OTHER_DAY.search(line))  # under a notice's signature
    yield from (line for line in lines if _UPDATED.search(line))


def _with_labels(lines: list[str]) -> list[str]:
    """A label in a cell of its own is joined to the value that follows it."""
    pairs = zip(["", *lines], lines, strict=False)
    return [f"{label} {line}" if len(label) < 16 else line for label, line in pairs]
