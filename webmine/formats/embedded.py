"""Find the JSON that a page carries: JSON-LD, and the state that its application starts from."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from lxml import etree

from webmine.formats.data import DECODER
from webmine.formats.made import Element
from webmine.page.fields.metadata import Thing

_ASSIGNMENT = re.compile(r"""(?<![\w$])([\w$]{1,60})["']?\]?\s*=\s*(?=\{\s*"|\[\s*[\[{]|JSON\.parse\()""")
_PARSED = re.compile(r"""JSON\.parse\(\s*(decodeURIComponent\()?(["'])((?:[^\\"']|\\.|(?!\2)["'])*+)\2""")
_SCRIPT_ONLY = re.compile(r'("(?:[^"\\]|\\.)*+"?)|\bundefined\b', re.DOTALL)
_ESCAPE = re.compile(r"""\\x(\w\w)|\\(')|\\.|(")""")
_ATTRIBUTES = etree.XPath("""//@*[starts-with(., '{"') or starts-with(., '[{"')][string-length() > 200]""")
_MOST_MISSES = 20  # in one script: each failed attempt may have read to its end


def embedded_in(root: Element) -> dict[str, object]:
    """Each piece under its name: `ld+json`, a script's id, a variable or an attribute."""
    found: dict[str, object] = {}
    by_type: dict[str, list[Thing]] = defaultdict(list)  # so a rule finds a JobPosting whatever is described before it
    assigned: list[dict[str, object]] = []
    for script in root.iter("script"):
        kind, text = script.get("type", "").lower(), script.text or ""
        if "ld+json" in kind:
            for thing in _things(_whole(text)):
                by_type[_type_of(thing)].append(thing)
                found["ld+json"] = by_type
        elif "json" in kind:
            found.setdefault(script.get("id") or "json", _whole(text))
        else:
            assigned.append(dict(_assigned(text)))
    found = {name: value for each in reversed(assigned) for name, value in each.items()} | found
    for value in _ATTRIBUTES(root):
        found.setdefault(value.attrname, _whole(value))
    return {name: value for name, value in found.items() if value}


def _things(value: object) -> list[Thing]:
    outer = [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
    graphs = (graph if isinstance(graph := each.get("@graph"), list) else [each] for each in outer)
    return [thing for graph in graphs for thing in graph if isinstance(thing, dict)]


def _type_of(thing: Thing) -> str:
    kind = thing.get("@type") or "Thing"
    return str(kind[0] if isinstance(kind, list) else kind)


def _whole(text: str) -> object:
    start = re.search(r"[\[{]\s*[\[{\"]", text[:200])  # after any <!-- or CDATA
    return _at(text, start.start())[0] if start else None


def _at(text: str, start: int) -> tuple[object, int]:
    try:
        return DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None, start


def _assigned(script: str) -> Iterator[tuple[str, object]]:
    if "undefined" in script and _ASSIGNMENT.search(script):
        script = _SCRIPT_ONLY.sub(lambda found: found[1] or "null", script)
    position = misses = 0
    while misses < _MOST_MISSES and (found := _ASSIGNMENT.search(script, position)):
        parsed = _PARSED.match(script, found.end())
        value, position = (_unquoted(parsed), parsed.end()) if parsed else _at(script, found.end())
        misses += value is None
        if value:
            yield found[1], value


def _unquoted(parsed: re.Match[str]) -> object:
    def as_json(escape: re.Match[str]) -> str:
        return f"\\u00{escape[1]}" if escape[1] else escape[2] or ('\\"' if escape[3] else escape[0])

    with suppress(ValueError):
        text = json.loads(f'"{_ESCAPE.sub(as_json, parsed[3])}"', strict=False)
        return _whole(unquote(text) if parsed[1] else text)
    return None
