"""A repair as JSON data, and as text for a terminal."""

from webmine.console import print_table, say
from webmine.teaching.repairs import Comparison, Repair
from webmine.teaching.reports import brief

_ROWS = 20


def repair_data(repair: Repair) -> dict[str, object]:
    return {
        "site": repair.site,
        "template": repair.name,
        "path": str(repair.path),
        "drift": repair.drift,
        "problem": repair.problem or None,
        "diff": repair.diff,
        "fields": {name: each._asdict() for name, each in repair.fields.items()},
        "rows": [row._asdict() for row in _changed(repair)[:_ROWS]],
    }


def print_repair(repair: Repair) -> None:
    say(f"{repair.site}/{repair.name}", *(f"  {line}" for line in repair.drift), "")
    if not repair.template:
        teach = f"webmine learn {repair.name} --site {repair.site} --page URL field=value ..."
        say(repair.problem, f"To teach it a new layout yourself: {teach}", "")
        return
    say(*(f"  {line}" for line in repair.diff.splitlines()), "")
    shown = {name: each for name, each in repair.fields.items() if each.shown}
    counts = ([name, *each] for name, each in shown.items())
    print_table(("field", "stored values on the new pages", "read before", "read after"), counts)
    if missing := [name for name in repair.fields if name not in shown]:
        say(f"No stored value of {', '.join(missing)} is on these pages. If they show it, teach it with webmine learn.")
    for row in _changed(repair)[:2]:
        say("", row.url)
        names = [name for name in repair.fields if row.stored.get(name) or row.after.get(name)]
        cells = ([name, *(brief(side.get(name), 32) for side in row[1:])] for name in names)
        print_table(("field", "stored", "before", "after"), cells)
    say()


def _changed(repair: Repair) -> list[Comparison]:
    return [row for row in repair.rows if row.before != row.after]
