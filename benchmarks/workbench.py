"""How long a click in the picker takes to show its preview, in Chromium, and how good a table the clicks give.

usage: workbench.py [CORPUS [SITE ...]] [--shots FOLDER]

With no corpus it measures the demo. For each site it clicks the true values of the first record and, in a list, the
first value of the second, then saves. The time runs from the release of the button to the frame that shows the preview.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from webmine.teaching.material import Material
from webmine.workspace import Workspace

WEBMINE = [sys.executable, "-m", "webmine"]
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
DEMO = {
    "http://demo.localhost/en/jobs": [
        {"title": "Senior Python Developer", "company": "Teapot Cloud Software", "city": "London"},
        {"title": "Data Analyst"},
    ]
}

# Points at the smallest element that shows a value, the nearest to the last one, and selects the value if it is a part.
CLICK = """async (value) => {
  const frame = document.querySelector("iframe").contentWindow;
  const squeezed = (text) => text.replace(/\\s/g, "");
  const shows = (element) => squeezed(element.textContent).includes(squeezed(value));
  const cost = (element) =>
    (element.checkVisibility() ? 0 : 1e7) + (squeezed(element.textContent) === squeezed(value) ? 0 : 300) +
    Math.abs(element.dataset.wm - (frame.last ?? 0)) * (frame.last ? 1 : 0.01);
  const [element] = [...frame.document.querySelectorAll("body [data-wm]:not(style)")]
    .filter((each) => shows(each) && ![...each.children].some(shows))
    .sort((one, other) => cost(one) - cost(other));
  if (!element) return null;
  frame.last = Number(element.dataset.wm);
  element.scrollIntoView({ block: "center" });
  if (squeezed(element.textContent) !== squeezed(value)) {
    const { find } = await import("/static/js/ranges.js");
    const range = find(element, value);
    if (!range) return null;
    frame.getSelection().removeAllRanges();
    frame.getSelection().addRange(range);
  }
  await new Promise((resolve) => setTimeout(resolve, 200));
  const start = performance.now();
  element.dispatchEvent(new frame.MouseEvent("mouseup", { bubbles: true }));
  await new Promise((resolve) => {
    // Until the popover is open, what is drawn is still the preview of the click before.
    const drawn = () => document.querySelector(".popover").hidden || resolve();
    new MutationObserver(drawn).observe(document.querySelector(".live .sheet"), { childList: true });
    setTimeout(resolve, 20000);
  });
  await new Promise(requestAnimationFrame);
  const first = performance.now() - start;
  const marks = [...frame.CSS.highlights.values()].flatMap((colour) => [...colour]);
  const isShown = marks.some((range) => squeezed(range.toString()) === squeezed(value));
  while (document.querySelector(".live").dataset.waiting) await new Promise((resolve) => setTimeout(resolve, 20));
  return [isShown ? first : performance.now() - start, performance.now() - start];
}"""


class Click(NamedTuple):
    shown: float  # ms until the first preview that has the value
    learned: float  # ms until the learned one
    is_right: bool  # taken for a new field, or for a second record, as was meant


def load(folder, corpus, names):
    """Each site's pages with their true records. Corpus pages link to real hosts, so they are read from disk."""
    if not corpus:
        subprocess.run([*WEBMINE, "crawl", "site"], cwd=folder, check=True, capture_output=True)
        yield "demo", DEMO
        return
    for path in [*sorted(corpus.glob("list/*/truth.json")), *sorted(corpus.glob("detail/*/truth.json"))]:
        site, truths = path.parent.name, sorted(json.loads(path.read_text("utf-8"))["pages"].items())
        if not names or site in names:
            read_from_disk(folder, site, path.parent / "pages")
            yield site, {f"http://mirror.invalid/{name}.html": records_of(truth) for name, truth in truths}


def read_from_disk(folder, site, pages):
    body = min(pages.iterdir()).read_bytes()
    if body.decode("utf-8", "ignore").encode() == body:  # many were saved again as UTF-8, with a stale <meta>
        (folder / "rules" / site).mkdir(parents=True)
        (folder / "rules" / site / "site.yaml").write_text("encoding: utf-8\n")
    arguments = ["crawl", "archive", "-a", f"site={site}", "-a", f"source={pages.resolve()}"]
    subprocess.run([*WEBMINE, *arguments], cwd=folder, check=True, capture_output=True)


