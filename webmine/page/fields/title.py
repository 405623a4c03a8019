"""The headline: where the page's visible headings and its declared titles agree."""

import re

from webmine.page.fields.declared import Declared
from webmine.page.fields.metadata import Metadata
from webmine.page.fields.stoplist import built_in
from webmine.page.fields.titleparts import WIDE
from webmine.page.traversal.cues import cue
from webmine.page.traversal.marks import CHROME, H1, HEADING, TITLE, bits
from webmine.page.traversal.outline import Outline

_LINE_BETWEEN_WIDE = f"(?<=[{WIDE}])\n(?=[{WIDE}])"  # slow to compile, and seldom needed
_ELSEWHERE = CHROME & ~bits("share", "promo") | bits("hidden", "toc")
_RUNNING = bits("paragraph", "item", "code")
_LOGO = re.compile("logo|site-?(?:name|title)|brand", re.IGNORECASE)
_HOME = re.compile(r"(?:https?://[^/]+)?[./]*(?:(?:index|default)\.\w+)?")
_LONGEST = 250
_MOST_CANDIDATES = 80


def _logos(outline: Outline) -> list[str]:
    """A heading near the top that links to the home page is the site's name."""
    headings = (link for link in outline.links[:8] if outline.marks[outline.boxes[link[0]]] & HEADING)
    return [text for _, href, text in headings if _HOME.fullmatch(href)]


class Headline:
    """`block` is where the page shows its headline, if it does."""

    def __init__(self, outline: Outline, metadata: Metadata, url: str | None) -> None:
        self._outline, self._whole_title = outline, metadata.title
        self._declared = Declared(metadata, url, _logos(outline))
        shown = sorted(self._candidates(), key=lambda pair: -pair[0])[:2]
        self.block = shown[0][1] if shown and shown[0][0] > 0.9 else None
        self._scored: list[tuple[float, str, int | None]] = [
            *((score, self._declared.spelling(self.text_of(block)), block) for score, block in shown),
            *((claim.trust, claim.core, None) for claim in self._declared.claims),
        ]

    def titles(self, first_kept: int | None) -> tuple[list[str], int | None]:
        """The best titles, then the whole <title>; and the block that shows the best one."""
        scored = self._scored + ([] if first_kept is None else self._lead(first_kept))
        ranked = sorted((row for row in scored if row[0] > 0 and row[1] not in built_in()), key=lambda row: -row[0])
        if not ranked:
            return [], None
        titles = list(dict.fromkeys(title for _, title, _ in ranked))[:4]
        return titles + [self._whole_title] * (self._whole_title not in ("", titles[-1])), ranked[0][2]

    def lines_of(self, block: int) -> range:
        """A heading may be broken over lines."""
        outline, box = self._outline, self._outline.boxes[block]
        lines = range(block, outline.ends[box])
        is_broken = len(lines) in (2, 3) and outline.marks[box] & (HEADING | TITLE) and outline.starts[box] == block
        if is_broken and all(outline.boxes[line] == box and len(outline.texts[line]) < 100 for line in lines):
            return range(block, next((line for line in lines[1:] if cue(outline.texts[line])), lines.stop))
        return lines[:1]

    def text_of(self, block: int) -> str:
        text = "\n".join([self._outline.texts[line] for line in self.lines_of(block)])
        return " ".join(re.sub(_LINE_BETWEEN_WIDE, "", text).split()) if "\n" in text else text

    def _candidates(self) -> list[tuple[float, int]]:
        outline, openings, scored, headings = self._outline, self._declared.openings, list[tuple[float, int]](), 0
        for block, (text, box) in enumerate(zip(outline.texts, outline.boxes, strict=True)):
            marks = outline.marks[box]
            prominent = marks & H1 or (marks & (HEADING | TITLE) and (headings := headings + 1) < 12)
            if (prominent or text[:3].lower() in openings) and len(text) <= _LONGEST:
                scored.append((self._score(block), block))
                if scored[-1][0] > 5.6 or len(scored) > _MOST_CANDIDATES:  # an <h1> in full agreement is unbeatable
                    break
        return scored

    def _score(self, block: int) -> float:
        outline = self._outline
        near, element = outline.marks_near(block, 2), outline.elements[outline.boxes[block]]
        if near & H1 and _LOGO.search(f"{element.attr('class')} {element.attr('id')}"):
            return 0.1
        look = 2.7 if near & H1 else 1.0 if near & HEADING else 0.5 if near & TITLE or outline.bold[block] else 0.0
        agreement = self._declared.agreement(self.text_of(block), bool(near & HEADING))
        if agreement <= 0 and len(outline.texts[block].encode()) < 20 and cue(outline.texts[block]):
            return 0.1  # "Related" or "Comments"
        elsewhere = bool(outline.marks_near(block, 12) & _ELSEWHERE)
        return look + 3 * agreement - 0.6 * outline.link_density(block) - 0.6 * elsewhere

    def _lead(self, first_kept: int) -> list[tuple[float, str, int | None]]:
        """The line that opens the main text or stands just above it, for pages whose <title> is no help."""
        lines = [(self._lead_score(block), block) for block in range(max(0, first_kept - 5), first_kept + 1)]
        score, block = max(lines, key=lambda line: line[0])
        return [(score, self.text_of(block), block if score > 1 else None)]  # a mere guess stays in the text too

    def _lead_score(self, block: int) -> float:
        outline, text = self._outline, self._outline.texts[block]
        if not 3 < len(text) < 120 or outline.linked[block] or text.endswith(("。", ".", ":", "：")) or cue(text):
            return 0
        near, size = outline.marks_near(block, 2), len(text.encode())
        if near & _ELSEWHERE:
            return 0
        if near & (HEADING | TITLE) or outline.bold[block] >= len(text):
            return 1.2 + min(size, 60) / 600
        stands_alone = outline.ends[outline.boxes[block]] == block + 1 < len(outline.texts)
        return 0.2 + size / 1000 if stands_alone and size < 100 and not near & _RUNNING and "，" not in text else 0
