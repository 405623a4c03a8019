import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webmine.errors import InputError
from webmine.text import digest, keywords, summarize, terms
from webmine.text.analysis import WINDOW

BRIDGE = [
    "The harbour bridge will close for repairs from March until the end of June.",
    "Engineers found cracks in the steel deck of the bridge during a winter inspection.",
    "It was a cold day.",
    "A free ferry will carry cyclists and walkers across the harbour during the repairs.",
    '"I never liked boats very much," one commuter said.',
    "Copyright 2026 Harbour Bridge News, all rights reserved.",
]
WATER = [
    "因供水管道检修，城东片区定于3月6日停止供水。",
    "停水时间为上午八点至下午六点，涉及十二个居民小区。",
    "请居民提前储水，停水期间关好水龙头。",
    "供水公司将安排送水车在小区门口供水。",
    "责任编辑：供水公司办公室。",
]
PIECES = [*BRIDGE, *WATER, *" \n\t\r.,，。“”（）\0\ud800é臺𠀀\u2028", "x = f(y);", "(AP) - A", "word " * 30, "字" * 50]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=25).map("".join)


def test_three_whole_sentences_in_their_order():
    assert summarize(" ".join(BRIDGE)) == " ".join([BRIDGE[0], BRIDGE[1], BRIDGE[3]])


@pytest.mark.parametrize("count", range(8))
def test_as_many_sentences_as_asked_for_or_as_there_are(count):
    summary = summarize(" ".join(BRIDGE), sentences=count)
    assert sum(sentence in summary for sentence in BRIDGE) == min(count, len(BRIDGE))


def test_chars_replaces_the_limit_of_three_sentences():
    assert summarize("".join(WATER), chars=1000) == "".join(WATER)
    assert summarize("".join(WATER), chars=1000, sentences=1) == WATER[0]


def test_a_chinese_summary_fills_its_room_with_whole_sentences():
    assert summarize("".join(WATER), chars=50) == WATER[0] + WATER[1]


def test_sentences_that_fit_exactly_are_kept():
    for text in (BRIDGE[0], f"{BRIDGE[0]} {BRIDGE[1]}", WATER[0] + WATER[1]):
        assert summarize(text, chars=len(text)) == text


def test_a_sentence_over_the_limit_gives_whole_clauses():
    assert summarize(WATER[1], chars=20) == "停水时间为上午八点至下午六点"
    assert summarize("The fare is 1,200 yen, which is too much for most of us.", chars=30) == "The fare is 1,200 yen"


def test_a_clause_over_the_limit_is_cut_between_words_and_says_so():
    assert summarize(BRIDGE[0], chars=26) == "The harbour bridge will…"


def test_repeats_are_left_out():
    again = "During a winter inspection, engineers found cracks in the steel deck of the bridge."
    summary = summarize(" ".join([BRIDGE[0], BRIDGE[0], BRIDGE[1], again, BRIDGE[3]]), sentences=5)
    assert (summary.count("will close"), summary.count("found cracks"), summary.count("ferry")) == (1, 1, 1)


def test_the_title_draws_the_summary_to_its_subject():
    text = "The council approved new parking charges for the town centre. A night ferry will link the harbour islands."
    assert "parking" in summarize(text, sentences=1)
    assert "ferry" in summarize(text, "Night ferry for harbour islands", sentences=1)


def test_a_cue_phrase_lifts_a_late_sentence():
    filler = "".join(f"第{n}组志愿者走访了{place}村。" for n, place in enumerate("东西南北前后上下新老"))
    assert "综上所述" in summarize(filler + "综上所述，农村养老服务仍然缺少护理人员和资金。", sentences=2)


def test_headings_rows_captions_and_code_are_not_sentences():
    lines = [
        "Installing the bridge monitor",
        "Figure 2.1. The sensors on the steel deck of the bridge",
        "bridge\tsteel deck\tThe bridge deck has forty sensors.",
        "from bridge.monitor import deck, sensors, and_more as m",
        "SELECT crack FROM deck WHERE bridge = 'harbour' AND steel;",
        "monitor = Monitor(deck)  # 监测桥面钢板上的所有裂缝",
        BRIDGE[1],
    ]
    assert summarize("\n".join(lines)) == BRIDGE[1]


def test_list_items_serve_where_there_are_no_sentences():
    items = ["1、负责招聘网站的数据采集与清洗", "2、维护数据库并优化查询性能"]
    assert summarize("\n".join(["岗位职责", *items])) == "\n".join(items)


def test_a_text_of_rows_gives_its_first_rows():
    assert summarize("Day\tHours\nMonday\t9-5\nTuesday\t9-1", sentences=2) == "Day Hours\nMonday 9-5"


@pytest.mark.parametrize("credit", ["LONDON (Reuters) - ", "(AP) — ", "Lisbon (AFP)"])
def test_a_news_credit_is_dropped(credit):
    assert summarize(credit + BRIDGE[0]) == BRIDGE[0]


def test_a_name_with_its_abbreviation_is_no_credit():
    text = "Structured Query Language (SQL) - The language of databases is fifty years old."
    assert summarize(text) == text


@pytest.mark.parametrize("text", ["", " \n\t ", "\0"])
def test_no_text_gives_nothing(text):
    assert digest(text) == ("", [])


def test_only_the_beginning_of_a_long_text_is_read():
    beginning = " ".join(BRIDGE * (WINDOW // 100))
    assert digest(beginning + " Zebras graze." * 100_000) == digest(beginning)


def test_a_long_summary_reads_further():
    text = " ".join(f"Sensor s{n} watches girder g{n} of the bridge." for n in range(2000))
    assert summarize(text, sentences=500).count("Sensor") == 500
    assert 19_900 < len(summarize(text, chars=20_000)) <= 20_000


@pytest.mark.parametrize("limits", [{"sentences": -1}, {"chars": 1.5}, {"chars": "140"}])
def test_a_wrong_limit_is_named(limits):
    with pytest.raises(InputError, match=f"{next(iter(limits))} must be a whole number"):
        summarize("Some text.", **limits)


def test_bytes_are_refused_with_the_fix():
    with pytest.raises(InputError, match=r"read\(body\).text"):
        summarize(b"<p>Some text.")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, st.none() | TEXTS, st.integers(1, 200))
def test_any_text_gives_storable_results_within_the_limit(text, title, chars):
    summary, both = summarize(text, title, chars=chars), digest(text, title)
    assert len(summary) <= chars
    assert bool(summary) == bool(both.summary)
    assert both == (summarize(text, title), keywords(text, title))
    assert b"\0" not in "".join([summary, both.summary, *both.keywords, *terms(text)]).encode()
    assert all(keyword and keyword == " ".join(keyword.split()) for keyword in both.keywords)
