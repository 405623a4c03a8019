"""Candidate ways to cut a value out of a longer text."""

import re
from collections.abc import Callable, Iterator
from typing import TypedDict

from webmine.extraction.labels import HAN
from webmine.extraction.learning.locating.spots import label_ending


class Options(TypedDict, total=False):
    """Some of a selector's."""

    xpath: str
    label: str
    column: str
    all: bool
    after: str | None
    before: str | None
    split: str
    part: int | None
    regex: str
    absolute: bool


Cut = tuple[Options, float]
"""With their cost."""
IsFixed = Callable[[str], bool]
"""Whether a text is the layout's own, and so on other pages too."""

_PASSAGE = 200  # characters
_NUMBER = r"\d+(?:[.,]\d+)*"
_DAY = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?"
_KINDS = (
    _NUMBER,
    _DAY,
    _DAY + r"\s*\d\d?:\d\d(?::\d\d)?",
    r"[A-Z][a-z]+\.? \d\d?\w*,? \d{4}",
    r"\d\d? [A-Z][a-z]+,? \d{4}",
    rf"[$£€¥￥] ?{_NUMBER}",
    r"[\w.+-]{1,64}@[\w.-]+\w",
)
_SEPARATORS = (*"|｜·•", " / ", "/", " - ", " – ", " — ", *"_->»;；,，、\n ")
_TOKEN = re.compile(rf"[{HAN}]+[:：]?|[^\W\d{HAN}]+:?|\S")


def cuts(text: str, start: int, end: int, is_fixed: IsFixed) -> Iterator[Cut]:
    """Some do not give the value. The caller tries each."""
    before, value, after = text[:start], text[start:end], text[end:]
    if not before and not after:
        yield {}, 0
        yield from ((Options(regex=kind), 3) for kind in _KINDS[1:] if re.fullmatch(kind, value))
        return
    if len(value) > _PASSAGE:
        yield from _around_passage(before, after, is_fixed)
        yield last_resort(text, start, end)
        return
    for left, left_cost in _lefts(before, is_fixed):
        for right, right_cost in _rights(after, is_fixed):
            yield left | right, 0.5 + left_cost + right_cost
        if after and len(value) <= 40:
            yield from ((left | {"regex": regex}, left_cost + cost) for regex, cost in _patterns(value))
    yield from _parts(before, after)
    if len(value) > 60:
        yield last_resort(text, start, end)
    if len(value) <= 40:
        yield from ((Options(regex=regex), cost + 0.3) for regex, cost in _patterns(value))
        yield from _before_unit(value, after, is_fixed)


def last_resort(text: str, start: int, end: int) -> Cut:
    """The value is between whatever words stand around it here."""
    return {"after": text[:start].strip()[-20:] or None, "before": text[end:].strip()[:20] or None}, 6


def _around_passage(before: str, after: str, is_fixed: IsFixed) -> Iterator[Cut]:
    """A word or a mark may come up anywhere in another page's passage, so only labels and phrases bound one."""
    lefts = [(cut, cost) for cut, cost in _lefts(before, is_fixed) if _is_safe(cut.get("after"))]
    rights = [(cut, cost) for cut, cost in _rights(after, is_fixed) if _is_safe(cut.get("before"))]
    if tail := re.search(r"[^\d\n]{2,}\s*$", before[-24:]):
        lefts.append(({"after": tail[0].lstrip()}, 0.2 if is_fixed(tail[0].strip()) else 3))
    if head := re.match(r"\s*[^\d\n]{2,}", after[:24]):
        rights.append(({"before": head[0].rstrip()}, 0.5 if is_fixed(head[0].strip()) else 3))
    return ((left | right, 0.5 + left_cost + right_cost) for left, left_cost in lefts for right, right_cost in rights)


def _is_safe(mark: str | None) -> bool:
    return not mark or mark == "\n" or mark.endswith((":", "：", "】", '"', "'"))


