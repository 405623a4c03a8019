"""Mend a template that has drifted: the stored records are the examples, and the new captures the pages."""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from webmine.errors import WebmineError
from webmine.extraction import Template, save_template
from webmine.extraction.saving import rules_text
from webmine.history.health import describe
from webmine.history.witness import Witness
from webmine.page import Page
from webmine.store import sites, templates
from webmine.store.database import Database
from webmine.store.model import Shown
from webmine.teaching.material import Material
from webmine.teaching.recall import Recollection, recall
from webmine.teaching.relearning import is_right, relearned
from webmine.workspace import Workspace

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


def _mend(repair: Repair, old: Template, known: list[Recollection], others: list[Page]) -> None:
    best = relearned(old, known, others)
    repair.rows = [
        Comparison(each.url, stored, each.read_by(old, stored), each.read_by(best, stored))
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
        before, after = (rules_text(each).splitlines(keepends=True) for each in (old, best))
        repair.diff = "".join(unified_diff(before, after, "before", "after"))


def _agreement(name: str, rows: list[Comparison]) -> Agreement:
    before = sum(is_right(name, row.stored, row.before) for row in rows)
    after = sum(is_right(name, row.stored, row.after) for row in rows)
    return Agreement(sum(name in row.stored for row in rows), before, after)
