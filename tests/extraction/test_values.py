import json
import math
from datetime import UTC, date, datetime
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webmine.extraction.values import Context, FieldType, columns, infer_type, typed

# Still the 9th in London, already the 10th in Shanghai.
CONTEXT = Context(datetime(2024, 6, 9, 20, 0, tzinfo=UTC), None, "https://example.com/jobs/list.html")


def value(type, text, context=CONTEXT, name="x"):
    return typed(name, type, text, context)[name]


def money(text, context=CONTEXT):
    return tuple(typed("x", "money", text, context).values())[1:]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "1,234": 1234,
        "１２人": 12,
        "869 points": 869,
        "阅读(1.2万)": 12000,
        "1万2千": 12000,
        "3.4k": 3400,
        "1 234 567": 1234567,
        "1.234.567": 1234567,
        "−5": -5,
        "A-5": 5,
        "No.5": 5,
        "5km": 5,
        "5千克": 5,
        "90m²": 90,
        "十二": 12,
        "三百零五人": 305,
        "一万二": 12000,
        "9223372036854775807": 2**63 - 1,
        "9223372036854775808": None,
        "若干": None,
        "三四人": None,
        "3-5": None,
        "1.5": None,
        "1,5": None,
        "1½": None,
        "1.2.3": None,
    }.items(),
)
def test_integers(text, expected):
    assert value("integer", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "9.6分": 9.6,
        "1,234.50": 1234.5,
        "1.234,50": 1234.5,
        "4,25": 4.25,
        ".5": 0.5,
        "-0.35%": -0.35,
        "4.5 out of 5": 4.5,
        "8.7/10": 8.7,
        "1.5e3": 1500,
        "1/2": None,
        "NaN": None,
        "inf": None,
        "1e999": None,
        "9" * 150: None,
    }.items(),
)
def test_decimals(text, expected):
    assert value("decimal", text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-05", "2024/3/5 10:30", "2024.03.05", "20240305", "[2024-03-05]", "2024-03-05T23:30:00-08:00"),
        *(
            "2024年3月5日",
            "发布时间：２０２４年０３月０５日 星期二",
            "二〇二四年三月五日",
            "24年3月5日",
            "3月5日",
            "03-05 10:30",
        ),
        *("March 5, 2024", "Tue, 05 Mar 2024 10:00:00 GMT", "5th of March 2024", "05-Mar-2024", "Mar. 5"),
        *("Tue Mar 5 10:00:00 CST 2024", "05 2024-03", "052024.03", "20240305103000", "2024 03-05", "2024-03-0510:30"),
    ],
)
def test_spellings_of_one_date(text):
    assert value("date", text) == "2024-03-05"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "01/02/2024",
            "1.2.2024",
            "01/02/24",
            "24-03-05",
            "03/05",
            "2024年3月",
            "March 2024",
            "2024",
            "2024-02-30",
            "202012.03",
        ),
        *("2024-03-05 至 2024-04-05", "2024年3月5日-4月5日", "2024年3月5日至8日", "3-5 March 2024", "March 3-5, 2024"),
        *("30+ days ago", "3天内", "3-5年", "11:32AM", "7月1日", "去年3月5日", "5 Mar 19", "长期有效", ""),
    ],
)
def test_an_unclear_date_is_null_and_keeps_its_text(text):
    assert typed("x", "date", text, CONTEXT) == {"x": None, "x_text": text}


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "13/02/2024": "2024-02-13",
        "02/13/2024": "2024-02-13",
        "02/02/2024": "2024-02-02",
        "2/13/24": "2024-02-13",
        "12-25": "2023-12-25",
        "发布于7月1日": "2023-07-01",
        "7月1日截止": "2024-07-01",
        "3天前": "2024-06-07",
        "三天前": "2024-06-07",
        "3 days ago": "2024-06-06",
        "3d ago": "2024-06-06",
        "5小时前": "2024-06-09",
        "半小时前": "2024-06-10",
        "刚刚": "2024-06-10",
        "昨天 12:30": "2024-06-09",
        "yesterday": "2024-06-08",
        "an hour ago": "2024-06-09",
        "1 year, 2 months ago": "2023-04-09",
        "in 2 weeks": "2024-06-23",
    }.items(),
)
def test_dates_that_their_setting_makes_clear(text, expected):
    assert value("date", text) == expected


def test_the_sites_time_zone_outranks_the_wording():
    context = Context(CONTEXT.captured_at, ZoneInfo("America/New_York"))
    assert value("date", "今天", context) == "2024-06-09"
    assert value("date", "2024-03-05T01:00:00Z", context) == "2024-03-04"


