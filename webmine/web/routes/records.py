"""Records: a template's table, and its download."""

from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import Any

from flask import Blueprint, Response, abort, request, send_file
from msgspec import convert

from webmine.export.tables import write_table
from webmine.store import views
from webmine.store.reading.selection import PAGE_SIZE, Selection
from webmine.store.records import State
from webmine.store.statements import AnyRow
from webmine.web.bench import bench, screenful

routes = Blueprint("records", __name__)


@routes.get("/api/sites/<site>/tables")
def tables(site: str) -> dict[str, Any]:
    with bench().database.reading() as connection:
        return views.templates_of(connection, site)


@routes.get("/api/sites/<site>/tables/<template>")
def table(site: str, template: str) -> dict[str, Any]:
    selection = _selection(site, template)
    with bench().database.reading() as connection:
        total, rows = selection.count(connection), selection.page(connection, screenful())
    return {"total": total, "size": PAGE_SIZE, "rows": [shown(row, selection.fields) for row in rows]}


@routes.get("/download/<site>/<template>.<any(csv,xlsx,jsonl):format>")
def download(site: str, template: str, format: str) -> Response:
    selection = _selection(site, template)
    file = TemporaryFile()  # noqa: SIM115 - the response takes it over
    with bench().database.reading() as connection:
        write_table(format, selection.sheet(connection), file)
    file.seek(0)
    return send_file(file, as_attachment=True, download_name=f"{site}-{template}.{format}")


def _selection(site: str, template: str) -> Selection:
    fields, asked = tables(site).get(template), request.args
    if fields is None:
        abort(404, f"{site} has no table {template!r}.")
    filters = {name.removeprefix("f."): text for name, text in asked.items() if name.startswith("f.")}
    state = convert(asked.get("state", "current"), State)
    sort = asked.get("sort", "")
    return Selection(site, template, fields, asked.get("q", ""), filters, state, sort.lstrip("-"), sort[:1] == "-")


def shown(row: AnyRow, fields: Iterable[str]) -> dict[str, Any]:
    values = {name: row.shown.get(name) for name in fields}
    # JavaScript's numbers hold only 53 bits.
    return {
        "id": str(row.id),
        "url": row.url,
        "values": values,
        "first_seen": row.first_seen,
        "last_seen": row.last_seen,
        "gone_at": row.gone_at,
    }
