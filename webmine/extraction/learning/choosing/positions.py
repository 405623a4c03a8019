"""Values told apart only by position, as in `合肥 | 3-5年 | 本科`, where a missing one shifts the rest."""

import re
from collections.abc import Mapping

from webmine.extraction.learning.choosing.fields import FieldLearner
from webmine.extraction.learning.choosing.slots import Choice, Row, Slots, mark, pick
from webmine.extraction.learning.locating.lessons import Example
from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.learning.proposing.candidates import Candidate, is_counting
from webmine.extraction.selector import Selector, Selectors, value_of

_POSITION = re.compile(
    r"(.*/|)(span|li|em|p|div|dd|i|b|font|text\(\)\[normalize-space\(\)\])(\[@class='[^']*'\])?"
    r"\[(\d|last\(\)(?:-\d)?)\]"
)
_BY_ATTRIBUTE = re.compile(r"@[^/]*\](?<!\d\])(?:/following-sibling::.*)?$")


class Line:
    """The slots that a selector picks one of: pieces of a text, or sibling elements."""

    def __init__(self, selector: Selector) -> None:
        self.picker = selector
        cut = any(value for name, value in selector if name != "xpath")
        self.steps = None if cut else _POSITION.fullmatch(selector.xpath or "")
        self.position = None if selector.regex else selector.part
        if self.steps:
            place = self.steps[4]
            self.position = int(place) if place.isdigit() else int(place[6:] or 0) - 1

    def row(self, scope: Scope) -> Row:
        every = self.selector(Choice())
        nodes = scope.find(every.path)
        if self.steps:
            return [scope.shown(node) for node in nodes[:13]]
        texts = (every.replace(split=None).cut(text) for _, text in every.read(nodes))
        return next(([piece.strip() for piece in text[0].split(every.split)] for text in texts if text), [])

    def selector(self, choice: Choice) -> Selector:
        position, count, regex = choice
        if not self.steps:
            return self.picker.replace(part=position, of=count, regex=regex)
        place = f"[{position}]" if position and position > 0 else f"[last(){position + 1 or ''}]" if position else ""
        xpath = "".join(self.steps.groups("")[:3]) + (f"[last()={count}]" if count else "") + place
        return self.picker.replace(xpath=xpath, regex=regex)


def selectors_of(fields: Mapping[str, FieldLearner]) -> dict[str, Selectors]:
    """Learn each field. One for which nothing is found is left out."""
    return {name: position_safe(field) for name, field in fields.items() if field.learn()}


def position_safe(field: FieldLearner) -> Selectors:
    """The field's selectors, or ones that give null rather than a neighbour when the count of slots changes."""
    line = _line(field) if field.chosen and not field.several else None
    safer = tuple(map(line.selector, _safer_option(field, line) or ())) if line else ()
    if safer and all(_gives(safer, example) for example in field.examples):
        return safer
    return tuple(candidate.selector for candidate in field.chosen)


def _gives(selectors: Selectors, example: Example) -> bool:
    """What looked like one row of slots may be spread over several parents, where positions count anew."""
    found = value_of(selectors, example.scope.element)
    return bool(found and example.wanted.matches(found[1])) if example.wanted else not found


def _safer_option(field: FieldLearner, line: Line) -> list[Choice] | None:
    if not (known := _sample_rows(field, line)):
        return None
    rows = {scope: line.row(scope) for scope in field.evidence.scopes}
    slots = Slots(known, [row for row in rows.values() if row])
    options = [each for each in slots.options() if all(pick(each, row) == value for row, value in known)]
    if not options or not slots.distinct or any(field.result(scope)[0] for scope, row in rows.items() if not row):
        return None
    best = max(options, key=lambda option: slots.merit(option, simulate=line.steps is None or len(rows) < 8))
    gain = sum(_gain(pick(best, row), field.result(scope)[0], slots.aligned(row)) for scope, row in rows.items() if row)
    # With equal results, a selector that already counts slots is made safe, and any other is left alone.
    first = field.chosen[0].selector
    counts = is_counting(first) and best != [Choice(Line(first).position)]
    return best if gain + counts > 0 else None


def _sample_rows(field: FieldLearner, line: Line) -> list[tuple[Row, str | None]]:
    """Each sample's slots, and the one that is its value. Nothing if a value is not a whole slot."""
    known = {}
    for scope, wanted, _ in field.examples:
        row = line.row(scope)
        known[scope] = row, next((each for each in row if wanted and wanted.matches(each)), None)
        if wanted and not known[scope][1]:
            return []
    return list(known.values())


def _line(field: FieldLearner) -> Line | None:
    """The slots that the value is one of, if nothing else sets it apart."""
    best, spots = field.chosen[0], {each.spot for each in field.chosen}
    if best.spot.is_long or best.spot.is_prose or _is_set_apart(field, best):
        return None
    # Chinese has no spaces within a value, so there they part values.
    is_spaced = best.spot.scope.texts.folded[best.spot.start : best.spot.start + 40].isascii()
    loose = ("-", ",", "\n", " ") if is_spaced else ("-", ",", "\n")
    rivals = (each for each in field.candidates if each.spot in spots and each.selector.split not in loose)
    for candidate in (*field.chosen, *sorted(rivals, key=lambda each: each.cost)):
        line = Line(candidate.selector)
        row = line.row(candidate.spot.scope) if line.position else []
        if 2 <= len(row) <= 10 and sorted(map(len, row))[len(row) // 2 - 1] < 60:
            return line
    return None


def _is_set_apart(field: FieldLearner, best: Candidate) -> bool:
    """By a label, or by a class or other attribute of its own."""
    spot, prototype, path = best.spot, field.prototype(best), best.selector.path
    own = field.found(best, spot.scope)
    is_named = own and not own.ambiguous and _BY_ATTRIBUTE.search(path) and (spot.fills or "::" in path)
    return spot.whole and bool(
        prototype.labelled or prototype.caption or (prototype.is_marked and spot.fills) or is_named
    )


def _gain(new: str | None, old: str | None, true: str | None) -> float:
    """A selector that cuts the value out of the right slot does better than one that takes the slot whole."""
    return mark(new, true) - (1 + (old != true) if old and true and old in true else mark(old, true))
