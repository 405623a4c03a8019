"""What `schedule` prints."""

from datetime import UTC, datetime
from typing import Any

from webmine.console import complain, print_table, say
from webmine.scheduling.submitting import Round


def as_data(done: Round) -> dict[str, Any]:
    upcoming = [
        {"site": each.site, "schedule": each.line, "timezone": str(each.zone), "next": each.next_at.isoformat()}
        for each in done.upcoming
    ]
    return {"submitted": done.submitted, "waiting": done.waiting, "problems": done.problems, "upcoming": upcoming}


def show_actions(done: Round) -> None:
    for job in done.submitted:
        say(f"Submitted {job['site'] or 'the job'} to {job['target']} as {job['job']}")
    for site in done.waiting:
        say(f"{site} is due, and waits for its last crawl to end")
    for problem in done.problems:
        complain(problem)


def show_upcoming(done: Round) -> None:
    if not done.upcoming:
        say('No site has a schedule. Add a line like schedule: "0 6 * * MON" to its site.yaml.')
        return
    now = datetime.now(UTC)
    rows = (
        (each.site, each.line, each.zone, "due now" if each.next_at <= now else f"{each.next_at:%a %Y-%m-%d %H:%M}")
        for each in done.upcoming
    )
    print_table(("site", "schedule", "time zone", "next run"), rows)
