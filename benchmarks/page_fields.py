"""Title, date and author against the corpus's labels, and CPU time beside trafilatura's.

usage: python benchmarks/page_fields.py CORPUS      (needs trafilatura)
"""

import sys
import time
from pathlib import Path
from statistics import mean

import trafilatura
from page_corpus import corpus


def timed(function, examples):
    function(examples[0])
    start = time.process_time()
    results = [function(example) for example in examples]
    return results, 1000 * (time.process_time() - start) / len(examples)


def report(name, pairs):
    pairs = [("".join((found or "").split()), "".join(wanted.split())) for found, wanted in pairs if wanted]
    right, missing = mean(found == wanted for found, wanted in pairs), mean(not found for found, _ in pairs)
    print(f"{name}: {right:.3f} exact, {missing:.3f} not found, of {len(pairs)}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    examples = [example for example in corpus(Path(sys.argv[1])) if example.kind == "content" and example.text]
    documents, ours = timed(lambda example: example.read().document, examples)
    pairs = list(zip(documents, examples, strict=True))
    report("title", [(document.title, example.title) for document, example in pairs])
    report("date", [(document.published, (example.date or "")[:10]) for document, example in pairs])
    report("author", [(document.author, example.author) for document, example in pairs])
    _, theirs = timed(lambda example: trafilatura.extract(example.body), examples)
    print(f"{len(examples)} pages: webmine {ours:.1f} ms a page, trafilatura {theirs:.1f} ms")
