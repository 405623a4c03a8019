"""Strings in scripts and attributes that look like addresses."""

import re
from collections.abc import Iterator

from webmine.crawl.filetypes import FILE_EXTENSIONS, PAGE_EXTENSIONS
from webmine.memo import Memo
from webmine.urls import extension_of

_STRING = re.compile(r"""(["'])([^\s"'<>{}()|^*$]{2,2000}+)\1(\s*\+)?""")
_CODE = re.compile(r"\.\w|[^/?]*[:,=]($|[^/])")  # a selector, a style or a list
_PATH = re.compile(r"(https?:/|\.{0,2})/\w[^,;]+$")
_EXTENSIONS = FILE_EXTENSIONS | PAGE_EXTENSIONS


def addresses_in_script(text: str) -> Iterator[str]:
    """A script can hold thousands of strings, most of them plain words or repeats."""
    strings = [each for _, each, continued in _STRING.findall(text) if ("." in each or "/" in each) and not continued]
    return filter(None, map(_as_address.__getitem__, dict.fromkeys(strings)))


@Memo  # a site's pages share most of their scripts
def _as_address(string: str) -> str | None:
    string = string.replace("\\/", "/").replace("\\u0026", "&").replace("&amp;", "&")
    return string if may_be_address(string) else None


def may_be_address(string: str) -> bool:
    """Whether it starts like one, or ends like a file's name."""
    if "\\" in string or " " in string or _CODE.match(string):
        return False
    return bool(_PATH.match(string)) or extension_of(f"http://host/{string}") in _EXTENSIONS
