"""The `api` option: requests that a site's own scripts would make, their paging, and their records' links."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self
from urllib.parse import parse_qsl, quote, urlencode

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from webmine.crawl.seeds import address
from webmine.formats.values import Number
from webmine.urls import FORM, JSON, bare, marked, resolve, with_route

_PLACE = re.compile(r"\{([\w@.-]+)\}")
_SLOT = re.compile(r"(%22)?wm(\d+)slot(%22)?")  # a placeholder, in a form that no encoding changes
_PAGE = 918273645091827  # the same for a page number
_PLAIN_VALUE = r"(?:[\w.~-]|%[89A-F][\dA-F]|%3A|%40)+"  # nothing that could end a string or a field


def _from_json(value: Any) -> Any:
    try:
        return json.loads(value if isinstance(value, str) else json.dumps(value, default=str))
    except ValueError as error:
        raise ValueError(f"not JSON ({error}). Paste the request's body as the browser shows it.") from None


def _from_form(value: Any) -> Any:
    return dict(parse_qsl(value, keep_blank_values=True)) if isinstance(value, str) else _from_json(value)


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True, coerce_numbers_to_str=True)

    url: Annotated[str, AfterValidator(str.strip)]
    json_body: Annotated[Any, BeforeValidator(_from_json), Field(alias="json")] = None
    form: Annotated[dict[str, Any] | None, BeforeValidator(_from_form)] = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        if isinstance(data, str):
            data = _from_json(data) if data.lstrip().startswith('{"') else {"url": data}
        if isinstance(data, dict):
            data = {str(name).lower(): value for name, value in data.items()}
            if "method" in data or "body" in data:
                raise ValueError("a request is a POST if it has 'json' or 'form'. Write its body under one of them.")
        return data

    @model_validator(mode="after")
    def _one_body(self) -> Self:
        if self.json_body is not None and self.form is not None:
            raise ValueError("has two bodies. Keep one of 'json' and 'form'.")
        if "${" in self.model_dump_json():
            raise ValueError("a request is stored as it is written. Put secrets under 'headers' or 'cookies'.")
        return self


def _address(url: str, body: Any, form: Mapping[str, Any] | None) -> str:
    if form is not None:
        texts = {
            name: "" if each is None else json.dumps(each) if isinstance(each, bool | dict) else each
            for name, each in form.items()
        }
        return marked(url, FORM, urlencode(texts, doseq=True))
    return url if body is None else marked(url, JSON, json.dumps(body, ensure_ascii=False, separators=(",", ":")))


class Detail:
    """Makes the address of a record's own page from the record's values."""

    def __init__(self, request: Request, base: str) -> None:
        written = json.dumps([request.url, request.json_body, request.form], ensure_ascii=False)
        self._keys = list(dict.fromkeys(_PLACE.findall(written)))
        url, body, form = json.loads(_PLACE.sub(lambda found: f"wm{self._keys.index(found[1])}slot", written))
        if not self._keys or not (resolved := resolve(base, url)) or _SLOT.search(resolved.split("/")[2]):
            raise ValueError("'detail' needs a record's key in braces, after the host. Write it like /job/{id}.")
        self._is_post = body is not None or form is not None
        self._template = _address(resolved, body, form) if self._is_post else with_route(resolved, url)
        self.prefix = _SLOT.split(self._template)[0]
        self._pattern = re.compile(_SLOT.sub(_slot_pattern, re.escape(self._template)), re.ASCII)

    def __call__(self, record: Mapping[str, Any]) -> str | None:
        values = [_at(record, key) for key in self._keys]
        if not all(value and isinstance(value, str) for value in values):
            return None

        def fill(slot: re.Match[str]) -> str:
            value = values[int(slot[2])]
            text = quote(
                value, safe="" if self._is_post or "?" in slot.string[: slot.start()] else "/", errors="replace"
            )
            return (
                text if slot[1] and slot[3] and isinstance(value, Number) else f"{slot[1] or ''}{text}{slot[3] or ''}"
            )

        return _SLOT.sub(fill, self._template)

    def made(self, url: str) -> bool:
        return bool(self._pattern.fullmatch(url))


def _slot_pattern(slot: re.Match[str]) -> str:
    text = f"{slot[1] or ''}{_PLAIN_VALUE}{slot[3] or ''}"
    return rf"(?:{text}|[\d.-]+)" if slot[1] and slot[3] else text


def _at(record: Any, key: str) -> Any:
    if key in record:
        return record[key]
    for name in key.split("."):
        record = record.get(name) if isinstance(record, dict) else None
    return record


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
        body, form = _from_json([self.json_body, self.form])
        if self.page and url == self.url:
            if found := re.search(rf"[?&]{re.escape(self.page)}=([^&#]*)", url):
                url, start = f"{url[: found.start(1)]}{_PAGE}{url[found.end() :]}", found[1]
            elif (start := _swap([body, form], self.page)) is None:
                raise ValueError(f"the request has no parameter {self.page!r}. Add it, with the first page's number.")
        if not (first := "1" if start is None else str(start)).isdecimal():
            raise ValueError(f"{self.page} is {start!r}. Give it the number of the first page.")
        return _address(address(url), body, form).split(str(_PAGE)), int(first)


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
