"""The `api` option: requests that a site's own scripts would make, their paging, and their records' links."""

import json
import re
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from webmine.sites.requests import Detail, Request, address_of
from webmine.sites.seeds import address
from webmine.urls import bare

_PAGE = 918273645091827  # stands for the page number, in a form that no encoding changes


class Api(Request):
    page: str | None = None
    step: Annotated[int, Field(gt=0)] = 1
    detail: Request | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self.first, self.link
        return self

    @cached_property
    def link(self) -> Detail | None:
        return Detail(self.detail, bare(self.first)) if self.detail else None

    @cached_property
    def first(self) -> str:
        return self.at(self._paged[1])

    @property
    def prefixes(self) -> list[str]:
        """What all of its addresses start with."""
        return [self._paged[0][0], *([self.link.prefix] if self.link else [])]

    def at(self, number: int) -> str:
        return str(number).join(self._paged[0])

    def number_of(self, url: str) -> int | None:
        """None if the address is not one of its pages."""
        parts = self._paged[0]
        found = re.match(r"\d{1,15}", url[len(parts[0]) :])
        number = int(found[0]) if found else 0
        return number if url == self.at(number) else None

    def after(self, number: int) -> str | None:
        return self.at(number + self.step) if len(self._paged[0]) > 1 else None

    @cached_property
    def _paged(self) -> tuple[list[str], int]:
        """The address, cut where the page number stands, and the first number."""
        url, start = self.url.replace("{page}", str(_PAGE)), None
        written = json.dumps([self.json_body, self.form])
        # Without quotes, YAML reads {page} as a mapping.
        bodies = re.sub(r'"\{page\}"|\{"page": null\}|\{page\}', str(_PAGE), written)
        body, form = json.loads(bodies)
        if self.page and (url, bodies) == (self.url, written):
            if found := re.search(rf"[?&]{re.escape(self.page)}=([^&#]*)", url):
                url, start = f"{url[: found.start(1)]}{_PAGE}{url[found.end() :]}", found[1]
            elif (start := _swap([body, form], self.page)) is None:
                raise ValueError(f"the request has no parameter {self.page!r}. Add it, with the first page's number.")
        if not (first := "1" if start is None else str(start)).isdecimal():
            raise ValueError(f"{self.page} is {start!r}. Give it the number of the first page.")
        return address_of(address(url), body, form).split(str(_PAGE)), int(first)


def _swap(value: Any, name: str) -> Any:
    """Put the mark in place of the parameter, at whatever depth, and return what stood there."""
    if isinstance(value, dict) and isinstance(old := value.get(name), str | int):
        value[name] = str(_PAGE) if isinstance(old, str) else _PAGE
        return old
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return next((found for each in inner if (found := _swap(each, name)) is not None), None)


def details_for(apis: list[Api], url: str) -> list[Detail]:
    """For an API's pages, and for the same endpoint when a rendered page asks it in its own way."""
    own = [api for api in apis if api.number_of(url) is not None]
    alike = [api for api in apis if api.first.partition("?")[0] == url.partition("?")[0]]
    return [api.link for api in own or alike if api.link and not api.link.made(url)]


def is_named(apis: list[Api], url: str) -> bool:
    """Whether the user wrote this request. A mere link must never make us send a POST."""
    return any(api.number_of(url) is not None or (api.link and api.link.made(url)) for api in apis)
