"""Rules for JSON and for tables with known headers, which know their records and pages by keys and headers."""

from collections.abc import Iterable, Iterator, Sequence

from webmine.extraction.learning.locating.lessons import PageTree
from webmine.extraction.learning.proposing.keys import format_at, is_clean_row, key_paths, key_step
from webmine.extraction.learning.recognising.urls import skipping
from webmine.extraction.rule import Rule
from webmine.extraction.shown import Element
from webmine.extraction.xpaths import find, find_elements, literal
from webmine.formats.data import DataPage
from webmine.formats.made import FIELD

_MOST_SIGNS = 5


def keyed_list(rule: Rule, record: Element, own: Sequence[PageTree], foreign: Iterable[PageTree]) -> Rule:
    """Where it can, the rule goes by most of the same headers, or keys. `record` is on the first of `own`."""
    if is_clean_row(record):
        return _keyed_table(rule, record)
    if record.tag != "li" or not (paths := key_paths(own[0].scope, record)):
        return rule
    each = paths[0].xpath
    keys = [key for key in dict.fromkeys([*_used_paths(rule), *_keys(record)]) if key.startswith("div")]
    signs = [f"{each}/{key}" for key in keys[:_MOST_SIGNS]] or [each]
    leaks = [other.url for other in foreign if 2 * sum(bool(find(sign, other.root)) for sign in signs) > len(signs)]
    return rule.replace(each=each, signs=tuple(signs), skip=skipping(leaks, [tree.url for tree in own]))


def keyed_detail(rule: Rule, tree: PageTree) -> Rule:
    """A JSON response about one thing is known by its keys."""
    used = _used_paths(rule)
    if not isinstance(tree.page, DataPage) or not used or not used[0].startswith("//div[@id='json']/"):
        return rule
    parent = used[0].rpartition(f"/div[@{FIELD}")[0]
    keys = [f"{parent}/{key}" for thing in find_elements(parent, tree.root)[:1] for key in _keys(thing)]
    return rule.replace(signs=tuple(dict.fromkeys([*used[:3], *keys]))[:_MOST_SIGNS])


def _used_paths(rule: Rule) -> list[str]:
    return [selectors[0].xpath or "" for selectors in rule.select.values()]


def _keys(record: Element) -> Iterator[str]:
    """The longest first, since every kind of record has an id and a name."""
    return map(key_step, sorted(record.iterfind(f"*[@{FIELD}]"), key=lambda each: -len(each.get(FIELD, ""))))


def _keyed_table(rule: Rule, record: Element) -> Rule:
    if not (headers := list(dict.fromkeys(each[0].column for each in rule.select.values() if each[0].column))):
        return rule
    if not format_at(record):
        named = " or ".join(f"normalize-space()={literal(header)}" for header in headers)
        return rule.replace(each=f"//table[count(*/tr[position() < 6]/*[{named}]) > {len(headers) // 2}]/*/tr[td]")
    named = " or ".join(f".={literal(header)}" for header in headers)
    table = f"//div[@id='attachment']/table[count(thead/tr/th[{named}]) > {len(headers) // 2}]"
    return rule.replace(each=f"{table}/tbody/tr[@class='record']", signs=("//div[@id='attachment']",), skip=())
