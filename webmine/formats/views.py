"""An HTML page as rules see it: with merged table cells filled in and, if they ask, with its embedded JSON."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cached_property

from webmine.errors import PageError
from webmine.formats.made import Element, MadePage, add_area
from webmine.formats.values import DetailLink
from webmine.formats.webtables import flatten, merged_tables
from webmine.page import Page

_LEAST_SCRIPT = 200  # characters
_SHELL_BYTES = 200  # of text: a name, a menu, "Loading..."


class View(MadePage):
    """Only its tree differs from the original's."""

    def __init__(self, original: Page, embedded: bool, details: Sequence[DetailLink] = ()) -> None:
        super().__init__(original.url, original.encoding, lambda: original.document)
        self.root, self.base_url = deepcopy(original.root), original.base_url
        self.original, self.embedded, self.details = original, embedded, details
        for table, grid in merged_tables(self.root):
            flatten(table, grid)
        if embedded:
            self._add_json()

    @cached_property
    def xhtml(self) -> str:
        return self.original.xhtml

    @cached_property
    def value(self) -> dict[str, object]:
        from webmine.formats.embedded import embedded_in

        return embedded_in(self.original.root)

    def _add_json(self) -> None:
        from webmine.formats.datatree import add_value

        for name, value in self.value.items():
            with suppress(PageError):  # what is nested too deeply costs the page nothing else
                add_value(self._area, {name: value}, self.details)

    @cached_property
    def _area(self) -> Element:
        return add_area(self.root, self.root[-1], "json")


def view(page: Page, embedded: bool = False) -> Page:
    """The page itself, if there is nothing to change. Each view is made once."""
    if isinstance(page, View):
        return page if page.embedded == embedded else view(page.original, embedded)
    if isinstance(page, MadePage):
        return page
    if embedded not in page.views:
        page.views[embedded] = View(page, embedded) if embedded or any(merged_tables(page.root)) else None
    return page.views[embedded] or page


def fullest(page: Page) -> Page:
    """The view to show to someone who looks for records: with the JSON, if the page shows little without it."""
    if isinstance(page, MadePage):
        return page
    if is_shell(page) and isinstance(whole := view(page, embedded=True), View) and whole.value:
        return whole
    return view(page)


def is_shell(page: Page) -> bool:
    """Whether the page is little but a place for its scripts to write in."""
    scripts = () if isinstance(page, MadePage) else page.tree.iter_elements("script")
    if not any(each.attr("src") or len(each.text) > _LEAST_SCRIPT for each in scripts):
        return False
    return sum(len(block.text.encode()) for block in page.blocks) < _SHELL_BYTES
