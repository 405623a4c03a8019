"""One template of one site, as a finish step sees it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from webmine.history.witness import Witness
from webmine.store import Connection
from webmine.store.database import Database
from webmine.store.evidence import LivePass
from webmine.store.model import LIST, Drift

if TYPE_CHECKING:
    from webmine.extraction import Template
    from webmine.sites import Site

FEW = 3  # fewer records than this make no trend


@dataclass
class Case:
    database: Database
    connection: Connection  # for reading
    site: "Site"
    template: "Template"
    witness: Witness
    run_id: int
    passes: list[LivePass]  # the site's live ones, oldest first
    news_since: datetime | None
    confirmed: bool = False  # the user vouches for whatever would be held
    drift: list[Drift] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, str]:
        return self.site.name, self.template.name

    @property
    def is_live(self) -> bool:
        return bool(self.passes) and self.passes[-1].id == self.run_id

    def selected_on(self, kind: str) -> set[str]:
        """The fields that the rules take from pages of a kind."""
        return {name for rule in self.template.rules if bool(rule.each) == (kind == LIST) for name in rule.select}

    def hold(self, drift: Drift) -> bool:
        """Note the drift, and say whether it holds anything back: not if the user has confirmed it."""
        if not self.confirmed:
            self.drift.append(drift)
        return not self.confirmed

    def pass_number(self, time: datetime) -> int:
        """How many live passes had begun by then."""
        return bisect_right(self.passes, time, key=lambda run: run.started_at)

    def is_news(self, time: datetime) -> bool:
        """What happened before the rules or webmine last changed is their discovery, and no news."""
        return self.news_since is None or time > self.news_since