def test_the_name_of_a_field_says_whether_a_date_is_to_come():
    assert value("date", "07-01", name="deadline") == "2024-07-01"
    assert value("date", "07-01", name="posted") == "2023-07-01"


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "8k-12k": (8000, 12000, None, None),
        "15-25K·13薪": (15000, 25000, "CNY", "month"),
        "1.5-2万/月": (15000, 20000, "CNY", "month"),
        "8千-1.2万": (8000, 12000, "CNY", None),
        "8000-1.2万": (8000, 12000, "CNY", None),
        "6000元/月-8000元/月": (6000, 8000, "CNY", "month"),
        "年薪３０～５０万": (300000, 500000, "CNY", "year"),
        "1万5": (15000, 15000, "CNY", None),
        "200元/天": (200, 200, "CNY", "day"),
        "2万以上": (20000, None, "CNY", None),
        "3000元以下": (None, 3000, "CNY", None),
        "5万美元": (50000, 50000, "USD", None),
        "预算金额：120.50万元（人民币）": (1205000, 1205000, "CNY", None),
        "$90,000 a year": (90000, 90000, "USD", "year"),
        "$90K – $120K (per year)": (90000, 120000, "USD", "year"),
        "$90,000+": (90000, None, "USD", None),
        "$20 - $25 per hour + $500 bonus": (20, 25, "USD", "hour"),
        "Up to £45,000 p.a.": (None, 45000, "GBP", "year"),
        "from £30,000 to £40,000": (30000, 40000, "GBP", None),
        "HK$1.2 million": (1200000, 1200000, "HKD", None),
        "1.234,50 €": (1234.5, 1234.5, "EUR", None),
        "EUR 50000": (50000, 50000, "EUR", None),
        "$79.01 (53%)": (79.01, 79.01, "USD", None),
        "-$5": (-5, -5, "USD", None),
        "Free": (0, 0, None, None),
    }.items(),
)
def test_money(text, expected):
    assert money(text) == expected


@pytest.mark.parametrize(
    "text", ["面议", "Competitive", "Was $20 now $15", "12k-8k", "12-8k", "面议·13薪", "9" * 30, None]
)
def test_unclear_money_is_null(text):
    assert money(text) == (None, None, None, None)


def test_a_shared_sign_is_the_currency_of_the_sites_country():
    assert money("$5", Context(CONTEXT.captured_at, None, "https://shop.com.au/")) == (5, 5, "AUD", None)


def test_urls():
    assert value("url", " ../a b.html") == "https://example.com/a%20b.html"
    assert value("url", "www.example.org") == "http://www.example.org/"
    assert [value("url", text) for text in ("javascript:go(1)", "#", "http://[")] == [None] * 3


@pytest.mark.parametrize("text", ["甲\n乙, 丙", "甲 | 乙, 丙", "甲；乙, 丙；"])
def test_the_strongest_separator_splits_a_list(text):
    assert json.loads(value("list", text)) == ["甲", "乙, 丙"]


@pytest.mark.parametrize(
    ("name", "samples", "expected"),
    [
        ("salary", ["面议"], "money"),
        ("薪资", ["8000"], "money"),
        ("x", ["8k-12k", "面议"], "money"),
        ("x", ["$69.99"], "money"),
        ("x", ["3天前", "2024年3月5日"], "date"),
        ("x", ["01/02/2024"], "date"),
        ("date", ["04-19"], "date"),
        ("x", ["1,234", "5"], "integer"),
        ("x", ["3人"], "integer"),
        ("x", ["9", "9.6"], "decimal"),
        ("rating", ["9"], "decimal"),
        ("x", ["/jobs/1.html"], "url"),
        ("link", ["1.html"], "url"),
        ("x", ["Python\nSQL"], "list"),
        ("title", ["1984"], "text"),
        ("zip", ["90210"], "text"),
        ("x", ["007"], "text"),
        ("x", ["13812345678"], "text"),
        ("x", ["3-5年"], "text"),
        ("x", ["关于2024年3月5日停电的通知"], "text"),
        ("x", ["USA Today"], "text"),
        ("x", ["12", "many"], "text"),
        ("x", [], "text"),
    ],
)
def test_inference(name, samples, expected):
    assert infer_type(name, samples) == expected


PIECES = [
    *"0123456789-/.,:~ +$¥年月日天前万千十半两〇k½²٣\n\0\ud800",
    "2024",
    "99",
    "e9",
    "Mar",
    "ago",
    "小时",
    "9" * 20,
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(TEXTS)
def test_any_text_gives_values_that_a_database_takes(text):
    assert infer_type("x", [text]) in get_args(FieldType)
    for type in get_args(FieldType):
        row, kinds = typed("x", type, text, CONTEXT), columns("x", type)
        assert list(row) == list(kinds)
        assert text in row.values()
        for kind, cell in ((kinds[column], cell) for column, cell in row.items() if cell is not None):
            assert isinstance(cell, {"integer": int, "decimal": float}.get(kind, str))
            assert isinstance(cell, str) or (math.isfinite(cell) and abs(cell) <= 2**63)
            assert kind != "date" or date.fromisoformat(cell)


@settings(derandomize=True, deadline=None)
@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)))
def test_a_written_date_is_read_back_or_null_but_never_wrong(day):
    for form in ("%Y-%m-%d", "%d %B %Y", "%b %d, %Y"):
        assert value("date", day.strftime(form)) == day.isoformat()
    is_clear = day.day > 12 or day.day == day.month
    for form in ("%d/%m/%Y", "%m/%d/%Y"):
        assert value("date", day.strftime(form)) == (day.isoformat() if is_clear else None)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("€45.000 - €55.000", 45000, 55000),
        ("2.500 EUR", 2500, 2500),
        ("€1.659", 1.659, 1.659),
        ("€1.500 million", 1500000, 1500000),
        ("Grade 7, £36,000 - £44,000", 36000, 44000),
        ("9块9", 9.9, 9.9),
        ("5元8角", 5.8, 5.8),
        ("每月五千元", 5000, 5000),
        ("3万元", 30000, 30000),
        ("三四千元", None, None),
    ],
)
def test_amounts_in_local_spellings(text, low, high):
    assert money(text)[:2] == (low, high)
