"""Finding a value by the label beside it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from lxml import etree

from webmine.extraction.shown import BLOCKS, BREAK, UNSEEN, Element, Node, clean, holder, raw, shown
from webmine.extraction.xpaths import compiled, literal

Text: TypeAlias = etree._ElementUnicodeResult

# Patterns with this range take milliseconds to compile, so they are left to their first use.
HAN = "\u3400-\u9fff"
_HAN_LABEL = rf"(?:[{HAN}]{{2,7}}|[{HAN}](?:\s{{1,8}}[{HAN}]){{1,3}})\s?[:：]"
_NEXT_LABEL = rf"(?:^|[\s|｜;；【]){_HAN_LABEL}"
_STARTS_WITH_LABEL = rf"{_HAN_LABEL}|[^\W\d][^:：\n]{{0,30}}[:：](?:$|\n)"
_MARKS = " :：|｜\n"
_REACH = 200  # siblings that one value can span


def bare(label: str) -> str:
    """A label without the spaces, colon and letter case that vary from page to page."""
    return "".join(label.split()).rstrip(":：").casefold()


def labelled(label: str, area: Element) -> Iterator[tuple[Node, str]]:
    """Each place where the label stands in the area, with its value. An empty value stays empty."""
    for node in texts_with(label, area):
        parent = holder(node)
        if parent is not None and parent.tag not in UNSEEN and (match := _pattern(label).search(node)):
            yield _value(node, node[match.end() :], area)


def texts_with(label: str, area: Element) -> Iterator[Text]:
    """The text nodes that hold the start of a label. The first is nearly always the one, so it is sought alone."""
    search = _search(label)
    if first := compiled(f"{search}[1]")(area):
        yield from first
        yield from compiled(search)(area)[1:]


@lru_cache(maxsize=1024)
def _search(label: str) -> str:
    word = label.split()[0]
    clue = word[0] if HAN[0] <= word[0] <= HAN[-1] else word.rstrip(":：")
    return f"descendant::text()[contains(., {literal(clue)})]"


@lru_cache(maxsize=1024)
def _pattern(label: str) -> re.Pattern[str]:
    """The label as a whole text, or else with its colon at the start of a text or after a separator."""
    letters = r"\s*".join(map(re.escape, "".join(label.split()).rstrip(":：")))
    start = r"(?:^\s*|(?<=[\s|｜;；,，(（【\[])(?<![A-Za-z] ))"
    return re.compile(rf"^\s*{letters}\s*$|{start}{letters}\s*(?:】[:：]?|[:：])", re.IGNORECASE)


def _value(node: Text, rest: str, area: Element) -> tuple[Node, str]:
    """Read on from the label, climbing out of the elements that hold nothing more."""
    owner: Element | None = node.getparent()
    assert owner is not None
    parent, after = (owner.getparent(), owner) if node.is_tail else (owner, None)
    while parent is not None:
        siblings = iter(parent) if after is None else after.itersiblings()
        if found := _first_value(node, rest, islice(siblings, _REACH), None if node.is_tail else after):
            return found
        if parent is area or parent.tag in ("body", "li") or (parent.tag == "tr" and len(parent) > 1):
            break
        rest, after, parent = parent.tail or "", parent, parent.getparent()
    return node, ""


def _first_value(node: Node, rest: str, siblings: Iterable[Element], label: Element | None) -> tuple[Node, str] | None:
    """The rest of the label's line or else the next cell or line. None if nothing at all follows."""
    parts, fresh_line = [rest], label is not None and label.tag in BLOCKS
    started = bool(clean(rest).strip(_MARKS))
    for sibling in siblings:
        text = shown(sibling) if isinstance(sibling.tag, str) and sibling.tag not in UNSEEN else ""
        if _is_label(sibling, text, label if started else None) or (started and sibling.tag in BLOCKS):
            return node, _trimmed(parts, fresh_line)
        if sibling.tag in BLOCKS and (text or sibling.tag in ("td", "dd")):
            return sibling, text
        node = sibling if text and not started else node
        fresh_line = fresh_line or sibling.tag == "br"
        parts += [raw(sibling) if text else "", sibling.tail or ""]
        started = started or bool(clean(text + parts[-1]).strip(_MARKS))
    return (node, _trimmed(parts, fresh_line)) if started else None


def _is_label(element: Element, text: str, like: Element | None) -> bool:
    if element.tag in ("th", "dt") or (len(text) < 80 and re.match(_STARTS_WITH_LABEL, text)):
        return True
    return like is not None and element.tag == like.tag and element.get("class") == like.get("class")


def _trimmed(parts: list[str], fresh_line: bool) -> str:
    text = clean("".join(parts).strip(BREAK)).strip(_MARKS)
    if fresh_line and re.match(r"[^\W\d][\w ]{0,24}: ", text):
        return ""
    return re.split(_NEXT_LABEL, text, maxsplit=1)[0].strip(_MARKS)
