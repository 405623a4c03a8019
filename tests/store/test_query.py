import signal
from contextlib import suppress

import pytest

from tests.store.mill import add_records
from webmine.errors import InputError
from webmine.export.xquery import ask
from webmine.store.reading.queries import query

FIELDS = {"职位": "text", "pay": "money", "posted": "date", "seats": "integer", "score": "decimal", "tags": "list"}
ROWS = [("100% 工程师 😀", "8k-12k", "2027-01-03", "3", "4.25", "a\nb"), ("null", "面议", None, "many", None, None)]
WRITES = [
    "DELETE FROM records",
    "DROP VIEW jobs",
    "CREATE TABLE mine (x INTEGER)",
    "SELECT 1; DELETE FROM records",
    "COMMIT; DELETE FROM records",
    "WITH gone AS (DELETE FROM records RETURNING id) SELECT * FROM gone",
    "SELECT * INTO mine FROM records",
]
ESCAPES = {
    "sqlite": ["ATTACH '{0}' AS other", "VACUUM INTO '{0}'", "PRAGMA query_only = OFF", "PRAGMA journal_mode = DELETE"],
    "postgresql": [
        "COPY records TO '{0}'",
        "SELECT pg_read_file('{0}')",
        "SELECT lo_export(lo_from_bytea(0, 'x'), '{0}')",
        "SELECT set_config('transaction_read_only', 'off', true)",
        "SELECT query_to_xml('SELECT 1', true, true, '')",
        "SELECT U&\"pg_read_fil\\0065\"('{0}')",
    ],
    "mysql": ["SELECT 1 INTO OUTFILE '{0}'", "SELECT LOAD_FILE('{0}')", "SET GLOBAL max_connections = 99", "/*!DO 1*/"],
}


def rows(database, sql):
    with query(database, sql) as (_, found):
        return [tuple(row) for row in found]


def test_a_view_has_the_same_values_on_every_database(database):
    add_records(database, "a", FIELDS, ROWS)
    first, second = rows(database, "-- all\nSELECT 职位, pay_min, posted, seats, score, tags FROM jobs ORDER BY url;")
    assert (*first[:2], str(first[2]), *first[3:]) == ("100% 工程师 😀", 8000, "2027-01-03", 3, 4.25, '["a", "b"]')
    assert second == ("null", None, None, None, None, None)
    assert rows(database, "SELECT count(*) FROM jobs WHERE 职位 LIKE '%工程%' AND 职位 != ':x'") == [(1,)]


def test_sites_may_give_one_name_different_fields(database):
    add_records(database, "a", {"title": "text", "grade": "integer"}, [("Baker", "7")])
    add_records(database, "b", {"title": "text", "grade": "text", "city": "text"}, [("Potter", "high", "York")])
    assert rows(database, "SELECT grade, city FROM jobs ORDER BY site") == [("7", None), ("high", "York")]


def test_nothing_but_reading_gets_through(database, tmp_path):
    add_records(database, "a", FIELDS, ROWS)
    for sql in WRITES:
        with pytest.raises(InputError):
            rows(database, sql)
    for sql in ESCAPES[database.engine.name]:
        with pytest.raises(InputError, match="Refused"):
            rows(database, sql.format(tmp_path / "escaped"))
    assert (rows(database, "SELECT count(*) FROM jobs"), (tmp_path / "escaped").exists()) == ([(2,)], False)
    add_records(database, "b", FIELDS, ROWS)  # the guards have not stayed on a connection


def test_sqlite_can_still_read_json_and_describe_tables(local):
    add_records(local, "a", FIELDS, ROWS)
    assert rows(local, "SELECT value FROM jobs, json_each(tags)") == [("a",), ("b",)]
    assert rows(local, "PRAGMA table_info(jobs)")[0][1] == "site"


def test_the_command(project, local):
    add_records(local, "a", FIELDS, ROWS)
    assert project.json("query", "SELECT 1 AS n, 2 AS n") == [{"n": 1, "n:1": 2}]
    assert "--tables" in project.run("query", "SELECT nothing FROM jobs", status=2)
    assert "pay_min" in project.json("query", "--tables")["jobs"]
    assert project.json("query", "--xpath", "//field[@name='pay']/@max") == ["12000.0"]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
def test_ctrl_c_stops_an_endless_query(local):
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        rows(local, "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT count(*) FROM n")
    signal.signal(signal.SIGVTALRM, before)


def test_xpath_and_xquery(local, tmp_path):
    add_records(local, "a", FIELDS, ROWS)
    assert list(ask(local, tmp_path, None, "count(//record)", False)) == [2]
    pytest.importorskip("saxonche")
    sorted_titles = "for $each in //field[@name='职位'] order by $each return string($each), sum(//@min), true()"
    assert list(ask(local, tmp_path, "a", sorted_titles, True)) == ["100% 工程师 😀", "null", 8000, True]
    assert list(ask(local, tmp_path, "a", "//nothing", True)) == []


@pytest.mark.parametrize(
    "expression",
    [
        "doc('{0}')",
        "unparsed-text('{0}')",
        "collection('{1}?select=*.xml')",
        "uri-collection('{1}')",
        "parse-xml('<!DOCTYPE a [<!ENTITY e SYSTEM \"{0}\">]><a>&amp;e;</a>')",
        "import module namespace m = 'urn:m' at '{1}/hidden.xq'; m:word()",
        "json-doc('{1}/hidden.json')",
        "environment-variable('WEBMINE_SECRET')",
        "transform(map {{'stylesheet-location': '{0}'}})",
    ],
)
def test_xquery_reads_nothing_else(local, tmp_path, monkeypatch, expression):
    pytest.importorskip("saxonche")
    add_records(local, "a", FIELDS, ROWS)
    (secret := tmp_path / "hidden.xml").write_text("<a>hidden</a>")
    secret.with_suffix(".xq").write_text("module namespace m = 'urn:m'; declare function m:word() { 'hidden' };")
    secret.with_suffix(".json").write_text('"hidden"')
    monkeypatch.setenv("WEBMINE_SECRET", "hidden")
    with suppress(InputError):
        answers = list(ask(local, tmp_path / "xml", "a", expression.format(secret.as_uri(), tmp_path.as_uri()), True))
        assert "hidden" not in str(answers)
