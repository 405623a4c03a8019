"""The report as HTML."""

from itertools import groupby

from jinja2 import Environment, FunctionLoader, StrictUndefined

from webmine.analysis.findings import Findings, Series, Trends
from webmine.analysis.report.charts import chart, sparkline
from webmine.analysis.report.prose import Prose
from webmine.analysis.report.wording import number, resource
from webmine.analysis.request import Request
from webmine.analysis.trends.forecast import FEWEST_KNOWN
from webmine.console import plain

_PANELS = 6


def render(findings: Findings, request: Request) -> str:
    environment = Environment(
        loader=FunctionLoader(resource),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    prose = Prose(findings)
    environment.globals |= {"say": prose.say, "prose": prose, "chart": chart, "sparkline": sparkline, "panels": _panels}
    environment.globals["fewest"] = FEWEST_KNOWN
    environment.filters |= {
        "number": number,
        "share": lambda share: f"{share:.1%}",
        "sentence": lambda text: (
            text.strip()[:1].upper() + text.strip()[1:] if findings.language == "en" else text.strip()
        ),
    }
    return plain(environment.get_template("page.html").render(vars(findings), request=request))


def _panels(trends: Trends, whole: Series) -> list[Series]:
    """The groups to draw below a series: those of its first field. Ones that move come before the merely large."""
    parts = (each for each in trends.series if each.by and each.measure == whole.measure)
    parts = (each for each in parts if each.values != whole.values)  # a group that is everything shows nothing new
    first = next((list(group) for _, group in groupby(parts, lambda each: each.by)), [])
    return sorted(first, key=lambda each: each.direction == "steady")[:_PANELS]
