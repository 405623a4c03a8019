"""Findings as rows of the analysis tables."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import chain, count

from webmine.analysis.collection import Collection
from webmine.analysis.findings import Findings, Series
from webmine.analysis.subjects.classes import Verdict
from webmine.analysis.vectors import Numbers
from webmine.store.columns import to_json
from webmine.store.statements import Values


def rows_of(
    findings: Findings, collection: Collection, numbers: Numbers, verdicts: Mapping[int, Verdict]
) -> dict[str, list[Values]]:
    """By table. `numbers` are the pages' clusters."""
    series = [each for trends in findings.trends for each in trends.series]
    return {
        "analysis_runs": [_run(findings)],
        "analysis_pages": list(_pages(findings, collection, numbers, verdicts)),
        "analysis_clusters": [
            asdict(each) | {"name": each.name, "terms": to_json(each.terms)} for each in findings.clusters
        ],
        "analysis_labels": list(_labels(findings)),
        "analysis_rules": list(_rules(findings)),
        "analysis_groups": list(_groups(findings)),
        "analysis_trends": [_trend(each) for each in series],
        "analysis_series": [point for number, each in enumerate(series, 1) for point in _points(number, each)],
        "analysis_shifts": list(_shifts(findings)),
    }


def _run(findings: Findings) -> Values:
    return {
        "as_of": findings.as_of,
        "pages": findings.pages,
        "records": findings.records,
        "accuracy": findings.classes and findings.classes.accuracy,
        "findings": "\n".join(findings.sentences),
    }


def _pages(
    findings: Findings, collection: Collection, numbers: Numbers, verdicts: Mapping[int, Verdict]
) -> Iterator[Values]:
    names = {cluster.number: cluster.name for cluster in findings.clusters}
    for page, row in chain(zip(collection.pages, count()), collection.copies):
        label, source, confidence = verdicts.get(row, (None, None, None))
        number = int(numbers[row])
        yield {
            "page_id": page.id,
            "site": page.site,
            "url": page.url,
            "cluster": number or None,
            "cluster_name": names.get(number),
            "label": label,
            "label_source": source,
            "confidence": confidence,
        }


def _labels(findings: Findings) -> Iterator[Values]:
    for label in findings.classes.labels if findings.classes else ():
        yield {
            "label": label.name,
            "given": label.given,
            "predicted": label.predicted,
            "tested_precision": label.precision,
            "tested_recall": label.recall,
            "terms": to_json(label.terms),
        }


def _rules(findings: Findings) -> Iterator[Values]:
    for rule in findings.rules:
        figures = {name: getattr(rule, name) for name in ("template", "matches", "support", "confidence", "lift")}
        yield figures | {"antecedent": " & ".join(map(str, rule.given)), "consequent": str(rule.then)}


def _groups(findings: Findings) -> Iterator[Values]:
    for trends in findings.trends:
        for each in trends.breakdowns:
            shared: Values = {"template": trends.template, "measure": each.measure, "field": each.by}
            yield from (
                shared | {"value": one.name, "records": one.records, "median": one.median} for one in each.groups
            )


def _trend(series: Series) -> Values:
    copied = {name: getattr(series, name) for name in ("template", "measure", "unit", "direction", "slope")}
    return copied | {"field": series.by, "value": series.group, "method": series.forecast and series.forecast.method}


def _points(trend: int, series: Series) -> Iterator[Values]:
    for start, value in zip(series.starts, series.values, strict=True):
        yield {"trend": trend, "starts_on": start, "observed": value, "forecast": None, "error": None}
    if ahead := series.forecast:
        for start, value, error in zip(ahead.starts, ahead.values, ahead.errors, strict=True):
            yield {"trend": trend, "starts_on": start, "observed": None, "forecast": value, "error": error}


def _shifts(findings: Findings) -> Iterator[Values]:
    for trends in findings.trends:
        for shift in trends.shifts:
            yield {
                "template": trends.template,
                "field": shift.item.field or None,
                "value": shift.item.value,
                "since": shift.since,
                "share_before": shift.before,
                "share_since": shift.lately,
            }
