"""What the site profile adds on whole sites.

usage: python benchmarks/page_site.py [CORPUS]

Reads the four manuals, and with CORPUS also its sites of five pages or more.
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from page_corpus import corpus, f1, overlap, shingles
from page_manuals import MANUALS, manual

from webmine.page import SiteProfile, fingerprint, near_duplicates

MOST_PAGES = 1200


def refine(documents):
    profile = SiteProfile()
    for document in documents:
        profile.add("", document)
    return [profile.refine(document) for document in documents]


def figures(documents, examples):
    pairs = [
        pair for pair in zip(documents, examples, strict=True) if pair[1].kind == "content" and shingles(pair[1].text)
    ]
    overlaps = [overlap(f"{document.title}\n{document.text}", example.text) for document, example in pairs]
    images = [subtitle for document in documents for subtitle in document.subtitles if subtitle.type == "image"]
    return {
        "text F1": round(f1(overlaps), 3),
        "blocks": sum(len(document.blocks) for document in documents),
        "called index": f"{sum(document.kind == 'index' for document, _ in pairs)} of {len(pairs)}",
        "commonest title": Counter(document.title for document in documents).most_common(1)[0][1],
        "top images": len(images),
        "numbered": len({image.number for image in images} - {None}),
        "link groups": sum(len(document.link_groups) for document in documents),
    }


def report(name, sites):
    documents = [[example.read().document for example in site] for site in sites]
    start = time.process_time()
    refined = [document for site in documents for document in refine(site)]
    cost = 1000 * (time.process_time() - start) / len(refined)
    examples = [example for site in sites for example in site]
    copies = near_duplicates(
        enumerate(fingerprint(document.text) for document in refined if document.kind == "content")
    )
    print(f"{name}: {len(examples)} pages, profile {cost:.3f} ms a page, {len(copies)} near-duplicates")
    print("  alone:  ", figures([document for site in documents for document in site], examples))
    print("  refined:", figures(refined, examples))


def larger_sites(root):
    sites = defaultdict(list)
    for example in corpus(root):
        if example.text:
            sites[example.source, example.site].append(example)
    return [site for site in sites.values() if len(site) >= 5]


if __name__ == "__main__":
    for name in MANUALS:
        report(name, [list(manual(name, MOST_PAGES))])
    for root in sys.argv[1:]:
        sites = larger_sites(Path(root))
        report(f"{len(sites)} corpus sites", sites)
