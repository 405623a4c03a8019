"""Seeded odd pages, samples and rule files. Each gives a usable result, or an InputError."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

import webmine
from webmine.errors import InputError
from webmine.extraction import to_yaml
from webmine.extraction.discovery import propose
from webmine.extraction.files import parse_template
from webmine.extraction.names import check_field_names
from webmine.extraction.shown import shown

SEEDS = range(25)
FILE = Path("things.yaml")
TAGS = "div div p span a b li ul td tr table th dl dt dd h1 h2 pre i o:p my-card x.y font svg script select br".split()
ATTRIBUTES = """;;;class=row;class='a b';class="it's";class='"x" &#39y&#39';class='a[1] b.c $d';id=n1;href=/item/1;
    href='http://[bad';href=#;colspan=0;colspan=999;rowspan=2;title=Leeds;:x=1;@click=Leeds;data-a.b=合肥;xml:lang=Bath;
    1a=York;style=display:none;src=a.png;class=' '""".split(";")
WORDS = (
    "Leeds York Bath 合肥 地点： City: 2024-03-05 $5 12 1 ... a'b\"c e\u0301 [x] null true 007 {} &amp; &lt;".split()
)
WORDS += [*"|：'\"\u200b\xa0\n ßİﬁ㍿𠀀\x85\u2028(\\~#\ufeff\x7f\u202eé*", " | ", ", ", "- ", "很长的一句话，" * 12]


def markup(rng, depth=0):
    """A page's frame. Each `@@` is where its texts differ from those of its siblings."""
    if depth > 3 or rng.random() < 0.2:
        return rng.choice(["@@", "@@", rng.choice(WORDS), rng.choice(WORDS) + "@@"])
    tag, inner = rng.choice(TAGS), "".join(markup(rng, depth + 1) for _ in range(rng.randint(1, 3)))
    return f"<{tag} {rng.choice(ATTRIBUTES)}>{inner}</{tag}>" * rng.choice([1, 1, 1, 1, 4])


def site(rng):
    frame = "".join(markup(rng) for _ in range(3))
    urls = rng.choice(
        [[None] * 3, [f"http://a.test/{rng.choice(['x/', '[', '*', '?q=', '%2A$', '.*'])}{n}" for n in "abc"]]
    )
    pages = []
    for url in urls:
        parts = (frame if rng.random() < 0.8 else markup(rng)).split("@@")
        html = "".join(part + rng.choice(WORDS) + rng.choice(["", f"w{rng.randrange(99)}"]) for part in parts)
        pages.append(webmine.read(html, url))
    return pages


def sample(rng, page):
    texts = [*map(shown, page.root.iter("*")), *page.root.xpath("//text() | //@*"), None]
    names = rng.sample(["title", "city", "tags"], rng.randint(1, 3))
    return page, [{name: rng.choice(texts) for name in names} for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3]))]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_learned_can_be_saved_read_and_refined(seed):
    rng, template = random.Random(seed), None
    pages = site(rng)
    for _ in range(4):
        try:
            template = webmine.learn([sample(rng, rng.choice(pages))], pages, name=FILE.stem, base=template)
        except InputError:
            continue
        saved = parse_template(to_yaml(template), FILE)
        assert saved == template
        template = saved
        assert all(list(record) == list(template.fields) for page in pages for record in template.extract(page))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_discovered_has_valid_names(seed):
    pages = site(random.Random(seed))
    for records in (records for page in pages for records in webmine.discover(page)):
        assert records and all(record.keys() == records[0].keys() for record in records)
    for proposal in propose(pages):
        check_field_names(proposal.fields)


RULES = """fields: {title: text, tags: list}
key: [title]
rules:
  - urls: /x/*
    signs: [//p, "count(//b)<99"]
    select:
      title: [{xpath: //p, after: a, split: "|", part: 1, of: 2}, {label: City}, {column: Leeds, regex: (.)}]
      tags: {css: div a, all: true, absolute: true}
  - each: //*[span or b]
    span: 2
    reshape: lines
    within: //div
    link: .//a/@href
    select: {title: "*[1]"}
samples:
  - {page: a.html, records: [{title: A, tags: [B, C]}]}
"""
PIECES = r"""[ ] { } : , - ? & * ! | > ' " # @ % ` ~ = << &a *a !!set !!binary !!int !x 0 -1 1e99 2024-13-45 0x_ .nan
    null "\0" "\ud800" "\x01" [] {} [[a]] {a:b} {[a]:b} // / . .. ( ) ../.. namespace::* comment() /@* text() node()
    [1|2] [count(1)] [(@a)and(contains(.))] [b[1]=count(1)] [sum(1)] name(1) 1 'x' a|b :nth-child(2) ::text :has(b)
    (?P<x>a) (?<=a+) (?i) a{99999999999} columns 99999999999999999999 --- ... %YAML""".split()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_rule_file_is_refused_or_works(seed):
    rng = random.Random(seed)
    pages = site(rng)
    for _ in range(10):
        words = re.split(r"([\s,{}\[\]]+)", RULES)
        place, piece = 2 * rng.randrange(len(words) // 2), rng.choice(PIECES)
        words[place] = rng.choice([piece, words[place] + piece, f'"{words[place]}{piece}"', f"{piece} {words[place]}"])
        with suppress(InputError):
            template = parse_template("".join(words), FILE)
            assert parse_template(to_yaml(template), FILE) == template
            assert all(isinstance(template.observe(page), list) for page in pages)
            assert template.version and template.wants("http://a.test/x/1") in (True, False)
