"""The titles that a page declares in <title>, <meta> and JSON-LD, and the headline inside each."""

import re
from typing import NamedTuple

from webmine.page.fields.metadata import Metadata
from webmine.page.fields.stoplist import built_in, squeezed
from webmine.page.fields.titleparts import SEPARATOR

_INSTITUTION = re.compile(
    r"(?:[网網报報院局厅部处办委]|[网網]站|政府|大[学學]|学校|中学|公司|集团|中心|委员会|协会|平台|系统|[频頻]道)$"
)


class Claim(NamedTuple):
    whole: str
    core: str  # without the names of the site and the channel
    whole_key: str
    core_key: str
    trust: float


class Declared:
    def __init__(self, metadata: Metadata, url: str | None, logos: list[str]) -> None:
        self._names = set(map(squeezed, metadata.tagged("og:site_name", "application-name", "sitename") + logos))
        self._host = squeezed(url.split("/")[2].removeprefix("www.")) if url and url.count("/") > 1 else ""
        self.openings: set[str] = set()  # a block that starts otherwise repeats no declared title
        stated = metadata.tagged("articletitle", "og:title", "twitter:title") + metadata.stated("headline", "title")[:1]
        self.claims = [self._claim(title) for title in dict.fromkeys([*stated, metadata.title]) if title]

    def _claim(self, title: str) -> Claim:
        """The core is the longest part, with a bias to the first: it is seldom the site, a channel or a keyword."""
        parts = [part for part in SEPARATOR.split(title)[::2] if part] or [title]
        self.openings.update(part[:3].lower() for part in parts)
        own = [part for part in parts if not self._names_site(squeezed(part))]
        core = max(own, key=lambda part: _promise(part) * (1.8 if part == own[0] else 1), default=title)
        trust = 2.5 if own[:1] == parts[:1] else 1.9  # after the site's name may come a mere slogan
        if not own or _is_institution(core) or core in built_in():
            trust = 0.4
        return Claim(title, core, squeezed(title), squeezed(core), trust)

    def _names_site(self, key: str) -> bool:
        return key in self._names or (len(key) > 2 and self._host.startswith(key) and len(self._host) - len(key) < 6)

    def agreement(self, text: str, is_heading: bool) -> float:
        """Up to 1: how much of a declared title the text is."""
        key = squeezed(text)
        if len(key) < 2 or self._names_site(key):
            return -1.0
        return max((_agreement(key, claim, is_heading) for claim in self.claims), default=0.0)

    def spelling(self, text: str) -> str:
        """The declared title where it has the same words, being free of icons, soft hyphens and the site's name."""
        key = squeezed(text)
        for claim in self.claims:
            if key == claim.core_key or (key == claim.whole_key and self._names_site(key.replace(claim.core_key, ""))):
                return claim.core
            if key == claim.whole_key:
                return claim.whole
        return text.strip(" ¶\u200b\ufeff")


def _agreement(key: str, claim: Claim, is_heading: bool) -> float:
    if key in claim.whole_key:
        share = min(1.0, len(key) / max(len(claim.core_key), 1))
        if key in claim.core_key or claim.core_key in key:
            return share if claim.trust > 1 or is_heading else 0.1
        return 0.4 * share if is_heading and claim.whole_key.startswith(key) else 0.0
    return 0.7 * len(claim.core_key) / len(key) if is_heading and claim.core_key in key else 0.0


def _is_institution(part: str) -> bool:
    return len(part) <= 18 and bool(_INSTITUTION.search(part))


def _promise(part: str) -> float:
    is_keywords = part.count(",") > 3 and ", " not in part
    return len(part.encode()) * (0.1 if is_keywords else 0.3 if _is_institution(part) else 1)
