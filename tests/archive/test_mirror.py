import re
from pathlib import PurePosixPath, PureWindowsPath
from unicodedata import normalize
from urllib.parse import quote, unquote

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import webmine
from tests.support.web import Reply, article, redirect
from webmine.archive.paths import assign

NASTY = [
    "a",
    "A",
    "a.html",
    "..%2F..",
    "%2E%2E%5C",
    "con",
    "NUL.txt",
    "a.",
    "a%20",
    "",
    "x" * 300,
    "%E5%90%88" * 90,
    "%C3%A9",
    "e%CC%81",
    "a:b",
    "%00",
    "%FF",
    "index.html",
]
URLS = st.builds(
    lambda segments, query: f"http://h:81/{'/'.join(segments)}{query}",
    st.lists(st.sampled_from(NASTY), max_size=4),
    st.sampled_from(["", "?a=1", "?A=1", "?/../../x"]),
)


@settings(derandomize=True, max_examples=200)
@given(st.dictionaries(URLS, st.sampled_from(["", ".html"]), max_size=30))
def test_no_url_escapes_or_overwrites_another(suffixes):
    paths = assign(suffixes)
    folded = {PurePosixPath(normalize("NFC", path).casefold()) for path in paths.values()}
    assert len(folded) == len(suffixes)
    assert not folded & {parent for path in folded for parent in path.parents}
    for url, path in paths.items():
        assert path.startswith("h_81/")
        assert path.endswith(suffixes[url])
        assert len(path) <= 200
        for name in path.split("/"):
            assert re.fullmatch(r'[^\x00-\x1f<>:"\\|?*]*[^. ]', name)
            assert len(name.encode()) <= 255
            assert not PureWindowsPath(name).is_reserved()


def test_the_mirror_can_be_browsed_from_disk(project, serve):
    home = "<!DOCTYPE html><meta charset=gbk><base href=/><link rel=stylesheet href='/s?v=1'>" + article(
        "人才市场", "/a#part", "/a/b", "/go", "/合", "http://127.0.0.2/"
    )
    routes = {
        "/": Reply(home.encode("gbk"), type="text/html"),
        "/a": article("Page a"),
        "/a/b": article("Page b", "/") + "<img srcset='/i.gif 2x'>",
        "/go": redirect("/a/b"),
        quote("/合"): article("Chinese name"),
        "/s?v=1": Reply("p{background:url(/i.gif)}", type="text/css"),
        "/i.gif": Reply(b"GIF89a", type="image/gif"),
    }
    web = serve(routes)
    project.crawl(web.url)
    project.run("export", "mirror")
    root = project.data / "mirror" / f"127.0.0.1_{web.port}"
    page = webmine.read((root / "index.html").read_bytes())
    assert page.title == "人才市场"
    assert page.root.xpath("//a/@href") == [
        "a.html#part",
        "a/b.html",
        "a/b.html",
        quote("合.html"),
        "http://127.0.0.2/",
    ]
    assert not page.root.xpath("//base/@href")
    assert (root / unquote(page.root.xpath("//link/@href")[0])).read_text() == "p{background:url(i.gif)}"
    assert webmine.read((root / "a" / "b.html").read_bytes()).root.xpath("//img/@srcset | //a/@href") == [
        "../index.html",
        "../i.gif 2x",
    ]
    assert (root / "i.gif").read_bytes() == b"GIF89a"

    project.run("export", "xhtml")
    tidied = {
        path.relative_to(project.data / "xhtml" / root.name).as_posix(): etree.parse(path)
        for path in project.data.rglob("*.xhtml")
    }
    assert sorted(tidied) == ["a.xhtml", "a/b.xhtml", "index.xhtml", "合.xhtml"]
