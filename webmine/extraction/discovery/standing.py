"""Where on its page a node stands: in the content, or in a menu, a sidebar or a hidden panel."""

import re
from functools import lru_cache

from webmine.extraction.discovery.tree import Node

_TAGS = {"nav": 0.1, "footer": 0.1, "header": 0.3, "aside": 0.3, "main": 1.3}
_ROLES = {"navigation": "nav", "menu": "nav", "contentinfo": "footer", "banner": "header", "complementary": "aside"}
_NAMES = {
    r"\w*nav(?:bar|igation|header|s)?|\w*menus?|\w*footer|foot|dropdown|breadcrumbs?|pagination|pager|daohang"
    "|cookies?|consent": 0.2,
    r"side ?bar|a?side|related|recommend\w*|popular|trending|friend\w*|links|filters?|facets?|toc": 0.4,
    "hot|widget|banner|slider?|carousel|swiper|modal|popup|header|ads?|tuijian|comments|faqs?|accordion|seo": 0.6,
}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def standing(node: Node, hidden: float = 0.3) -> float:
    """Low within navigation, sidebars and hidden panels. A wrapper of nearly all the page says nothing by its name."""
    lineage = list(node.lineage())
    factors = [_factor(each, hidden) for each in lineage if each.size < 0.8 * lineage[-1].size]
    return min(factors, default=1) * max([1, *factors])


def _factor(node: Node, hidden: float) -> float:
    get = node.element.get
    tag = _ROLES.get(get("role", ""), node.tag)
    if tag in _TAGS:
        return _TAGS[tag]
    if get("hidden") is not None or _HIDDEN.search(get("style", "")):
        return hidden
    return _by_name(" ".join([get("id", ""), *node.classes]))


@lru_cache(maxsize=4096)
def _by_name(names: str) -> float:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", names).lower()
    if re.search(r"\b(?:with|has|no|content|main) (?:\w+ )?side", words):
        return 1
    return next((factor for pattern, factor in _NAMES.items() if re.search(rf"\b(?:{pattern})\b", words)), 1)
