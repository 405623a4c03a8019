"""Mend a template that has drifted: the stored records are the examples, and the new captures the pages."""

import os
import subprocess
import sys
from dataclasses import dataclass, field, replace
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from webmine.errors import InputError, WebmineError
from webmine.extraction import Template, learn, save_template, to_yaml
from webmine.extraction.matching import agrees
from webmine.history.health import describe
from webmine.history.witness import Witness
from webmine.page import Page
from webmine.store import sites, templates
from webmine.store.database import Database
from webmine.store.model import KINDS, Shown
from webmine.teaching.material import Material
from webmine.teaching.recall import Recollection, recall
from webmine.workspace import Workspace

_SAMPLES = {"page": 4, "list": 2}
_ROWS_TAUGHT = 6
_ROUNDS = 3
_GOOD = 0.8  # of the stored values that the pages still show


class Comparison(NamedTuple):
    url: str
    stored: Shown
    before: Shown
    """What the rules make of the new page as they are."""
    after: Shown


class Agreement(NamedTuple):
    """Of the stored values of a field that the new pages show, how many the rules read."""

    shown: int
    before: int
    after: int


@dataclass
class Repair:
    site: str
    name: str
    path: Path
    drift: list[str]
    template: Template | None = None
    """None if no repair was found. `problem` then says why."""
    problem: str = ""
    diff: str = ""
    fields: dict[str, Agreement] = field(default_factory=dict)
    rows: list[Comparison] = field(default_factory=list)


def propose_repairs(workspace: Workspace, site: str, names: list[str] | None = None) -> list[Repair]:
    """One for each of a site's templates that has drifted. Nothing is saved."""
    material = Material(workspace, site)
    with Database(workspace.database) as database, database.reading() as connection:
        sites.chosen(database, site)
        wanted = {material.template(name).name for name in names or ()}
        drifted = [
            row for row in templates.stored(connection, site) if row.drift and (not wanted or row.name in wanted)
        ]
        repairs = []
        for row in drifted:
            old = material.template(row.name)
            witness = Witness(workspace, material.library.site, old)
            repairs.append(
                Repair(site, row.name, material.path(row.name), list(map(describe, templates.drift_of(row))))
            )
            if old.version == row.version:
                _mend(repairs[-1], old, *recall(connection, site, old, witness))
            else:
                repairs[-1].problem = f"It has been edited since. First run: webmine crawl archive -a site={site}"
    return repairs


def apply_repairs(workspace: Workspace, repairs: list[Repair]) -> tuple[bool, str]:
    """Save them, and mine their site's archive again. Gives whether that left no problem, and what it printed."""
    for repair in repairs:
        if not repair.template:
            raise WebmineError(repair.problem)
        save_template(repair.template, repair.path)
    # A process of its own, since the pages must pass through the project's pipelines.
    command = [sys.executable, "-m", "webmine", "crawl", "archive", "-a", f"site={repairs[0].site}"]
    places = {"WEBMINE_DATA": workspace.data, "WEBMINE_RULES": workspace.rules, "WEBMINE_DATABASE": workspace.database}
    environment = os.environ | {name: str(place) for name, place in places.items()}
    environment |= {"PYTHONUTF8": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    return not done.returncode, done.stdout + done.stderr


def _mend(repair: Repair, old: Template, known: list[Recollection], others: "list[Page]") -> None:
    best, taught = old, list[Recollection]()
    for _ in range(_ROUNDS):
        fresh = _lessons([each for each in known if each not in taught and _score(best, [each]) < each.size])
        for lessons in [fresh, *([each] for each in fresh)] if fresh else ():
            candidate = _taught(old, taught + lessons, others)
            if _score(candidate, known) > _score(best, known) + _stubborn(best, old, known):
                best, taught = candidate, taught + lessons
                break
        else:
            break
    repair.rows = [
        Comparison(each.url, stored, _read(old, each, stored), _read(best, each, stored))
        for each in known
        for stored in each.records
    ]
    repair.fields = {name: _agreement(name, repair.rows) for name in old.fields}
    weak = [name for name, each in repair.fields.items() if each.after < _GOOD * each.shown]
    if not known:
        repair.problem = "No new page shows the stored values. If the site was out of order, crawl it again."
    elif weak or best is old:
        repair.problem = f"No rule was found that reads {', '.join(weak) or 'more'} from the new pages."
    else:
        repair.template = best
        repair.diff = "".join(unified_diff(_lines(old), _lines(best), "before", "after"))


def _stubborn(best: Template, old: Template, known: list[Recollection]) -> int:
    """A further lesson must earn its place: a value that the site has edited can be found anywhere on its page."""
    return 0 if best is old else sum(each.size for each in known) // 50


def _lessons(wrong: list[Recollection]) -> list[Recollection]:
    """The pages that show the most of what is stored."""
    best = sorted(wrong, key=lambda each: -each.size / len(each.records))
    return [each for kind in KINDS for each in [one for one in best if one.kind == kind][: _SAMPLES[kind]]]


def _taught(old: Template, lessons: list[Recollection], others: "list[Page]") -> Template:
    samples = [(each.page, each.records[:_ROWS_TAUGHT]) for each in lessons]
    try:
        return learn(samples, others, base=old)
    except InputError:
        return old


def _read(template: Template, known: Recollection, stored: Shown) -> Shown:
    """The record on the page that is most like a stored one."""
    rows = known.read_by(template)
    return max(rows, key=lambda row: sum(row.get(name) == text for name, text in stored.items()), default={})


def _is_right(name: str, stored: Shown, found: Shown) -> bool:
    return bool(stored.get(name)) and agrees(stored[name], found.get(name))


def _score(template: Template, known: list[Recollection]) -> int:
    pairs = ((stored, _read(template, each, stored)) for each in known for stored in each.records)
    return sum(_is_right(name, stored, found) for stored, found in pairs for name in stored)


def _agreement(name: str, rows: list[Comparison]) -> Agreement:
    before = sum(_is_right(name, row.stored, row.before) for row in rows)
    after = sum(_is_right(name, row.stored, row.after) for row in rows)
    return Agreement(sum(name in row.stored for row in rows), before, after)


def _lines(template: Template) -> list[str]:
    return to_yaml(replace(template, samples=(), source="")).splitlines(keepends=True)
