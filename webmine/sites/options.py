"""A site's crawl options: the same in site.yaml and after -a."""

import os
import re
from re import Pattern
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)
from w3lib.encoding import resolve_encoding

from webmine import __version__
from webmine.cron import check_cron
from webmine.sites.api import Api
from webmine.sites.seeds import Seeds
from webmine.urls import ROUTE, as_browsed, marks_of

DEFAULT_DELAY = 0.5
SECRETS = frozenset(("auth", "cookies", "headers", "proxy"))
_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _seconds(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if found := re.fullmatch(r"(\d*\.?\d+) *(?:([smhd])(?:ec|econd|in|inute|our|r|ay)?s?)?", _lowered(value)):
        return float(found[1]) * _UNITS[found[2] or ""]
    raise ValueError(f"{value!r} is not a length of time. Write it like 0.5, 90s, 20m or 2h.")


def _header_lines(value: Any) -> Any:
    return dict(line.partition(":")[::2] for line in value.splitlines()) if isinstance(value, str) else value


def _cookie_line(value: Any) -> Any:
    return "; ".join(f"{name}={each}" for name, each in value.items()) if isinstance(value, dict) else value


def _switch_or_patterns(value: Any) -> Any:
    if isinstance(value, str) and _lowered(value) in _SWITCH:
        value = _SWITCH[_lowered(value)]
    return ([""] if value else []) if isinstance(value, int) else _listed(value)


def _compiled(pattern: Any) -> Any:
    try:
        return re.compile(pattern) if isinstance(pattern, str) else pattern
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(
            f"{pattern[:100]!r} is not a regular expression ({error}). Put \\ before a plain ? * + ( or [."
        ) from None


def _check_selector(selector: str) -> str:
    from webmine.extraction.xpaths import from_css

    from_css(selector)
    return selector


Seconds = Annotated[float, BeforeValidator(_seconds), Field(ge=0, le=10 * 365 * 86400)]
UrlPattern = Annotated[Pattern[str], BeforeValidator(_compiled)]
Patterns = Annotated[list[UrlPattern], BeforeValidator(_listed)]


class Options(BaseModel):
    """docs/reference.md explains each."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, hide_input_in_errors=True)

    seeds: Annotated[list[str], BeforeValidator(_listed), Field(repr=False)] = []
    api: Annotated[list[Api], BeforeValidator(_listed)] = []
    include: Patterns = []
    exclude: Patterns = []
    embeds: Annotated[Literal["site", "all", "none"], BeforeValidator(_lowered)] = "site"
    max_pages: Annotated[int, Field(gt=0)] | None = None
    max_bytes: ByteSize | None = None
    max_time: Seconds | None = None
    max_depth: Annotated[int, Field(ge=0)] = 100_000
    max_file_size: ByteSize = ByteSize(1 << 30)

    delay: Seconds = DEFAULT_DELAY
    timeout: Annotated[Seconds, Field(gt=0, le=86400)] = 30
    user_agent: str = f"Mozilla/5.0 (compatible; webmine/{__version__}; a polite archiving crawler)"
    verify_certificate: bool = True
    headers: Annotated[dict[str, str], BeforeValidator(_header_lines), Field(repr=False)] = {}
    cookies: Annotated[str | None, BeforeValidator(_cookie_line), Field(repr=False)] = None
    auth: Annotated[str | None, Field(repr=False)] = None
    proxy: Annotated[str | None, Field(repr=False)] = None

    render: Annotated[list[UrlPattern], BeforeValidator(_switch_or_patterns)] = []  # true is the empty pattern
    render_click: Annotated[str, AfterValidator(_check_selector)] | None = None
    render_steps: Annotated[int, Field(ge=0)] = 200

    encoding: str | None = None
    parser: Annotated[Literal["turbohtml", "html5lib"], BeforeValidator(_lowered)] = "turbohtml"
    timezone: ZoneInfo | None = None
    mirror: bool = False
    workers: Annotated[int, Field(gt=0, le=256)] | None = None
    schedule: Annotated[str, AfterValidator(check_cron)] | None = None

    @property
    def cookie_line(self) -> str | None:
        """`cookies`, and a Cookie header that was pasted among `headers`."""
        pasted = [value for name, value in self.headers.items() if name.lower() == "cookie"]
        return "; ".join(filter(None, (self.cookies, *pasted))) or None

    def renders(self, url: str) -> bool:
        """Whether the page is for the browser. The answer to a POST never is."""
        return any(each.search(as_browsed(url)) for each in self.render) and marks_of(url).keys() <= {ROUTE}

    @model_validator(mode="before")
    @classmethod
    def _spell_alike(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = {
            re.sub(r"[ -]", "_", str(name).lower()): value for name, value in data.items() if value not in (None, "")
        }
        return {"seeds" if name == "url" and "seeds" not in given else name: value for name, value in given.items()}

    @field_validator("seeds")
    @classmethod
    def _check_seeds(cls, seeds: list[str]) -> list[str]:
        seeds = [seed.strip() for seed in seeds if seed.strip()]
        Seeds.parse(seeds)
        return seeds

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, encoding: str) -> str:
        if not resolve_encoding(encoding):
            raise ValueError(f"{encoding!r} is not an encoding. Use a name like utf-8, gbk or big5.")
        return encoding

    @field_validator("headers")
    @classmethod
    def _check_headers(cls, headers: dict[str, str]) -> dict[str, str]:
        if not all(
            re.fullmatch(r"[\w-]+", name.strip(), re.ASCII) and value.strip() for name, value in headers.items()
        ):
            raise ValueError("write each header as Name: value.")
        return {name.strip(): value.strip() for name, value in headers.items()}


def reveal(value: str) -> str:
    """The value with each ${NAME} taken from the environment. Raises KeyError for one that is not set."""
    return re.sub(r"\$\{(\w+)\}", lambda found: os.environ[found[1]].strip(), value)
