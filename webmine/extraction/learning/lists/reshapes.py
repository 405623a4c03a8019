"""Finding the example records of a list, in a reshaped page if they have no elements of their own."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from webmine.errors import InputError
from webmine.extraction.ancestry import lineage
from webmine.extraction.learning.lists.seeds import Seed, seeds_of
from webmine.extraction.learning.locating.lessons import Lesson
from webmine.extraction.learning.locating.search import locate
from webmine.extraction.learning.proposing.paths import paths_to
from webmine.extraction.reshaping import Reshape, Way
from webmine.extraction.shown import Element


def list_seeds(lesson: Lesson) -> list[Seed]:
    seeds = seeds_of(lesson)
    if seeds and all(seed.is_whole and seed.start.tag != "br" for seed in seeds):
        return seeds
    for way, block in islice(_reshapes(lesson), 6):
        with suppress(InputError):  # The block lacks one of the values.
            found = seeds_of(lesson.reshaped(Reshape(way, _path(lesson, block))))
            if found and all(seed.is_whole and (way == "lines" or seed.is_row) for seed in found):
                return found
    if not seeds:
        raise InputError(
            f"The records given for {lesson.source or 'the sample page'} are not separate items of one list. "
            "Give two different records, each with its own title or name."
        )
    return seeds


def _reshapes(lesson: Lesson) -> Iterator[tuple[Way, Element]]:
    for block in _blocks(lesson):
        if block.tag == "table":
            yield "columns", block
        elif block.tag == "pre" or block.find("br") is not None:
            yield "lines", block


def _blocks(lesson: Lesson) -> list[Element]:
    """The elements just around the longest of the first record's values."""
    longest = max(filter(None, lesson.values[0].values()), key=lambda wanted: len(wanted.text))
    spots = locate(lesson.tree.scope, longest)[:20]
    return list(dict.fromkeys(each for spot in spots for each in lineage(spot.element)[:7]))


def _path(lesson: Lesson, block: Element) -> str:
    scope = lesson.tree.scope
    found = [(path, nodes) for path in paths_to(scope, block) if block in (nodes := scope.find(path.xpath))]
    return min(found, key=lambda each: each[0].cost + 5 * (len(each[1]) > 1))[0].xpath if found else "/html/body"
