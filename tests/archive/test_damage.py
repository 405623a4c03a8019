"""No damage to a WARC file loses its later pages in silence."""

import gzip
from contextlib import suppress
from random import Random

import pytest

from tests.support.web import article
from webmine.archive import reader
from webmine.archive.catalogue import Catalogue
from webmine.errors import PageError

PAGES = 6


def record(number, date="2020-01-01T00:00:00Z"):
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{article(str(number))}"
    fields = f"WARC-Type: response\r\nWARC-Target-URI: http://h/{number}\r\nWARC-Date: {date}"
    return f"WARC/1.1\r\n{fields}\r\nContent-Length: {len(block)}\r\n\r\n{block}\r\n\r\n".encode()


def catalogue_of(folder, data):
    (folder / "a.warc").write_bytes(data)
    return Catalogue.of(folder, folder / "a.warc")


@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, mtime=0)], ids=["plain", "gzip"])
def test_missing_or_changed_bytes_cost_one_page_or_are_reported(tmp_path, pack):
    whole, random = b"".join(pack(record(number)) for number in range(PAGES)), Random(1)
    assert not catalogue_of(tmp_path, whole).problems
    for _ in range(300):
        at = random.randrange(len(whole))
        found = catalogue_of(tmp_path, whole[:at] + random.randbytes(1) + whole[at + random.choice((1, 40)) :])
        assert found.problems or len(found.entries) >= PAGES - 1
        for entry in found.entries.values():
            with suppress(PageError):
                assert not entry.location or reader.load(tmp_path, entry.location).url


@pytest.mark.parametrize("date", ["yesterday", "0001-01-01T00:00:00+14:00"])
def test_a_bad_date_costs_only_its_record(tmp_path, date):
    found = catalogue_of(tmp_path, record(1, date) + record(2))
    assert list(found.entries) == ["http://h/2"]
    assert "http://h/1 cannot be read" in found.problems[0]
