"""The picker's state. The browser keeps it and sends it whole, so undoing is sending an earlier one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from webmine.extraction.values import FieldType


class Pick(Struct, frozen=True):
    """One click or selection. With no text, the field is absent from the page, or from the record at `node`."""

    page: str
    field: str
    node: int | None = None
    text: str | None = None


class Field(Struct, frozen=True):
    name: str
    was: str | None = None  # its name in the template or offer that the draft started from
    type: FieldType | None = None  # None: inferred


class Start(Struct, frozen=True):
    """A saved template by its name, or an offer by its name and the page that it was made for."""

    name: str
    page: str | None = None


class Click(Struct, frozen=True):
    node: int
    text: str | None = None  # where only a part of the element is meant
    take: Literal["text", "link", "image"] | None = None
    field: str | None = None  # None: whichever is likeliest
    is_new: bool = False  # not another record of an earlier field, whatever it looks like


class Draft(Struct):
    page: str  # the one on show
    start: Start | None = None
    fields: Annotated[list[Field], Meta(max_length=200)] = []
    picks: Annotated[list[Pick], Meta(max_length=1000)] = []
    refused: Annotated[list[str], Meta(max_length=200)] = []
