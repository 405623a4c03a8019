"""Tell another system of failures, drift and new records."""

import json
import logging
from http.client import HTTPException
from typing import Any
from urllib.request import Request, urlopen

logger = logging.getLogger(__name__)
Event = dict[str, Any]
_TIMEOUT = 10


def failure(site: str | None, problem: str) -> Event:
    return {"site": site, "state": "failed", "problem": problem, "new": 0, "changed": 0, "gone": 0}


def send(url: str | None, events: list[Event]) -> None:
    """A webhook that fails costs a warning. Its address is a secret, so the warning leaves it out."""
    events = [event for event in events if event["problem"] or event["new"] or event["changed"] or event["gone"]]
    if not (url and events):
        return
    if not url.startswith(("http://", "https://")):
        logger.warning("WEBMINE_WEBHOOK must start with http:// or https://, so nothing was sent.")
        return
    body = json.dumps({"text": "\n".join(map(_sentence, events)), "sites": events}).encode()
    try:
        urlopen(Request(url, body, {"Content-Type": "application/json"}), timeout=_TIMEOUT).close()
    except (OSError, ValueError, HTTPException) as error:
        cause = error if isinstance(error, OSError) else type(error).__name__
        logger.warning("The webhook failed: %s. Check WEBMINE_WEBHOOK.", cause)


def _sentence(event: Event) -> str:
    counts = f"{event['new']} new, {event['changed']} changed, {event['gone']} gone"
    return f"{event['site'] or 'webmine'}: {event['problem'] or counts}"
