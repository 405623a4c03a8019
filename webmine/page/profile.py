"""What only the whole site can tell about a page."""

from collections.abc import Iterable

from webmine.page.document import Document


class SiteProfile:
    def __init__(self, stop_titles: Iterable[str] = ()) -> None:
        self._stop_titles = frozenset(stop_titles)

    def add(self, url: str, document: Document) -> None:
        """Gather one page's evidence."""

    def refine(self, document: Document) -> Document:
        return document
