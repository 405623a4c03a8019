"""A template that has drifted: reviewing its repair, approving it, or accepting the site as it is."""

from hashlib import sha256

from flask import Blueprint, request

from webmine.errors import InputError
from webmine.extraction import save_template
from webmine.history.confirming import confirm
from webmine.teaching.repair_reports import repair_data
from webmine.teaching.repairs import Repair, propose_repairs
from webmine.web.bench import bench

routes = Blueprint("repairs", __name__, url_prefix="/api/sites/<site>/tables/<template>")


@routes.get("/repair")
def review(site: str, template: str) -> dict[str, object]:
    repair = _proposed(site, template)
    return repair_data(repair) | {"seal": _seal(repair)}


@routes.post("/repair")
def approve(site: str, template: str) -> dict[str, str]:
    repair = _proposed(site, template)
    if not repair.template or _seal(repair) != request.args["seal"]:
        raise InputError("This is no longer the repair that you reviewed. Close it, and review it again.")
    save_template(repair.template, repair.path)
    bench().mine_again(site)
    return {"path": str(repair.path)}


@routes.post("/confirm")
def accept(site: str, template: str) -> dict[str, int]:
    return confirm(bench().workspace, site, template)


def _proposed(site: str, template: str) -> Repair:
    if not (repairs := propose_repairs(bench().workspace, site, [template])):
        raise InputError(f"The template '{template}' needs no repair.")
    return repairs[0]


def _seal(repair: Repair) -> str:
    return sha256(repair.diff.encode()).hexdigest()