def records_of(truth):
    return truth.get("records") or [{name: next(iter(values), None) for name, values in truth["fields"].items()}]


@contextmanager
def workbench(folder):
    command = [*WEBMINE, "ui", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as driver,
    ):
        try:
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
            address = server.stdout.readline().split()[-1]
            yield browser.new_page(base_url=address, viewport={"width": 1360, "height": 820}, locale="en-US")
        finally:
            server.terminate()


def pick(tab, name, value, is_second):
    took = tab.evaluate(CLICK, value)
    if took is None or not tab.locator(".popover").is_visible():
        return None
    is_right = tab.get_by_label("Name of the field").is_visible() != is_second
    if not is_right:
        tab.locator(".popover").get_by_role("button", name=name if is_second else "A new field", exact=True).click()
    if not is_second:
        tab.get_by_label("Name of the field").fill(name)
    tab.wait_for_timeout(200)
    tab.get_by_role("button", name="Done", exact=True).click()
    tab.wait_for_timeout(200)
    tab.wait_for_selector(".live:not([data-waiting=sketch])")
    return Click(*took, is_right)


def teach(tab, site, url, records, shots):
    tab.goto("about:blank")
    tab.goto(f"/#/{site}/picker?url={quote(url, safe='')}")
    tab.wait_for_selector(".side .fill > :is(h3, p)")
    tab.frame_locator("iframe").locator("[data-wm-picking]").wait_for(state="attached")
    values = [(f"my_{name}", value, False) for name, value in records[0].items() if value]
    values[1:1] = [(values[0][0], record[values[0][0][3:]], True) for record in records[1:2]]
    clicks = [each for value in values if (each := pick(tab, *value))]
    tab.wait_for_selector(".live[data-waiting='']", timeout=120_000)
    if shots:
        tab.screenshot(path=shots / f"{site}.png")
    if tab.get_by_role("button", name="Save and mine").is_enabled():
        tab.get_by_role("button", name="Save and mine").click()
        tab.wait_for_selector("tr.openable, .side form .notice", timeout=120_000)
    return clicks


def score(folder, site, truths):
    """F1 of the values in the fields of the first record."""
    material = Material(Workspace.at(folder / "data", folder / "rules"), site)
    template, names = (
        material.existing("items"),
        [name for name, text in next(iter(truths.values()))[0].items() if text],
    )

    def bag(url, records, prefix):
        cells = ((name, record.get(prefix + name)) for record in records for name in names)
        return Counter((url, name, "".join(text.split())) for name, text in cells if text)

    said = sum((bag(url, template.extract(material.page(url)), "my_") for url in truths if template), Counter())
    true = sum((bag(url, records, "") for url, records in truths.items()), Counter())
    return 2 * (said & true).total() / (said.total() + true.total())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?", type=Path)
    parser.add_argument("sites", nargs="*")
    parser.add_argument("--shots", type=Path, help="a folder for a screenshot of each site")
    options, clicks, scores = parser.parse_args(), [], []
    with tempfile.TemporaryDirectory() as name, workbench(folder := Path(name)) as tab:
        for site, truths in load(folder, options.corpus, options.sites):
            found = teach(tab, site, *next(iter(truths.items())), options.shots)
            clicks += found
            scores += [score(folder, site, truths)] if options.corpus else []
            times = " ".join(f"{each.shown:.0f}/{each.learned:.0f}{'' if each.is_right else '?'}" for each in found)
            print(f"{site:26} {f'F1 {scores[-1]:.2f}' if scores else ''}  ms: {times}", flush=True)
    for stage in ("shown", "learned"):
        times = sorted(getattr(each, stage) for each in clicks)
        print(
            f"{stage}: median {median(times):.0f} ms, slowest {times[-1]:.0f} ms, "
            f"{sum(took <= 300 for took in times)} of {len(times)} within 300 ms"
        )
    print(f"{sum(each.is_right for each in clicks)} rightly taken for a new field or a second record (? if not)")
    if scores:
        print(f"mean F1 {mean(scores):.3f}")


if __name__ == "__main__":
    main()
