"""Where pages and style sheets hold addresses: what a crawl follows, and what a mirror rewrites."""

import re

from webmine.tickets import EMBED, FRAME, LINK

# For each element, its attributes that hold an address.
URL_ATTRIBUTES: dict[str, dict[str, str]] = {
    **{tag: {"href": LINK} for tag in ("a", "area")},
    **{tag: {"cite": LINK} for tag in ("blockquote", "del", "ins", "q")},
    **{tag: {"background": EMBED} for tag in ("body", "table", "td", "th", "tr")},
    **{tag: {"src": EMBED} for tag in ("audio", "bgsound", "embed", "input", "script", "source", "track")},
    **{tag: {"src": FRAME, "longdesc": LINK} for tag in ("frame", "iframe")},
    **{tag: {"href": EMBED} for tag in ("image", "use")},
    "img": {"longdesc": LINK} | dict.fromkeys(("src", "lowsrc", "data-src", "data-original", "data-lazy-src"), EMBED),
    "video": {"src": EMBED, "poster": EMBED},
    "object": {"data": EMBED},
    "applet": {"archive": EMBED, "code": EMBED},
    "html": {"manifest": EMBED},
}
SRCSET_ATTRIBUTES = ("srcset", "data-srcset", "imagesrcset")
SRCSET_URL = re.compile(r"([^\s,](?:\S*[^\s,])?)(?:,+|[^,]*)")
CSS_URL = re.compile(
    r"""/\*.*?(?:\*/|\Z)|(?:url\(\s*|@import\s*(?=["']))(?:"([^"\n]*)"|'([^'\n]*)'|([^\s()"']+))""",
    re.IGNORECASE | re.DOTALL,
)
REFRESH_URL = re.compile(r"""^\s*+(\d{0,9})[\d.]*+\s*+[;,]\s*+(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
