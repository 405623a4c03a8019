"""Elements that are one value though they hold several texts: a price, a date, a title with a tag, a sentence."""

import re

from webmine.extraction.discovery.tree import INLINE, TEXT, Node, size_of
from webmine.extraction.discovery.wording import flavour
from webmine.extraction.shown import HEADINGS

_FIGURE = re.compile(
    r"[$€£¥￥]? ?\d[\d,]* ?(?:\. ?\d+)? ?[万亿千kK]?(?:[元分%€人]|元? ?/ ?[^\W\d]{1,5})?起?"
    r"|\d\d? \d{4}[-/.年] ?\d\d?月?|\d{4}[-/.年] ?\d\d?月? \d\d?日?"
    r"|\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?日?|(?:\d\d? ?[A-Z][a-z]{2,8}|[A-Z][a-z]{2,8} ?\d\d?)(?:,? ?\d{4})?"
    r"|\d\d? ?\d{4}[-/.]\d\d|\d{4}[-/.]\d\d ?\d\d|\d{4} ?\d\d[-/.]\d\d|\d\d[-/.]\d\d ?\d{4}"
)
_FIGURES = ("date", "money", "number")


def read_as_one(nodes: list[Node]) -> bool:
    """Whether these elements, one from each record, are each one value though they hold several texts."""
    nodes = nodes[:40]
    tests = _is_figure, _is_quantity, _is_title, _is_sentence
    return any(sum(map(test, nodes)) >= 0.7 * len(nodes) for test in tests)


def _is_sentence(node: Node) -> bool:
    """A paragraph that is mostly its own words, whatever it sets apart among them."""
    own = sum(child.size for child in node.children if child.tag == TEXT)
    is_running = node.tag == "p" and all(child.tag in INLINE for child in node.children)
    return is_running and own >= max(40, 0.6 * node.size) and node.text.endswith((".", "。", ":", "："))


def _is_figure(node: Node) -> bool:
    """A price or a date set in several sizes of type."""
    if node.size > 32 or node.tag == "tr":
        return False
    parts = [each.text for each in node.walk() if each.raw]
    if len(parts) == 2 and re.fullmatch(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?", parts[1]):
        return flavour(parts[0]) == "date"
    return not all(map(str.isdigit, parts)) and bool(_FIGURE.fullmatch(node.text))


def _is_quantity(node: Node) -> bool:
    """`<b>14</b> comments`, or `[<a>社会</a>]`."""
    parts = [child for child in node.children if child.leaves]
    inner = [part for part in parts if part.tag != TEXT]
    if node.size > 36 or node.leaves > 3 or len(inner) != 1 or inner[0].leaves > 1 or inner[0].tag not in INLINE:
        return False
    around = "".join(part.text for part in parts if part.tag == TEXT)
    if not around or re.search(r"\d", around) or any(child.tag == "br" for child in node.children):
        return False
    return around in ("[]", "()", "【】", "（）") or (flavour(inner[0].text) == "number" and size_of(around) <= 18)


def _is_title(node: Node) -> bool:
    """A link or heading with its own words, some of them set apart: `<a><span>[通知]</span>放假安排</a>`."""
    if node.tag in ("cite", "time"):
        return True
    if (node.tag != "a" and node.tag not in HEADINGS) or node.size > 150 or node.leaves > 5:
        return False
    inner = [each for each in node.walk() if each is not node]
    if any(
        each.tag not in INLINE or each.tag == "a" or (each.raw and flavour(each.text) in _FIGURES) for each in inner
    ):
        return False
    return sum(child.size for child in node.children if child.tag == TEXT) >= 0.5 * node.size
