"""What an element's tag, class, id and role say about it, as bits."""

import re
from functools import reduce
from itertools import groupby
from operator import or_
from string import digits

from turbohtml import Element

from webmine.memo import Memo

# Each role's tags, then the words that suggest it. A word ending in * also matches as the start of a longer one.
_ROLES = {
    "nav": ("nav menu", "nav* menu* topnav subnav mainnav submenu topbar toolbar* dropdown daohang megamenu skip"),
    "header": ("header", "header* masthead top banner hero logo*"),
    "footer": ("footer", "foot* bottom copyright* contentinfo colophon legal disclaimer* banquan ft beian"),
    "aside": ("aside", "side* aside rail complementary widget* secondary sphinxsidebar*"),
    "crumbs": ("", "breadcrumb* crumb* bread* weizhi dqwz curpos mianbao*"),
    "pager": ("", "pagination pager paging pagenav* pages pagebar fenye prev* next pagelist"),
    "related": ("", "relat* recommend* more popular trending hot* latest recent similar rank* tuijian xg* teaser*"),
    "comments": ("", "comment* disqus respond discussion* pinglun cmt* review*"),
    "reply": ("", "reply replies answer* message* thread* topic* question* postbit postmessage forum* cooked"),
    "share": ("", "shar* social* follow* print* tool* action* like* vote* bdshare* bshare* fenxiang qrcode ewm"),
    "promo": ("", "ad ads adv* sponsor* promo* newsletter* subscri* signup cta donat* gg outbrain taboola paywall"),
    "popup": ("dialog noscript", "modal* popup* dialog overlay cookie* consent* gdpr tooltip* login* drawer cart"),
    "form": ("form fieldset button label", "search* filter* facet* sort* btn button* form"),
    "byline": ("address", "author* byline* meta* date* time* info source bio user* profile signature editor laiyuan"),
    "tags": ("", "tag tags categor* keyword* label* badge*"),
    "caption": ("figure figcaption", "caption* credit* gallery photo* image* img pic* video* media slide* carousel*"),
    "main": ("main", "main* primary content* cont con container"),
    "article": ("article", "article* artical* post entry story* blog* news* detail* hentry"),
    "body": ("", "body* text* txt prose rich* markdown* wysiwyg articlebody artibody zoom trs vsb zw zhengwen desc*"),
    "card": ("", "card* item* tile* grid* list* result* excerpt* summary feed* product* collection*"),
    "title": ("caption legend summary", "title* tit headline* heading* head hd subject bt biaoti name"),
    "toc": ("", "toc* contents tableofcontents"),
    "hidden": ("", "hidden hide sr visually* invisible"),
    "h1": ("h1", ""),
    "heading": ("h1 h2 h3 h4 h5 h6", ""),
    "paragraph": ("p", ""),
    "item": ("li dt dd", ""),
    "cell": ("td th", ""),
    "code": ("pre xmp listing plaintext", "code* highlight*"),
    "quote": ("blockquote", "quote*"),
}
ROLES = tuple(_ROLES)  # at most 32
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NAMING = frozenset(["class", "id", "role", "itemprop"])
_LONGEST_NAME = 300
# WordPress lists a post's tags and categories among its classes, and themes name what a wrapper has beside it.
_NOT_ABOUT_ITSELF = re.compile(r"(?:tag|category|has|no|with|without|author)-(?!bio|box|info|name|list)")


def bits(*roles: str) -> int:
    return sum(1 << ROLES.index(role) for role in roles)


def _table(column: int) -> dict[str, int]:
    table: dict[str, int] = {}
    for role, row in _ROLES.items():
        for key in row[column].split():
            table[key] = table.get(key, 0) | bits(role)
    return table


TAG_MARKS, _WORD_MARKS = _table(0), _table(1)
_STEMS = {
    start: list(stems) for start, stems in groupby(sorted(w[:-1] for w in _WORD_MARKS if w[-1] == "*"), lambda w: w[:2])
}
HIDDEN, HEADING, H1, TITLE = bits("hidden"), bits("heading"), bits("h1"), bits("title")
CHROME = bits("nav", "footer", "aside", "crumbs", "pager", "related", "share", "promo", "popup")  # never the matter


@Memo
def _name_marks(names: str) -> int:
    """The marks of a class, id or role attribute."""
    return reduce(or_, [_token_marks[token.rstrip(digits)] for token in names.split()], 0)


@Memo
def _token_marks(token: str) -> int:
    return 0 if _NOT_ABOUT_ITSELF.match(token) else reduce(or_, map(_word_marks.__getitem__, _WORDS.findall(token)), 0)


@Memo
def _word_marks(word: str) -> int:
    word = word.lower()
    marks = _WORD_MARKS.get(word, 0)
    for stem in _STEMS.get(word[:2], ()):
        if word.startswith(stem):
            marks |= _WORD_MARKS[stem + "*"]
    return marks


def element_marks(element: Element, tag: str) -> int:
    marks = TAG_MARKS.get(tag, 0)
    for name in element.attrs:
        if name in _NAMING:
            marks |= _name_marks[(element.attr(name) or "")[:_LONGEST_NAME]]
        elif name == "hidden" or (name == "style" and hides(element.attr(name) or "")):
            marks |= HIDDEN
    return marks


def hides(style: str) -> bool:
    return "display:none" in style.replace(" ", "").lower()
