"""Values told apart only by position, as in `合肥 | 3-5年 | 本科`, where a missing one shifts the rest."""

import re

from webmine.extraction.learning.choosing.fields import FieldLearner
from webmine.extraction.learning.choosing.slots import Row, Slots, mark, pick
from webmine.extraction.learning.locating.texts import Scope
from webmine.extraction.learning.proposing.candidates import is_counting
from webmine.extraction.selector import Selector

_POSITION = re.compile(
    r"(.*/|)(span|li|em|p|div|dd|i|b|font|text\(\)\[normalize-space\(\)\])(\[@class='[^']*'\])?"
    r"\[(\d|last\(\)(?:-\d)?)\]"
)
_HOOKED = re.compile(r"@[^/]*\](?<!\d\])(?:/following-sibling::.*)?$")


def position_safe(field: FieldLearner) -> tuple[Selector, ...]:
    """The field's selectors, or ones that give null rather than a neighbour when the count of slots changes."""
    selectors = tuple(candidate.selector for candidate in field.chosen)
    line = None if field.several or not selectors else _line(field)
    if line is None:
        return selectors
    given = {each.scope: (line.row(each.scope), each.wanted) for each in field.examples}
    known = {
        scope: (row, next((each for each in row if wanted and wanted.matches(each)), None))
        for scope, (row, wanted) in given.items()
    }
    rows = {scope: line.row(scope) for scope in field.evidence.scopes}
    if any(wanted and not known[scope][1] for scope, (_, wanted) in given.items()):
        return selectors
    slots = Slots(list(known.values()), [row for row in rows.values() if row])
    options = [each for each in slots.options() if all(pick(each, row) == value for row, value in known.values())]
    if not options or not slots.distinct:
        return selectors
    best = max(options, key=lambda option: slots.merit(option, simulate=line.steps is None or len(rows) < 8))
    gain = sum(_gain(pick(best, row), field.result(scope)[0], slots.aligned(row)) for scope, row in rows.items() if row)
    # With equal results, a selector that already counts slots is made safe, and any other is left alone.
    counts = is_counting(selectors[0]) and best != [(Line(selectors[0]).position, None, None)]
    lost = any(field.result(scope)[0] for scope, row in rows.items() if not row)
    return tuple(line.selector(*choice) for choice in best) if gain + counts > 0 and not lost else selectors


def _line(field: FieldLearner) -> "Line | None":
    """The slots that the value is one of, if neither a label nor a class of its own sets it apart."""
    best = field.chosen[0]
    prototype = field.prototype(best)
    if best.spot.whole and (prototype.labelled or prototype.caption or (prototype.is_marked and best.spot.fills)):
        return None
    own = field.found(best, best.spot.scope)
    if (
        best.spot.whole
        and own
        and not own.ambiguous
        and _HOOKED.search(best.selector.path)
        and (best.spot.fills or "::" in best.selector.path)
    ):
        return None
    spots = {each.spot for each in field.chosen}
    # Chinese has no spaces within a value, so there they part values.
    loose = (
        ("-", ",", "\n", " ") if best.spot.scope.texts.folded[best.spot.start :][:40].isascii() else ("-", ",", "\n")
    )
    rivals = (each for each in field.candidates if each.spot in spots and each.selector.split not in loose)
    for candidate in (*field.chosen, *sorted(rivals, key=lambda each: each.cost)):
        line = Line(candidate.selector)
        row = line.row(candidate.spot.scope) if line.position else []
        if 2 <= len(row) <= 10 and sorted(map(len, row))[len(row) // 2 - 1] < 60:
            return line
    return None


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
        every = self.selector(None, None, None)
        nodes = scope.find(every.path)
        if self.steps:
            return [scope.shown(node) for node in nodes[:13]]
        texts = (every.model_copy(update={"split": None}).cut(text) for _, text in every.read(nodes))
        return next(([piece.strip() for piece in text[0].split(every.split)] for text in texts if text), [])

    def selector(self, position: int | None, count: int | None, regex: str | None) -> Selector:
        if not self.steps:
            return self.picker.model_copy(update={"part": position, "of": count, "regex": regex})
        place = f"[{position}]" if position and position > 0 else f"[last(){position + 1 or ''}]" if position else ""
        xpath = "".join(self.steps.groups("")[:3]) + (f"[last()={count}]" if count else "") + place
        return self.picker.model_copy(update={"xpath": xpath, "regex": regex})


def _gain(new: str | None, old: str | None, true: str | None) -> float:
    """A selector that cuts the value out of the right slot does better than one that takes the slot whole."""
    return mark(new, true) - (1 + (old != true) if old and true and old in true else mark(old, true))
