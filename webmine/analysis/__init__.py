"""Pattern discovery over the stored pages and records: clusters, classes, associations and trends.

`analyze` is the way in. The other modules need the `analysis` extra, so they are imported only once it is found.
`run` reads the pages into a `collection` with its `vectors`, and the records into `tables`. From those come `subjects`,
`associations` between `facts`, and `trends`. All that is plain `findings`, for `storing` and the `report`.
"""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING

from webmine.analysis.request import Request
from webmine.errors import WebmineError

if TYPE_CHECKING:
    from webmine.analysis.findings import Findings
    from webmine.workspace import Workspace

__all__ = ["Request", "analyze"]


def analyze(workspace: "Workspace", request: Request, progress: Callable[[str], None] = lambda _: None) -> "Findings":
    """Mine what the request names, fill the analysis tables and write the report."""
    if not all(map(find_spec, ("sklearn", "jinja2"))):
        raise WebmineError('analyze needs the analysis extra. In the checkout, run: pip install ".[analysis]"')
    from webmine.analysis.run import run

    return run(workspace, request, progress)
