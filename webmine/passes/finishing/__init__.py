"""The finish step: whatever needs the whole site. It only derives, so it can be run again at any time."""

from webmine.history import reach
from webmine.passes.finishing.conclusion import conclude
from webmine.passes.finishing.refining import refine_if_changed
from webmine.passes.ledger import Ledger
from webmine.store import templates

__all__ = ["conclude", "finish"]


def finish(ledger: Ledger) -> None:
    database, site, workspace = ledger.database, ledger.site, ledger.worker.workspace
    reach.note(database, site, ledger.run_id)
    refine_if_changed(database, site)
    # From a folder with no rules, a crawl cannot tell that a template was removed.
    if workspace.site_folder(site.name).is_dir():
        names = [template.name for template in site.templates]
        database.write(lambda connection: templates.retire(connection, site.name, names))
    if site.templates:
        from webmine.history.settling import settle

        settle(workspace, database, site, ledger.run_id)
