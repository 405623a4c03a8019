"""Tell another system of failures, drift and new records."""

import json
import logging
import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scrapy.settings import BaseSettings

    from webmine.passes.job import Result
    from webmine.store.database import Database

logger = logging.getLogger(__name__)
Event = dict[str, Any]
_TIMEOUT = 10


def address(settings: "BaseSettings") -> str | None:
    return settings.get("WEBMINE_WEBHOOK") or os.environ.get("WEBMINE_WEBHOOK")


def failure(site: str | None, problem: str, state: str = "failed") -> Event:
    return {"site": site, "state": state, "problem": problem, "new": 0, "changed": 0, "gone": 0}


def news(database: "Database", results: "list[Result]") -> list[Event]:
    """Of several processes that share a pass, only the one that finished it tells."""
    from webmine.store import changes, runs

    events = []
    with database.reading() as connection:
        for result in results:
            if result.concluded and result.run_id:
                run = runs.get(connection, result.run_id)
                events.append(
                    {
                        "site": run.site,
                        "state": run.outcome,
                        "problem": run.problem,
                        **changes.counts(connection, run.id),
                    }
                )
            elif result.problem and not result.concluded_elsewhere:
                events.append(failure(result.site.name, result.problem))
    return [event for event in events if event["problem"] or event["new"] or event["changed"] or event["gone"]]


def send(url: str, events: list[Event]) -> None:
    """A webhook that fails costs a warning. Its address is a secret, so the warning leaves it out."""
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    if not events:
        return
    if not url.startswith(("http://", "https://")):
        logger.warning("WEBMINE_WEBHOOK must start with http:// or https://, so nothing was sent.")
        return
    body = json.dumps({"text": "\n".join(map(_sentence, events)), "sites": events}).encode()
    try:
        urlopen(Request(url, body, {"Content-Type": "application/json"}), timeout=_TIMEOUT).close()
    except OSError as error:
        logger.warning("The webhook failed: %s. Check WEBMINE_WEBHOOK.", error)
    except (ValueError, HTTPException) as error:
        logger.warning("The webhook failed: %s. Check WEBMINE_WEBHOOK.", type(error).__name__)


def _sentence(event: Event) -> str:
    counts = f"{event['new']} new, {event['changed']} changed, {event['gone']} gone"
    return f"{event['site'] or 'webmine'}: {event['problem'] or counts}"
