"""The numbers that tell an index page from a content page."""

import re

import numpy as np

from webmine.page.fields.metadata import Metadata
from webmine.page.models.characters import CLASSES
from webmine.page.models.layout import Array, Layout, running
from webmine.page.models.network import Floats
from webmine.page.traversal.cues import CUES
from webmine.page.traversal.marks import ROLES

INDEX_FROM = 0.35  # index pages are the rarer kind, so the model is slow to name one

_TYPES = [
    frozenset(
        ["Article", "NewsArticle", "BlogPosting", "TechArticle", "JobPosting", "DiscussionForumPosting", "QAPage"]
    ),
    frozenset(["Product", "ProductGroup", "SoftwareApplication", "Service"]),
    frozenset(["CollectionPage", "ItemList", "SearchResultsPage", "Blog", "OfferCatalog"]),
]
_LIST_URL = re.compile(
    r"[/_.-](?:collections?|categor\w+|c|cat|directory|forumdisplay|viewforum|tags?|list\w*|search|archives?|shop|browse|all|column|channel)(?:[/_.?]|$)"
    r"|[?&/]page[=/]|/(?:news|blogs?|articles|jobs|events|resources|products|reviews|topics|index_\d+\.\w+)/?(?:\?|$)"
)
_ITEM_URL = re.compile(
    r"/(?:products?|p|dp|item|docs?|t|threads?|questions|info|art)/.|content|detail|article|show|view(?!forum)"
)
_HOME_URL = re.compile(r"/(?:(?:index|default)\.\w+)?$")
_LIST_WORDS = re.compile(
    r"\b(?:archives?|all|latest|news|blog|shop|collections?|articles|browse|page \d+|results|list)\b"
    r"|列表|首页|频道|栏目|第\d+页"
)
_FILES = (".doc", ".docx", ".xls", ".xlsx", ".pdf", ".zip", ".rar")
_ROLE_ROWS = np.array([ROLES.index(role) for role in ("heading", "card", "pager", "form", "reply", "comments")])
_MONEY, _ELLIPSIS, _STOP = (CLASSES.index(name) for name in ("money", "ellipsis", "stop"))
_CUE_ROWS = np.array([CUES.index(name) for name in ("dated", "credit", "sibling", "paging", "attachment")])


def leads_elsewhere(page: Layout, chances: Array) -> bool:
    """A page with next to no links, or few beside its text, is no index, however like a list its table looks."""
    links = len(page.outline.links)
    return bool(links >= max(3, page.count / 20) and links * page.link_weight.sum() >= 2 * chances.dot(page.weight))


def page_features(page: Layout, features: Floats, chances: Array, metadata: Metadata, url: str | None) -> Floats:
    """The likely main text's average block, the page's lists, and what it declares."""
    likely = chances * page.weight
    parts = [
        np.einsum("fb,b->f", features, (likely / likely.sum()).astype(np.float32)),
        *_lists(page, chances),
        _records(page, chances),
    ]
    parts.append(np.array([*_declared(metadata), *_addressed(url), *_headed(page)]))
    return np.concatenate(parts, axis=None, dtype=np.float32)


def _lists(page: Layout, chances: Array) -> list[Array]:
    """Sums of several signs over the likely text, over all that is not chrome, and just after the headline."""
    titles = (page.link_density > 0.6) & (page.link_weight > 18)
    roles = page.roles[_ROLE_ROWS] > 1
    amounts = [page.weight, page.link_weight, page.prose, page.prose > 150, titles, titles & roles[0]]
    endings = [page.classes[_MONEY] > 0, page.last_class == _STOP, page.last_class == _ELLIPSIS]
    rows = [*amounts, *endings, page.cues.take(_CUE_ROWS, axis=0), roles, page.length > 0]
    signs = np.concatenate(rows, axis=None, dtype=np.float32).reshape(-1, page.count)
    since = page.number - ((chances > 0.8 * chances.max()).argmax() - 1 if page.headline is None else page.headline)
    free, after = ~page.is_chrome, since > 0
    scopes = np.array([chances, free, after & (since < 3), after & (since < 10), after & (since < 60)], np.float32)
    sums = np.einsum("sb,fb->sf", scopes, signs)
    listed = np.bincount(page.path, titles * free * page.link_weight)
    longest, first = listed.max(), (page.path == listed.argmax()).argmax()
    prose_first = (chances * page.prose)[:first].sum()
    best = [
        longest,
        longest / (sums[0, 2] + 50),
        since[first],
        prose_first,
        (chances * page.prose).max(),
        chances.max(),
    ]
    return [sums, sums[:, :-1] / (sums[:, -1:] + 1), sums[:, 1] / (sums[:, 0] + 1), np.array(best)]


def _records(page: Layout, chances: Array) -> Array:
    """The heaviest set of like boxes that each hold a link and a few blocks: cards, rows or teasers."""
    free = ~page.is_chrome
    priced = free & (page.classes[_MONEY] > 0)
    totals = running(free * page.weight, free * page.link_weight, chances * page.weight, priced)
    sums, size = page.in_boxes(totals), page.end - page.start
    is_record = (sums[1] > 8) & (size > 1) & (size < 30)
    counts = np.bincount(page.box_path, is_record)
    best = (np.bincount(page.box_path, is_record * np.minimum(sums[0], 200)) * (counts > 2)).argmax()
    members = is_record & (page.box_path == best)
    held = sums[:, members].sum(axis=1)
    return np.array([counts[best], counts.max(), *(held / (totals[:, -1] + 1)), *(held / (counts[best] + 1))])


def _declared(metadata: Metadata) -> list[float]:
    kind = metadata.tags.get("og:type", "").lower()
    return [
        *(kind == name for name in ("article", "website", "product")),
        *(bool(metadata.types & types) for types in _TYPES),
        any(name in metadata.tags for name in ("article:published_time", "pubdate", "publishdate", "articletitle")),
        metadata.has_next,
        len(metadata.times),
        bool(_LIST_WORDS.search(metadata.title.lower())),
    ]


def _addressed(url: str | None) -> list[float]:
    if not url:
        return [-1] * 7
    address = "/" + "".join(url[:500].lower().split("/", 3)[3:])
    path = address.partition("?")[0]
    last = path.rstrip("/").rpartition("/")[2]
    digits = max(map(len, re.findall(r"\d+", path)), default=0)
    signs = _LIST_URL.search(address), _ITEM_URL.search(address), _HOME_URL.match(path)
    return [*map(bool, signs), path.rstrip("/").count("/"), len(last), last.count("-"), digits]


def _headed(page: Layout) -> list[float]:
    start = page.headline or 0
    images = [block - start for block, _, _ in page.outline.images if start < block < start + 80]
    files = sum(href.endswith(_FILES) for _, href, _ in page.outline.links)
    return [-1 if page.headline is None else page.weight[start], len(images), bool(images) and images[0] < 4, files]
