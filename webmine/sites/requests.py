"""A request as the user writes it under `api`, and the link that one makes from a record."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Self
from urllib.parse import parse_qsl, quote, urlencode

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from webmine.formats.values import Number
from webmine.sites.seeds import without_login
from webmine.urls import FORM, JSON, marked, resolve, with_route

_PLACE = re.compile(r"\{([\w@.-]+)\}")
_SLOT = re.compile(r"(%22)?wm(\d+)slot(%22)?")  # a placeholder, in a form that no encoding changes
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

    url: Annotated[str, AfterValidator(str.strip), AfterValidator(without_login)]  # it is stored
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


def address_of(url: str, body: Any, form: Mapping[str, Any] | None) -> str:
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
        self._template = address_of(resolved, body, form) if self._is_post else with_route(resolved, url)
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
