"""What an analysis finds, as plain data. The tables, the report and `--json` are all made from it."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

Unit = Literal["day", "week", "month", "year"]
Direction = Literal["rising", "falling", "steady"]


@dataclass(frozen=True)
class Cluster:
    number: int
    pages: int
    terms: list[str]
    typical_title: str
    typical_url: str

    @property
    def name(self) -> str:
        return ", ".join(self.terms[:3])


@dataclass(frozen=True)
class Label:
    name: str
    given: int
    predicted: int
    precision: float
    recall: float
    terms: list[str]
    mistaken_for: str | None


@dataclass(frozen=True)
class Classes:
    """The shares are cross-validated, on `tested` labelled pages."""

    labels: list[Label]
    tested: int
    folds: int
    accuracy: float
    guessing: float  # the accuracy of always naming the commonest label
    sure: float  # the share of pages that it does not abstain on
    accuracy_when_sure: float | None
    predicted: int
    abstained: int


@dataclass(frozen=True, order=True)
class Fact:
    """Something that is true of a record or page. Keywords have the field ''."""

    field: str
    relation: Literal["=", "≥", "≤"]
    value: str

    def __str__(self) -> str:
        return f"{self.field} {self.relation} {self.value}" if self.field else f"“{self.value}”"


@dataclass(frozen=True)
class Rule:
    template: str | None  # None for pages
    given: tuple[Fact, ...]
    then: Fact
    matches: int
    support: float
    confidence: float
    lift: float


@dataclass(frozen=True)
class Forecast:
    method: str
    starts: list[date]
    values: list[float]
    errors: list[float]  # for each period ahead, the mean miss when the method was tried on the past
    trials: int


@dataclass
class Series:
    """A count of records or pages in each period or, if there is a `measure`, its median."""

    template: str | None
    measure: str | None
    by: str | None
    group: str | None
    unit: Unit
    starts: list[date]
    values: list[float | None]
    direction: Direction = "steady"
    slope: float = 0.0
    forecast: Forecast | None = None


@dataclass(frozen=True)
class Group:
    name: str
    records: int
    median: float | None = None


@dataclass(frozen=True)
class Breakdown:
    """The commonest values of a field, each with its count or its median of a measure."""

    by: str
    measure: str | None
    groups: list[Group]


@dataclass(frozen=True)
class Shift:
    """A term or value whose share differs between the latest third of the periods and those before."""

    item: Fact
    since: date
    before: float
    lately: float
    shares: list[float | None]


@dataclass
class Trends:
    """Of a template's records, or of the pages."""

    template: str | None
    total: int
    dated: int
    dated_by: str
    series: list[Series] = field(default_factory=list)
    shifts: list[Shift] = field(default_factory=list)
    breakdowns: list[Breakdown] = field(default_factory=list)


@dataclass
class Findings:
    name: str
    site: str | None
    language: str
    as_of: date | None
    pages: int
    duplicates: int
    records: int
    clusters: list[Cluster] = field(default_factory=list)
    classes: Classes | None = None
    unmatched_labels: list[str] = field(default_factory=list)
    rare_labels: list[str] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    trends: list[Trends] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
    report: str = ""
