"""The demo makes way for a user's first real site."""

import shutil

from webmine.passes.worker import Worker
from webmine.store import sites


def remove_demo(worker: Worker) -> None:
    database, data = worker.database, worker.workspace.data
    with database.reading() as connection:
        demo = sites.idle_demo(connection)
    if demo:
        from webmine.demo import HOST

        for folder in (data / "warc" / demo, data / "mirror" / HOST):
            shutil.rmtree(folder, ignore_errors=True)
        (data / "xml" / f"{demo}.xml").unlink(missing_ok=True)
        database.write(lambda connection: sites.forget(connection, demo))
