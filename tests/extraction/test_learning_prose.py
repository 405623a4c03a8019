"""Sentences and passages, whose length and inline markup differ from record to record."""

import webmine

TOPICS = ["harbour", "library", "archive", "orchard", "bakery", "foundry"]
FILLER = "It keeps long hours and welcomes visitors of every age throughout the year. "


def page(main, number=0):
    return webmine.read(f"<div id=part-{TOPICS[number]}><div class=main>{main}</div></div>", f"http://a.test/{number}")


def change(number):
    name = f"<code><span class=pre>{TOPICS[number]}</span></code>" if number % 3 == 2 else TOPICS[number]
    return f"Fixed the opening hours of the {name} for the winter (<a href=/ticket/{number}>#{number}</a>)."


def plain(html):
    return webmine.read(f"<p>{html}").root.xpath("string()")


def test_sentences_are_records_whatever_their_markup_and_what_they_cite_is_not_their_page():
    pages = [page("<ul class=changes>" + "".join(f"<li>{change(n)}" for n in range(6)), number) for number in range(3)]
    template = webmine.learn([(pages[0], [{"text": plain(change(n))} for n in (0, 1)])], pages[1:])
    assert [(each.values["text"], each.url) for each in template.observe(pages[2])] == [
        (plain(change(n)), None) for n in range(6)
    ]


def test_a_definition_is_not_cut_at_its_first_inline_element():
    meanings = [f"The name of the {topic} in the register." for topic in TOPICS[:2]]
    meanings += [f"The place where the old town keeps <code>{topic}</code> notes. {FILLER * 3}" for topic in TOPICS[2:]]
    terms = page("<dl>" + "".join(f"<dt>{a}<dd><p>{b}" for a, b in zip(TOPICS, meanings, strict=True)))
    template = webmine.learn([(terms, [{"term": TOPICS[n], "meaning": meanings[n]} for n in (0, 1)])])
    assert [record["meaning"] for record in template.extract(terms)] == [plain(each).strip() for each in meanings]


def test_a_sample_of_one_paragraph_stands_for_its_whole_section():
    def duties(number):
        return [f"You will look after the {TOPICS[number]} on day {day} of the week." for day in range(number + 1)]

    def posting(number):
        section = "".join(f"<p>{duty}" for duty in duties(number))
        return page(f"<div><h2>Duties</h2>{section}</div><div><h2>Terms</h2><p>Full time.</div>", number)

    pages = list(map(posting, range(5)))
    template = webmine.learn([(pages[0], [{"duties": duties(0)[0]}])], pages[1:])
    assert template.extract(pages[3]) == [{"duties": "\n".join(duties(3))}]


def test_a_passage_does_not_end_at_a_common_word():
    def story(number, second):
        lines = [f"News of the {TOPICS[number]}. {FILLER * 3}".strip(), f"{second} doors open at nine."]
        return page("<br>".join([*lines, "The editors welcome your letters."]), number), "\n".join(lines)

    (sample, _), (other, text) = story(0, "Its"), story(1, "The")
    template = webmine.learn([(sample, [{"body": "News of the harbour ... open at nine."}])], [other])
    assert template.extract(other) == [{"body": text}]


def test_discovery_keeps_a_sentence_in_one_cell():
    note = "The <code>SQL</code> declaration of the function for the {} must look like this one."
    items = "".join(f"<li><h3><a href=/{topic}>{topic}</a></h3><p>{note.format(topic)}" for topic in TOPICS)
    assert plain(note.format(TOPICS[0])) in webmine.discover(page(f"<ul>{items}"))[0][0].values()


def test_examples_from_a_section_and_a_subsection():
    entries = [f"<dl class=entry><dt>{topic}<dd>Open on day {n}</dl>" for n, topic in enumerate(TOPICS)]
    inner = f"<div><h3>More</h3>{''.join(entries[1:4])}</div>"
    sample = page(f"<div><h2>A</h2>{entries[0]}</div><div><h2>B</h2>{inner}</div><div>{''.join(entries[4:])}</div>")
    records = [{"name": topic, "note": f"Open on day {n}"} for n, topic in enumerate(TOPICS)]
    assert webmine.learn([(sample, records[:2])]).extract(sample) == records
