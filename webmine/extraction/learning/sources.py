"""Whether samples are to be learned from what their pages show, or with the JSON that the pages carry."""

from collections.abc import Iterable

from webmine.extraction.learning.keyed import format_at
from webmine.extraction.learning.lessons import Lesson, Sheet
from webmine.extraction.learning.spots import Spot, locate
from webmine.extraction.learning.wanted import readings
from webmine.formats.views import view


def need_embedded(lessons: Iterable[Lesson]) -> bool:
    """True if a value is in a page's JSON, and nowhere else on it."""
    for lesson in lessons:
        texts = (text for record in lesson.records for text in record.values() if text)
        if hidden := [text for text in texts if all(map(_is_in_code, _spots(lesson.sheet, text)))]:
            whole = Sheet(view(lesson.sheet.page, embedded=True))
            if whole.page is not lesson.sheet.page and any(
                format_at(spot.element) for text in hidden for spot in _spots(whole, text)
            ):
                return True
    return False


def _spots(sheet: Sheet, text: str) -> list[Spot]:
    return next(filter(None, (locate(sheet.scope, reading) for reading in readings(text))), [])


def _is_in_code(spot: Spot) -> bool:
    if spot.source.startswith("@"):
        return spot.element.get(spot.source[1:], "").startswith(('{"', '[{"'))
    return spot.source == "text()" or (not spot.source and spot.torn)
