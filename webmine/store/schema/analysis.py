"""The tables that `analyze` fills. docs/analysis.md describes them."""

from sqlalchemy import BigInteger, Date, Double, Index, Integer, String, Table

from webmine.store.columns import LongText, Name
from webmine.store.schema.defining import ColumnType, primary, table

_Analysis = String(255)  # the names of a site and a template, and two dates


def _numbered(name: str, /, **columns: ColumnType) -> Table:
    """`site` is NULL for an analysis of several sites."""
    return table(name, primary("analysis", _Analysis), primary("number", Integer), site=Name, **columns)


runs = _numbered("analysis_runs", as_of=Date, pages=BigInteger, records=BigInteger, accuracy=Double, findings=LongText)

# One row a page, from the last analysis that covered it, so that a join never multiplies rows.
pages = table(
    "analysis_pages",
    primary("page_id"),
    Index("webmine_analysis_pages_by_analysis", "analysis"),
    site=Name,
    url=LongText,
    analysis=_Analysis,
    cluster=Integer,
    cluster_name=LongText,
    label=LongText,
    label_source=Name,  # given, predicted or unsure
    confidence=Double,
)

clusters = _numbered(
    "analysis_clusters", name=LongText, pages=BigInteger, terms=LongText, typical_title=LongText, typical_url=LongText
)

labels = _numbered(
    "analysis_labels",
    label=LongText,
    given=BigInteger,
    predicted=BigInteger,
    tested_precision=Double,
    tested_recall=Double,
    terms=LongText,
)

rules = _numbered(
    "analysis_rules",
    template=Name,
    antecedent=LongText,
    consequent=LongText,
    matches=BigInteger,
    support=Double,
    confidence=Double,
    lift=Double,
)

groups = _numbered(
    "analysis_groups", template=Name, measure=Name, field=Name, value=LongText, records=BigInteger, median=Double
)

trends = _numbered(
    "analysis_trends",
    template=Name,
    measure=Name,
    field=Name,
    value=LongText,
    unit=Name,
    direction=Name,
    slope=Double,
    method=Name,
)

series = _numbered("analysis_series", trend=Integer, starts_on=Date, observed=Double, forecast=Double, error=Double)

shifts = _numbered(
    "analysis_shifts", template=Name, field=Name, value=LongText, since=Date, share_before=Double, share_since=Double
)

TABLES = (runs, pages, clusters, labels, rules, groups, trends, series, shifts)
