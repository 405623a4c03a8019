"""Findings in plain sentences."""

from collections.abc import Iterator

from webmine.analysis.findings import Breakdown, Findings, Rule, Series, Trends
from webmine.analysis.report.wording import Wording, number, period
from webmine.analysis.subjects.classes import FEWEST_EXAMPLES
from webmine.analysis.subjects.clusters import FEWEST_PAGES
from webmine.analysis.trends.periods import FEWEST_DATED, FEWEST_PERIODS

_NAMED = 3
_BETTER_THAN_GUESSING = 0.2  # the share of a guess's errors that must be avoided


def sentences(findings: Findings) -> list[str]:
    """What was found first, and then what could not be."""
    prose = Prose(findings)
    return [sentence.strip() for sentence in (*prose.found(), *prose.lacking())]


class Prose:
    def __init__(self, findings: Findings) -> None:
        self.findings, self.say = findings, Wording(findings.language)

    def found(self) -> Iterator[str]:
        findings = self.findings
        yield self._size()
        for trends in findings.trends:
            yield from self._trends(trends)
        if findings.clusters:
            yield self.clusters()
        if findings.classes:
            yield self.classes()
        for template in dict.fromkeys(rule.template for rule in findings.rules):
            yield self._rule(next(rule for rule in findings.rules if rule.template == template))

    def lacking(self) -> Iterator[str]:
        findings, say = self.findings, self.say
        if unmatched := findings.unmatched_labels:
            yield say("unmatched", n=len(unmatched), example=unmatched[0])
        if findings.rare_labels:
            yield say("rare", n=FEWEST_EXAMPLES, names=say("comma").join(findings.rare_labels))
        yield from (self.too_little(trends) for trends in findings.trends if not trends.series)
        if findings.pages and not findings.clusters:
            yield self.clusters()
        if findings.pages and not findings.classes:
            yield self.classes()
        if findings.trends and not findings.rules:
            yield say("rules_none")

    def clusters(self) -> str:
        clusters, pages = self.findings.clusters, self.findings.pages
        if not clusters:
            return self.say("clusters_few" if pages < FEWEST_PAGES else "clusters_none", n=FEWEST_PAGES)
        terms = self.say("comma").join(f"“{term}”" for term in clusters[0].terms[:_NAMED])
        return self.say("clusters_found", n=len(clusters), share=clusters[0].pages / pages, terms=terms)

    def classes(self) -> str:
        if not (classes := self.findings.classes):
            return self.say("classes_none")
        useful = classes.accuracy - classes.guessing > _BETTER_THAN_GUESSING * (1 - classes.guessing)
        keys = ["classes_found" if useful else "classes_weak"]
        keys += ["classes_applied"] if classes.predicted or classes.abstained else []
        return self.say("space").join(self.say(key, n=len(classes.labels), **vars(classes)) for key in keys)

    def too_little(self, trends: Trends) -> str:
        needs = {"rows": FEWEST_DATED, "periods": FEWEST_PERIODS, "dated": trends.dated, "total": trends.total}
        return self.say("trends_few", subject=self.say.subject(trends.template), **needs)

    def series(self, series: Series) -> str:
        say, what = self.say, self.say.what(series.template, series.measure)
        what = say("within", what=what, by=series.by, group=series.group) if series.by else what
        units = {"n": len(series.starts), "unit": say(series.unit), "units": say(f"{series.unit}s")}
        text = say(series.direction, what=what, slope=number(abs(series.slope)), **units)
        if (ahead := series.forecast) and not series.by and ahead.values[0]:
            when = say(f"{series.unit}_of", start=period(ahead.starts[0], series.unit))
            text += say("space") + say(
                "expect", value=number(ahead.values[0]), when=when, error=number(ahead.errors[0])
            )
        return text

    def _size(self) -> str:
        findings, say = self.findings, self.say
        if not (findings.pages or findings.records):
            return say("nothing")
        sizes = {"pages": say("page", n=findings.pages), "records": say("record", n=findings.records)}
        copies = say("space") + say("duplicates", n=findings.duplicates) if findings.duplicates else ""
        return say("size" if findings.records else "size_pages", **sizes) + copies

    def _trends(self, trends: Trends) -> Iterator[str]:
        moving = [each for each in trends.series[1:] if each.direction != "steady"]
        moving.sort(key=lambda each: (each.by is not None, each.measure is None, -abs(each.slope)))
        yield from map(self.series, trends.series[:1] + moving[:2])
        if trends.series and trends.dated < trends.total / 2:
            subject = self.say.subject(trends.template)
            yield self.say("few_dated", subject=subject, dated=trends.dated, total=trends.total)
        if trends.template and trends.breakdowns:
            yield self._breakdown(
                trends, next((each for each in trends.breakdowns if each.measure), trends.breakdowns[0])
            )
        for key, rises in (("shift_up", True), ("shift_down", False)):
            if shifts := [each for each in trends.shifts if (each.lately > each.before) == rises][:_NAMED]:
                items = self.say("comma").join(self.say("shift_item", **vars(each)) for each in shifts)
                yield self.say(key, subject=self.say.subject(trends.template), since=shifts[0].since, items=items)

    def _breakdown(self, trends: Trends, breakdown: Breakdown) -> str:
        top, bottom = breakdown.groups[0], breakdown.groups[-1]
        if top.median is None or bottom.median is None:
            subject, share = self.say.subject(trends.template), top.records / trends.total
            return self.say("commonest", by=breakdown.by, subject=subject, top=top.name, share=share)
        ends = {"top": top.name, "most": number(top.median), "bottom": bottom.name, "least": number(bottom.median)}
        return self.say("highest", what=self.say.what(trends.template, breakdown.measure), by=breakdown.by, **ends)

    def _rule(self, rule: Rule) -> str:
        say = self.say
        sides = {"subject": say.subject(rule.template), "given": say.item(*rule.given), "then": say.item(rule.then)}
        return say("rule_found", confidence=rule.confidence, lift=rule.lift, **sides)