def _lefts(before: str, is_fixed: IsFixed) -> Iterator[Cut]:
    if not before.strip():
        yield {}, 0
        return
    tail = before.rstrip()[-60:]
    if (label := label_ending(tail)) and is_fixed(label):
        yield {"after": tail[tail.rindex(label) :]}, 0
    # `地点：合肥经验：` does not mark where a label starts.
    if glued := re.search(rf"[:：\d]([{HAN}]{{3,}}[:：])$", tail):
        yield from ((Options(after=glued[1][-size:]), size / 10 - 0.6) for size in (3, 5) if size < len(glued[1]))
    if (last := tail.split()[-1]) and is_fixed(last) and not re.search(r"\d", last):
        yield {"after": last}, 0.4
    if key := re.search(r"""["']?\w+["']?\s*[:=]\s*["']$""", tail):
        yield {"after": key[0]}, 0.2
    if not tail[-1].isalnum():
        yield {"after": tail[-1]}, 1
    if before[-1].isspace():
        yield {"after": before[-1]}, 2


def _rights(after: str, is_fixed: IsFixed) -> Iterator[Cut]:
    token = _TOKEN.search(after)
    if not token:
        yield {}, 0
        return
    if after[0].isspace():
        yield {"before": after[0]}, 0.3 if after[0] == "\n" else 2
    if not token[0][0].isalnum():
        yield {"before": after[: token.end()]}, 0.6
    elif not token[0].isdigit() and is_fixed(token[0]):
        yield {"before": after[: token.end()] if token[0].isascii() else token[0]}, 0.5
    if len(after) <= 40 and after.strip() != token[0] and is_fixed(after) and not re.search(r"\d", after):
        yield {"before": after}, 0.55


def _parts(before: str, after: str) -> Iterator[Cut]:
    for separator in _SEPARATORS:
        yield from _part(before.split(separator), after.split(separator), separator)
    if not before and (mark := _TOKEN.search(after)) and not mark[0][0].isalnum():
        yield {"regex": f"^(.+){escaped(mark[0])}"}, 2


def _part(left: list[str], right: list[str], separator: str) -> Iterator[Cut]:
    """The value must be a whole piece, or all of the first piece but its label."""
    label = left[-1].rstrip()
    if len(left) + len(right) == 2 or right[0].strip() or (label and (len(left) > 1 or label[-1] not in ":：")):
        return
    options: Options = {"after": label[-20:], "split": separator} if label else {"split": separator}
    cost = 2.5 if separator in " -" else 0.9 if separator in "|｜·•" else 1.3
    yield options | {"part": len(left)}, cost + 0.1 * len(left)
    yield options | {"part": -len(right)}, cost + 0.1 * len(right) + 0.1


def _before_unit(value: str, after: str, is_fixed: IsFixed) -> Iterator[Cut]:
    if (unit := _TOKEN.search(after)) and unit[0].isalpha() and is_fixed(unit[0]):
        word = unit[0].removesuffix("s") if unit[0].isascii() else unit[0][:2]
        for words in dict.fromkeys((word, *re.findall(r"^ ([a-z]+ [a-z]+)", after))):
            yield from ((Options(regex=rf"({regex})\s*{words}"), cost - 0.3) for regex, cost in _patterns(value))


def _patterns(value: str) -> Iterator[tuple[str, float]]:
    """Regular expressions for values of the same form."""
    yield from ((kind, 1.0) for kind in _KINDS if re.fullmatch(kind, value))
    if re.search(r"\d", value):
        yield _form(value), 1.8


def _form(value: str) -> str:
    """A pattern in which numbers and words vary, and units and punctuation do not."""

    def general(match: re.Match[str]) -> str:
        if match["number"]:
            return r"\d+" if match["number"].isdigit() and re.search(r"\d[-/:]\d+[-/:]", value) else _NUMBER
        if match["word"]:
            return "[A-Za-z]+"
        return r"\s*" if match[0].isspace() else escaped(match[0])

    return re.sub(rf"(?P<number>{_NUMBER})|(?P<word>[A-Za-z]+)|\s+|.", general, value)


def escaped(text: str) -> str:
    return re.sub(r"[][\\.^$*+?{}()|]", r"\\\g<0>", text)
