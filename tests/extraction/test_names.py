import re
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webmine.errors import InputError
from webmine.extraction.names import check_field_names, check_template_name, field_name, template_name


def suggestion(check, argument):
    with pytest.raises(InputError) as caught:
        check(argument)
    return re.search(r"Use '(.+)'\.$", str(caught.value))[1]


@pytest.mark.parametrize(
    ("name", "better"),
    {
        "Jobs": "jobs",
        "job-list": "job_list",
        "../jobs": "jobs",
        "pages": "my_pages",
        "site": "my_site",
        "nul": "my_nul",
        "order": "my_order",
        "sqlite_x": "my_sqlite_x",
        "2024": "n2024",
        "": "items",
        "招" * 22: "招" * 17,
    }.items(),
)
def test_a_bad_template_name_gets_a_good_one(name, better):
    assert suggestion(check_template_name, name) == better
    check_template_name(better)


@pytest.mark.parametrize(
    ("fields", "better"),
    [
        ({"url": "url"}, "link"),
        ({"group": "text"}, "item_group"),
        ({"title": "text", "Title": "text"}, "title_2"),
        ({"salary": "money", "salary_min": "integer"}, "salary_min_2"),
        ({"day_text": "text", "day": "date"}, "day_2"),
        ({"薪" * 20: "money"}, "薪" * 16),
        ({'a"; drop': "text"}, "a_drop"),
    ],
)
def test_a_bad_field_name_gets_a_good_one(fields, better):
    assert suggestion(check_field_names, fields) == better


def test_everyday_names_pass():
    check_field_names({"date": "date", "rank": "integer", "type": "text", "工作地点": "text", "salary": "money"})


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=40) | st.sampled_from(["url", "a", "a_min", "Order", "webmine"]), max_size=5))
def test_any_labels_give_names_that_need_no_quotes(labels):
    fields = {}
    for label in labels:
        fields[field_name(label, "money", fields)] = "money"
        check_template_name(template_name(label))
    check_field_names(fields)
    database = sqlite3.connect(":memory:")
    database.execute(f"CREATE TABLE t ({', '.join(['url', *fields])})")
    database.close()
