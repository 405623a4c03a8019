"""Find the JSON that a page carries: JSON-LD, and the state that its application starts from."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from lxml import etree

from webmine.formats.data import DECODER
from webmine.formats.made import Element

_ASSIGNMENT = re.compile(r"""(?<![\w$])([\w$]{1,60})["']?\]?\s*=\s*(?=\{\s*"|\[\s*[\[{]|JSON\.parse\()""")
_PARSED = re.compile(r"""JSON\.parse\(\s*(decodeURIComponent\()?(["'])((?:[^\\"']|\\.|(?!\2)["'])*+)\2""")
_SCRIPT_ONLY = re.compile(r'("(?:[^"\\]|\\.)*+")|\bundefined\b')
_ESCAPE = re.compile(r"""\\x(\w\w)|\\(')|\\.|(")""")
_ATTRIBUTES = etree.XPath("""//@*[starts-with(., '{"') or starts-with(., '[{"')][string-length() > 200]""")
_MOST_MISSES = 20  # in one script: each failed attempt may have read to its end


def embedded_in(root: Element) -> dict[str, Any]:
    """Each piece under its name: `ld+json`, a script's id, a variable or an attribute."""
    found: dict[str, Any] = {}
    for script in root.iter("script"):
        kind, text = script.get("type", "").lower(), script.text or ""
        if "ld+json" in kind:
            for thing in _things(_whole(text)):
                _file(found.setdefault("ld+json", {}), thing)
        elif "json" in kind:
            found.setdefault(script.get("id") or "json", _whole(text))
        else:
            found = dict(_assigned(text)) | found
    for value in _ATTRIBUTES(root):
        found.setdefault(value.attrname, _whole(value))
    return {name: value for name, value in found.items() if value}


def _things(value: Any) -> list[dict[str, Any]]:
    outer = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
    graphs = (graph if isinstance(graph := each.get("@graph"), list) else [each] for each in outer)
    return [thing for graph in graphs for thing in graph if isinstance(thing, dict)]


def _file(by_type: dict[str, list[Any]], thing: dict[str, Any]) -> None:
    """Under its type, so that a rule finds a JobPosting whatever else a page describes before it."""
    kind = thing.get("@type") or "Thing"
    by_type.setdefault(str(kind[0] if isinstance(kind, list) else kind), []).append(thing)


def _whole(text: str) -> Any:
    start = re.search(r"[\[{]\s*[\[{\"]", text[:200])  # after any <!-- or CDATA
    return _at(text, start.start())[0] if start else None


def _at(text: str, start: int) -> tuple[Any, int]:
    try:
        return DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None, start


def _assigned(script: str) -> Iterator[tuple[str, Any]]:
    if "undefined" in script and _ASSIGNMENT.search(script):
        script = _SCRIPT_ONLY.sub(lambda found: found[1] or "null", script)
    position = misses = 0
    while misses < _MOST_MISSES and (found := _ASSIGNMENT.search(script, position)):
        parsed = _PARSED.match(script, found.end())
        value, position = (_unquoted(parsed), parsed.end()) if parsed else _at(script, found.end())
        misses += value is None
        if value:
            yield found[1], value


def _unquoted(parsed: re.Match[str]) -> Any:
    def as_json(escape: re.Match[str]) -> str:
        return f"\\u00{escape[1]}" if escape[1] else escape[2] or ('\\"' if escape[3] else escape[0])

    with suppress(ValueError):
        text = json.loads(f'"{_ESCAPE.sub(as_json, parsed[3])}"', strict=False)
        return _whole(unquote(text) if parsed[1] else text)
    return None
