"""An archived page as HTML that looks as it did, and can do nothing.

Three things each keep it harmless: what is left out here, the policy that it is served with, and its frame's sandbox.
"""

import re
from collections.abc import Iterator
from html import escape

from lxml import etree

from webmine.archive.rewriting import Relink, rewrite_page
from webmine.page import Page

NUMBER = "data-wm"  # an element's place in the page's preorder, by which the browser and the server both know it
STYLES = "/static/css/frame.css"
_DOCTYPE = re.compile(rb"<!doctype[ -;=?-~\s]{1,200}>", re.IGNORECASE)
_LEFT_OUT = frozenset(
    "script noscript template base meta applet embed param frame noembed noframes track set animate".split()
)
_RENAMED = {"xmp": "pre", "plaintext": "pre", "frameset": "body", "object": "span"}
_VOID = frozenset("area basefont bgsound br col hr img input keygen link source wbr".split())
_ACTIVE = re.compile(
    r"on|data-wm|(?:srcdoc|ping|target|action|formaction|autofocus|autoplay|contenteditable|manifest|disabled|inert"
    r"|attributionsrc|xlink_href)$",
    re.IGNORECASE,
)
_LAZY = ("data-src", "data-original", "data-lazy-src")


def inert_html(page: Page, source: bytes, relink: Relink) -> str:
    """Changes the page's tree. The source's doctype decides how browsers lay it out."""
    numbers = {element: number for number, element in enumerate(page.root.iter("*"))}
    rewrite_page(page, relink)
    doctype = _DOCTYPE.search(source, 0, 2048)
    ours = f'<link rel="stylesheet" href="{STYLES}" id="webmine-marks">'
    return "".join([doctype[0].decode() if doctype else "", *_markup(page.root, numbers, ours)])


def _markup(root: etree._Element, numbers: dict[etree._Element, int], ours: str) -> Iterator[str]:
    """Every < in a text or a value is escaped, so the browser finds no tag but ours, however it nests them."""
    walk = etree.iterwalk(root, events=("start", "end"), tag="*")
    for event, element in walk:
        tag = str(element.tag).lower()
        name = _RENAMED.get(tag, tag)
        is_kept = tag not in _LEFT_OUT and (tag != "link" or "stylesheet" in element.get("rel", "").lower().split())
        if event == "end":
            yield f"</{name}>" if is_kept and name not in _VOID else ""
            yield escape(element.tail or "", quote=False)
        elif is_kept:
            yield f'<{name} {NUMBER}="{numbers[element]}"{_attributes(tag, element)}>{_text(tag, element)}'
            yield ours if tag == "head" else ""
        else:
            walk.skip_subtree()


def _text(tag: str, element: etree._Element) -> str:
    text = element.text or ""
    return re.sub("<!--|-->", "", text).replace("<", r"\3c ") if tag == "style" else escape(text, quote=False)


def _attributes(tag: str, element: etree._Element) -> str:
    kept = {name.lower(): value for name, value in element.items() if not _ACTIVE.match(name)}
    if tag == "link":
        kept["rel"] = "alternate stylesheet" if "alternate" in kept["rel"].lower() else "stylesheet"
    elif tag == "iframe":
        kept.pop("src", None)
    elif tag in ("a", "area") and "href" in kept:
        kept["data-wm-link"], kept["href"] = kept["href"], "#"  # so that no click can leave the page
    elif tag in ("img", "image") and (lazy := next(filter(None, map(kept.get, _LAZY)), None)):
        kept["src"] = lazy  # as the page's script would have done
    elif tag == "use" and element.get("xlink_href", "").startswith("#"):
        kept["href"] = element.get("xlink_href", "")
    return "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
