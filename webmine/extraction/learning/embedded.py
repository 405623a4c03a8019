"""Whether samples are to be learned from what their pages show, or with the JSON that the pages carry."""

from collections.abc import Iterable

from webmine.extraction.learning.locating.lessons import Lesson, PageTree
from webmine.extraction.learning.locating.search import locate
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.keys import format_at
from webmine.extraction.matching import readings
from webmine.formats.views import view


def need_embedded(lessons: Iterable[Lesson]) -> bool:
    """True if a value is in a page's JSON, and nowhere else on it."""
    for lesson in lessons:
        texts = (text for record in lesson.records for text in record.values() if text)
        if hidden := [text for text in texts if all(map(_is_in_code, _spots(lesson.tree, text)))]:
            whole = PageTree(view(lesson.tree.page, embedded=True))
            if whole.page is not lesson.tree.page and any(
                format_at(spot.element) for text in hidden for spot in _spots(whole, text)
            ):
                return True
    return False


def _spots(tree: PageTree, text: str) -> list[Spot]:
    return next(filter(None, (locate(tree.scope, reading) for reading in readings(text))), [])


def _is_in_code(spot: Spot) -> bool:
    if spot.source.startswith("@"):
        return spot.element.get(spot.source[1:], "").startswith(('{"', '[{"'))
    return spot.source == "text()" or (not spot.source and spot.torn)
