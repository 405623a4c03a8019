"""Refusing an XPath that would fail on a page, which lxml reports only when it gets there."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from lxml import etree

from webmine.extraction.xpaths import find

_FUNCTIONS = """and boolean ceiling comment concat contains count div false floor lang last local-name mod name node
    normalize-space not number or position round starts-with string string-length substring substring-after
    substring-before sum text translate true""".split()
_LITERAL = re.compile(r"""'[^']*'|"[^"]*\"""")
_INNERMOST = re.compile(r"\[[^][]*\]")
_AND_OR = re.compile(r"(?<=[\w)'.*]\s)(?:and|or)(?=[\s(])|(?<=[)'])(?:and|or)(?=[\s(])")


@lru_cache(maxsize=4096)
def check_xpath(xpath: str) -> str:
    bare = _LITERAL.sub("''", xpath)
    if re.search(r"(?<![@\w-])[a-z]+\d?[.#][A-Za-z]|^[.#][A-Za-z]", bare):
        raise ValueError(f"{xpath!r} looks like CSS, not XPath. Write {{css: {xpath!r}}}.")
    if re.search(r"\$|\w:[\w*]|\bnamespace\s*::", bare):
        raise ValueError(f"{xpath!r} has a variable or a namespace. Pages have neither: remove it.")
    _check_functions(bare)
    try:
        find(xpath, empty := etree.Element("html"))
        for part in _parts(bare):
            find(part, empty)
    except (etree.XPathError, ValueError) as error:
        raise ValueError(f"{xpath!r} is not valid XPath ({error}). Check its brackets and straight quotes.") from None
    return xpath


def _check_functions(bare: str) -> None:
    for name in re.findall(r"(?<![A-Za-z])([A-Za-z][\w-]*)\s*\(", bare):
        if name not in _FUNCTIONS:
            close = get_close_matches(name, _FUNCTIONS, n=1, cutoff=0.7) or ["contains"]
            raise ValueError(f"XPath 1.0 has no function {name}(). Use {close[0]}(), or the option 'regex'.")


def _parts(bare: str) -> Iterator[str]:
    """Each predicate alone, since one is evaluated only where there are nodes, and then only as far as need be."""
    bare = _AND_OR.sub(" = ", " ".join(bare.split()))
    while predicates := _INNERMOST.findall(bare):
        yield from (f"self::*{predicate}" for predicate in predicates)
        bare = _INNERMOST.sub("", bare)
    yield bare
