import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webmine.crawl import links, traps
from webmine.errors import InputError
from webmine.sites.seeds import Seeds, surt
from webmine.urls import bare, canonical, extension_of, origin_of, page_key, resolve, shape_of

BASE = "http://example.org/a/b.html?q=1"
HEX = "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("", BASE),
        ("#top", BASE),
        ("?b", "http://example.org/a/b.html?b"),
        ("../../c", "http://example.org/c"),
        (" c\n d ", "http://example.org/a/c%20d"),
        ("\\c\\d", "http://example.org/c/d"),
        ("http:c", "http://example.org/a/c"),
        ("//EXAMPLE.com:80", "http://example.com/"),
        ("http://me:secret@example.com/", "http://example.com/"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("http://例子.测试/", "http://xn--fsqu00a.xn--0zwm56d/"),
        ("file://example.org/etc/passwd", None),
        ("mailto:a@example.org", None),
        ("http://[", None),
    ],
)
def test_resolves_as_a_browser_does(reference, expected):
    assert resolve(BASE, reference) == expected


def test_queries_use_the_charset_of_the_page_and_paths_utf8():
    assert resolve(BASE, "/合?城=肥😀", "gb18030") == "http://example.org/%E5%90%88?%B3%C7=%B7%CA%26%23128512%3B"


@pytest.mark.parametrize(
    "url",
    [f"/a;jsessionid={HEX}?x=1", f"/a?PHPSESSID={HEX}&x=1", f"/a?x=1&sid={HEX}", f"/(S({HEX[:24]}))/a?x=1", "/%61?x=1"],
)
def test_spellings_of_one_page_share_a_key(url):
    assert canonical(f"http://h{url}") == "http://h/a?x=1"


def test_a_session_that_is_the_whole_path_leaves_the_root():
    assert canonical(f"http://h/(S({HEX[:24]}))?x=1") == "http://h/?x=1"


def test_different_pages_keep_different_keys():
    paths = (
        f"/d?newsid={HEX}",
        f"/d?newsid={HEX[::-1]}",
        "/d",
        "/Ab",
        "/aB",
        "/d?sid=1",
        "/d?b",
        "/d?b=",
        "/a%2Fb",
        "/a/b",
    )
    assert len({page_key("s", f"http://h{path}") for path in paths}) == len(paths)


@pytest.mark.parametrize(
    ("prefix", "inside", "outside"),
    [
        ("+example.org", "https://jobs.example.org/a", "http://badexample.org/"),
        ("+http://(org,example,", "https://jobs.example.org/a", "http://example.org.cn/"),
        ("+http://www.example.org/a/", "https://example.org/a/b", "http://example.org:81/a/b"),
    ],
)
def test_heritrix_prefixes(prefix, inside, outside):
    [added] = Seeds.parse([prefix]).added
    assert surt(inside).startswith(added)
    assert not surt(outside).startswith(added)


@pytest.mark.parametrize("line", ["mailto:me@example.org", "me@example.org", "C:\\seeds.txt", "http:/example.org"])
def test_what_only_looks_like_a_host_is_no_seed(line):
    with pytest.raises(InputError, match="not a web address"):
        Seeds.parse([line])


def test_long_runs_of_one_character_are_read_in_one_pass():
    """With a pattern that tried again from each character, this would take hours."""
    size = 1_000_000
    assert links.in_refresh(" " * size, BASE) == {}
    assert links.SRCSET_URL.findall(f"a{',' * size}b 2x, c") == [f"a{',' * size}b", "c"]
    assert list(traps.without_dates(BASE, [f"pi {'7' * size} {'一' * size}"]))
    with pytest.raises(InputError):
        Seeds.parse(["<" * size])


PIECES = [*"/?#&=%:@[].\\ ;(),+-", "http://", "h", "1", "合", "\ud800", "\0", "%zz", "id="]
PIECES += ["//", f"/(S({HEX[:24]}))", f"sid={HEX}", ";jsessionid=", "&webmine.json=", "#/"]
ADDRESS_LIKE = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(derandomize=True, max_examples=500)
@given(ADDRESS_LIKE, st.sampled_from(["utf-8", "gb18030", "cp1252", "utf-16-le"]))
def test_any_reference_gives_a_usable_url_or_none(reference, encoding):
    if url := resolve(BASE, reference, encoding):
        assert url.isascii()
        assert resolve(BASE, url) == url
        assert origin_of(canonical(url)) == origin_of(bare(url)) == origin_of(url)
        assert all(isinstance(each(url), str) for each in (shape_of, surt, extension_of))
        traps.by_form(url, 0)
    assert all(map(str.isascii, links.in_script(f"'{reference}'", BASE) | links.in_css(f"url({reference})", BASE)))


@settings(derandomize=True, max_examples=500)
@given(ADDRESS_LIKE.filter(str.strip))
def test_any_seed_is_read_or_explained(line):
    try:
        seeds = Seeds.parse([line], routes=True)
    except InputError as error:
        assert "not a web address" in str(error)
    else:
        assert len(seeds.urls + seeds.added + seeds.removed) == 1
