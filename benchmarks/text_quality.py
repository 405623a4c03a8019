"""Measure the shipped summaries and keywords beside the first-sentences baseline, and time `digest`.

usage: python benchmarks/text_quality.py CORPUS [FOLDER_OF_HTML ...]      (needs nltk)

The shipped models have seen this corpus: `train_text.py` prints the figures to expect on other texts.
"""

import subprocess
import sys
import time
from itertools import accumulate
from pathlib import Path
from statistics import mean

from text_corpus import BUDGETS, f1_at_5, rouge_1, rows

import webmine
from webmine.text import digest, keywords, summarize
from webmine.text.clauses import versions
from webmine.text.sentences import split

FIRST_CALL = "import time, webmine.text as t; s = time.process_time(); t.digest({!a}); print(time.process_time() - s)"


def first_sentences(text, most, chars):
    sentences = [sentence for sentence, _ in split(text)]
    if chars is None:
        return " ".join(sentences[:most])
    fitting = sum(size <= chars for size in accumulate(map(len, sentences)))
    return "".join(sentences[:fitting]) or versions(sentences[0], chars)[-1]


def accuracy(corpus, language):
    texts, budget = rows(corpus, "summary", language), BUDGETS[language]
    ours = mean(rouge_1(language, summarize(row["text"], row["title"], *budget), row["summary"]) for row in texts)
    first = mean(rouge_1(language, first_sentences(row["text"], *budget), row["summary"]) for row in texts)
    print(f"summary_{language}: {ours:.3f} (first sentences {first:.3f})")
    texts = rows(corpus, "keywords", language)
    found = mean(f1_at_5(language, keywords(row["text"], row["title"]), row["keywords"]) for row in texts)
    print(f"keywords_{language}: {found:.3f}")


def speed(name, texts):
    """One pass, as in a crawl: every text is new, and so is each word the first time."""
    digest(*texts[0])
    start = time.process_time()
    for text, title in texts[1:]:
        digest(text, title)
    print(f"{name}: {1000 * (time.process_time() - start) / (len(texts) - 1):.2f} ms a text, {len(texts)} texts")


def main(corpus, *sites):
    for site in sites:
        pages = (webmine.read(file.read_bytes()) for file in sorted(site.rglob("*.html")))
        speed(site, [(page.text, page.title) for page in pages if page.kind == "content"])
    for language, size in (("en", 5000), ("zh", 1500)):
        texts = [row["text"] for task in ("summary", "topics") for row in rows(corpus, task, language)]
        speed(f"{language}, {size} characters", [(text[:size], None) for text in texts if len(text) >= size])
        speed(f"{language}, 10 million characters", [(("\n".join(texts) * 10)[: 10**7], None)] * 20)
        seconds = float(subprocess.check_output([sys.executable, "-c", FIRST_CALL.format(texts[0])]))
        print(f"{language}, first call: {1000 * seconds:.0f} ms")
        accuracy(corpus, language)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
