"""Whether samples are to be learned from what their pages show, or with the JSON that the pages carry."""

from webmine.extraction.learning.locating.lessons import Lesson, PageTree, given_texts
from webmine.extraction.learning.locating.search import first_reading
from webmine.extraction.learning.locating.spots import Spot
from webmine.extraction.learning.proposing.keys import format_at
from webmine.formats.views import view


def needs_embedded(lesson: Lesson) -> bool:
    """True if a value is in the page's JSON, and nowhere else on it."""
    hidden = [text for text in given_texts([lesson]) if all(map(_is_in_code, _spots(lesson.tree, text)))]
    if not hidden or (page := view(lesson.tree.page, embedded=True)) is lesson.tree.page:
        return False
    whole = PageTree(page)
    return any(format_at(spot.element) for text in hidden for spot in _spots(whole, text))


def _spots(tree: PageTree, text: str) -> list[Spot]:
    found = first_reading(tree.scope, text)
    return found[1] if found else []


def _is_in_code(spot: Spot) -> bool:
    if spot.source.startswith("@"):
        return spot.element.get(spot.source[1:], "").startswith(('{"', '[{"'))
    return spot.source == "text()" or (not spot.source and spot.torn)
