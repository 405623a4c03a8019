"""Measure the learner with other samples than the first, and time it.

    python benchmarks/learning.py FOLDER

FOLDER is the corpus that accuracy.py describes. Each site is learned again from each of its first four pages in turn.
Then come trials on the manuals of Debian's postgresql-doc-15, gimp-help-zh-cn and python-django-doc, where installed.
"""

import json
import sys
import time
from pathlib import Path
from statistics import mean, median

from accuracy import f1, record_bag, sites, squeeze

import webmine
from webmine.extraction.shown import shown

TURNS = 4
POSTGRESQL, GIMP = Path("/usr/share/doc/postgresql-doc-15/html"), Path("/usr/share/gimp/2.0/help/zh_CN")
DJANGO = Path("/usr/share/doc/python-django-doc/html")
MEANING = "following-sibling::dd[1]/p[1]"
# Pages, and the XPaths of the true records and of their fields.
MANUALS = [
    (POSTGRESQL, "sql-[a-d]*", ".", "//h2/span[@class='refentrytitle']", "//div[h2='Description']/*[not(self::h2)]"),
    (POSTGRESQL, "catalog-pg-*", ".", "(//h2)[1]", "//div[@class='sect1']/p[1]"),
    (POSTGRESQL, "catalog-pg-*", "//td[@class='catalog_table_entry']", "p[1]/code[@class='structfield'][1]", "p[2]"),
    (POSTGRESQL, "functions-*", "//td[@class='func_table_entry']", "p[1]", "p[not(@class)][1]"),
    (POSTGRESQL, "runtime-config-*", "//dl[@class='variablelist']/dt[@id]", "(.//code[@class='varname'])[1]", MEANING),
    (POSTGRESQL, "sql-create*", "//div[h2='Parameters']/div/dl/dt", ".", MEANING),
    (POSTGRESQL, "release-15-*", "//div[@class='sect2'][2]//ul[@class='itemizedlist']/li", "p[1]"),
    (GIMP, "gimp-filter-*", ".", "(//*[@class='title'])[1]", "(//div[@class='sect3'])[1]/p[1]"),
    (GIMP, "gimp-filter-*", "//dl[@class='variablelist']/dt", ".", MEANING),
    (GIMP, "glossary*", "//dl/dt[span[@class='glossterm']]", ".", MEANING),
    (DJANGO, "topics/*.html", ".", "//div[@class='section'][h1]/*[not(self::h1)]"),
    (DJANGO, "ref/settings.html", "//*[h3]", "h3/code", "p[1]"),
    (DJANGO, "ref/*.html", "//dl[@class='py function']", "dt[1]/*[contains(@class, 'descname')]", "dd/p[1]"),
    (DJANGO, "releases/[23].*.*.html", "//*[@id='s-bugfixes']/ul/li", "."),
]


def timed(function, *args):
    start = time.process_time()
    return function(*args), time.process_time() - start


def detail(pages, truths, count, times):
    given = [{name: next(iter(values), None) for name, values in truth["fields"].items()} for truth in truths[:count]]
    samples = [(page, [record]) for page, record in zip(pages, given, strict=False)]
    template, learning = timed(webmine.learn, samples, pages[count:])
    found, applying = timed(lambda: [template.extract(page) or [{}] for page in pages[count:]])
    times.append((learning, 1000 * applying / len(found), len(pages), count))
    for name in given[0]:
        said = [squeeze(records[0].get(name)) for records in found]
        true = [[squeeze(value) for value in truth["fields"][name]] for truth in truths[count:]]
        if any(true):
            hits = sum(value in accepted for value, accepted in zip(said, true, strict=True))
            yield f1(hits, sum(map(bool, said)), sum(map(bool, true)))


def listed(pages, truths, turn, times):
    given = truths[0]["records"][2 * turn : 2 * turn + 2]
    template, names = webmine.learn([(pages[0], given)], pages[1:]), list(given[0])
    known = record_bag(given, names)
    found, applying = timed(lambda: [record for page in pages for record in template.extract(page)])
    times.append(1000 * applying / len(pages))
    have = record_bag(found, names) - known
    want = record_bag([record for truth in truths for record in truth["records"]], names) - known
    return f1((have & want).total(), have.total(), want.total())


def true_records(page, each, fields):
    return [
        {f"field_{n}": "\n".join(map(shown, record.xpath(xpath))) or None for n, xpath in enumerate(fields)}
        for record in page.root.xpath(each)
    ]


def manual(folder, pattern, each, *fields):
    """F1 of whole records on up to 24 pages, learned in turn from each of the first two that make a full sample."""
    files = sorted(folder.glob(pattern))[:24]
    pages = [webmine.read(file.read_bytes(), f"http://manual.test/{file.relative_to(folder)}") for file in files]
    truths = {page: true_records(page, each, fields) for page in pages}
    least = 1 if each == "." else 3
    full = [page for page in pages if len(truths[page]) >= least and all(all(r.values()) for r in truths[page][:2])]
    for sample in full[:2]:
        given = [
            {name: text if len(text) < 300 else f"{text[:30]} ... {text[-30:]}" for name, text in record.items()}
            for record in truths[sample][:2]
        ]
        template = webmine.learn([(sample, given)], pages)
        have = record_bag([record for page in pages for record in template.extract(page)], given[0])
        want = record_bag([record for page in pages for record in truths[page]], given[0])
        yield f1((have & want).total(), have.total(), want.total())


def main(root):
    scores, times, list_times = {"detail_1": [], "detail_3": [], "list": []}, [], []
    for _, pages, truths in sites(root, "detail"):
        for turn in range(TURNS):
            for count in (1, 3):
                turned = pages[turn:] + pages[:turn], truths[turn:] + truths[:turn]
                scores[f"detail_{count}"] += detail(*turned, count, times)
    for _, pages, truths in sites(root, "list"):
        scores["list"] += [listed(pages, truths, turn, list_times) for turn in range(TURNS)]
    scores["manuals"] = [score for trial in MANUALS for score in manual(*trial)]
    learning = [seconds for seconds, _, pages, count in times if pages >= 50 and count == 3]
    applying = [milliseconds for _, milliseconds, _, _ in times]
    figures = {name: mean(values) for name, values in scores.items() if values}
    figures |= {"learn_s_median": median(learning), "learn_s_most": max(learning)}
    figures |= {"apply_ms_median": median(applying), "apply_ms_mean": mean(applying), "apply_ms_most": max(applying)}
    figures |= {"apply_list_ms_median": median(list_times), "apply_list_ms_most": max(list_times)}
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
