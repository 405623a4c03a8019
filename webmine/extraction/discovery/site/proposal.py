"""A template that could be made."""

from dataclasses import dataclass, field

from webmine.extraction.shapes import split, url_shape
from webmine.extraction.template import Record
from webmine.extraction.values import FieldType
from webmine.page import Page

Found = list[tuple[Page, list[Record]]]


@dataclass(eq=False)
class Proposal:
    """A template that could be made, with the records that it would give on the pages seen."""

    fields: dict[str, FieldType]
    lists: Found = field(default_factory=list)
    details: Found = field(default_factory=list)
    links: list[list[str | None]] = field(default_factory=list)
    """Where each record of each list leads."""
    name: str = ""

    @property
    def size(self) -> int:
        return max(len(self.details), sum(len(records) for _, records in self.lists))

    @property
    def list_shapes(self) -> list[str]:
        return _shapes(self.lists)

    @property
    def detail_shapes(self) -> list[str]:
        return _shapes(self.details)


def _shapes(found: Found) -> list[str]:
    """The commonest first. A page with none like it stands for itself."""
    paths: dict[str, list[str]] = {}
    for page, _ in found:
        paths.setdefault(url_shape(page.url), []).append(split(page.url or "")[1])
    groups = sorted(paths.items(), key=lambda group: -len(group[1]))
    return [shape if len(each) > 1 or "?" in shape else each[0] for shape, each in groups if shape]
