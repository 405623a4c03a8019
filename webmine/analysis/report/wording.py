"""The report's phrases in one language, and how it writes numbers and dates."""

from datetime import date
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

from webmine.analysis.findings import Fact, Unit

_DATE_LENGTHS = {"month": 7, "year": 4}


class Wording:
    def __init__(self, language: str) -> None:
        self.phrases: dict[str, str] = YAML(typ="safe").load(resource(f"{language}.yaml"))

    def __call__(self, key: str, /, **values: Any) -> str:
        forms = self.phrases[key].split("|")
        return forms[0 if values.get("n") == 1 else -1].format(**values)

    def subject(self, template: str | None) -> str:
        return self("subject_records", template=template) if template else self("subject_pages")

    def what(self, template: str | None, measure: str | None) -> str:
        return self("median_of" if measure else "count_of", subject=self.subject(template), measure=measure)

    def item(self, *items: Fact) -> str:
        return self("and").join(str(item) if item.field else self("keyword", value=item.value) for item in items)


def resource(name: str) -> str:
    return files("webmine.analysis.report").joinpath(name).read_text("utf-8")


def number(value: float) -> str:
    """Whole from 100 on, and three digits below, or two below 1."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 4):.{3 if abs(value) >= 1 else 2}g}"


def period(start: date, unit: Unit) -> str:
    return start.isoformat()[: _DATE_LENGTHS.get(unit)]
