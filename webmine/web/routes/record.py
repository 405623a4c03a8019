"""One record: its history, and each capture that it came from."""

from itertools import groupby
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, request

from webmine.archive import reader
from webmine.archive.capture import Capture
from webmine.extraction.template import Record
from webmine.store import changes
from webmine.store.reading import browsing
from webmine.store.statements import AnyRow, Values
from webmine.web.bench import bench
from webmine.web.picking.marks import marks_of
from webmine.web.routes.archive import replayed
from webmine.web.routes.records import shown, tables

routes = Blueprint("record", __name__)


class _Sighting(NamedTuple):
    url: str | None
    values: Record


@routes.get("/api/sites/<site>/records/<int(signed=True):record_id>")
def one(site: str, record_id: int) -> dict[str, Any]:
    record, history = _record(site, record_id)
    events = groupby(reversed(history), lambda change: (change["run_id"], change["kind"]))
    sources = {kind: source["capture"] for kind, source in (record.sources or {}).items() if source}
    return shown(record, tables(site).get(record.template, {})) | {
        "template": record.template,
        "duplicate_of": record.duplicate_of,
        "sources": sources,
        "history": [_event(list(together)) for _, together in events],
    }


@routes.get("/api/sites/<site>/records/<int(signed=True):record_id>/marks")
def marks(site: str, record_id: int) -> dict[str, Any]:
    (record, history), cache = _record(site, record_id), bench().cache(site)
    capture, values = _capture(record, history)
    with capture.body:
        page = cache.library.read(capture)
    return {"url": page.url, "time": capture.time, "marks": marks_of(values, cache.existing(record.template), page)}


@routes.get("/archive/<site>/record/<int(signed=True):record_id>")
def capture(site: str, record_id: int) -> Response:
    return replayed(site, _capture(*_record(site, record_id))[0])


def _record(site: str, record_id: int) -> tuple[AnyRow, list[Values]]:
    with bench().database.reading() as connection:
        found = browsing.record(connection, site, record_id) if record_id.bit_length() < 64 else None
        return found or abort(404, "There is no such record."), changes.history(connection, record_id)


def _event(together: list[Values]) -> dict[str, Any]:
    fields = [{"field": each["field"], "old": each["old_value"], "new": each["new_value"]} for each in together]
    first = together[0]
    return {
        "kind": first["kind"],
        "time": first["seen_at"],
        "capture": first["capture"] if first["kind"] != "gone" else None,
        "fields": [each for each in reversed(fields) if each["field"]],
    }


def _capture(record: AnyRow, history: list[Values]) -> tuple[Capture, Record]:
    """Only a capture of this record: a location is a path, which the browser may not choose."""
    location = request.args.get("capture") or record.capture or ""
    sighting = _sightings(record, history).get(location) or abort(
        404, "The archive has no such capture of this record."
    )
    return reader.load(bench().workspace.data, location, sighting.url), sighting.values


def _sightings(record: AnyRow, history: list[Values]) -> dict[str, _Sighting]:
    """Each capture, with the values that the record had then."""
    sources = [source for source in (record.sources or {}).values() if source]
    found = {source["capture"]: _Sighting(source["url"], record.shown) for source in sources}
    values = record.shown
    for change in reversed(history):
        found.setdefault(change["capture"], _Sighting(record.url, values))
        values = values | ({change["field"]: change["old_value"]} if change["field"] else {})
    return {location: sighting for location, sighting in found.items() if location}
