"""Teaching a template the stored records that new pages show, a few pages at a time, for as long as that helps."""

from webmine.errors import InputError
from webmine.extraction.learning import learn
from webmine.extraction.matching import agrees
from webmine.extraction.template import Template
from webmine.page import Page
from webmine.store.model import KINDS, Shown
from webmine.teaching.recall import Recollection

_SAMPLES = {"page": 4, "list": 2}
_ROWS_TAUGHT = 6
_ROUNDS = 3


def relearned(old: Template, known: list[Recollection], others: list[Page]) -> Template:
    """`old` itself if no lesson helps."""
    best, taught = old, list[Recollection]()
    for _ in range(_ROUNDS):
        fresh = _lessons([each for each in known if each not in taught and _score(best, [each]) < each.size])
        # A further lesson must earn its place: a value that the site has edited can be found anywhere on its page.
        least = _score(best, known) + (sum(each.size for each in known) // 50 if taught else 0)
        choices = [fresh, *([each] for each in fresh)] if len(fresh) > 1 else [fresh] if fresh else []
        tried = ((_taught(old, taught + lessons, others), taught + lessons) for lessons in choices)
        if not (better := next((each for each in tried if _score(each[0], known) > least), None)):
            break
        best, taught = better
    return best


def _lessons(wrong: list[Recollection]) -> list[Recollection]:
    """The pages that show the most of what is stored."""
    best = sorted(wrong, key=lambda each: -each.size / len(each.records))
    return [each for kind in KINDS for each in [one for one in best if one.kind == kind][: _SAMPLES[kind]]]


def _taught(old: Template, lessons: list[Recollection], others: list[Page]) -> Template:
    samples = [(each.page, each.records[:_ROWS_TAUGHT]) for each in lessons]
    try:
        return learn(samples, others, base=old)
    except InputError:
        return old


def _score(template: Template, known: list[Recollection]) -> int:
    pairs = ((stored, each.read_by(template, stored)) for each in known for stored in each.records)
    return sum(is_right(name, stored, found) for stored, found in pairs for name in stored)


def is_right(name: str, stored: Shown, found: Shown) -> bool:
    return bool(stored.get(name)) and agrees(stored[name], found.get(name))
