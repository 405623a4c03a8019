import socket

import pytest

from webmine.errors import InputError
from webmine.page import read
from webmine.web.app import create_app
from webmine.web.replay import inert_html
from webmine.web.server import token_for

OURS = {"X-Webmine": "1"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (OURS, 200),
        (OURS | {"Host": "127.0.0.1:9000", "Origin": "http://127.0.0.1:9000"}, 200),
        (OURS | {"Host": "[::1]:9000"}, 200),
        (OURS | {"Host": "localhost.example.org"}, 403),
        (OURS | {"Origin": "http://localhost:9001"}, 403),
        (OURS | {"Origin": "null"}, 403),
        (OURS | {"Sec-Fetch-Site": "same-site"}, 403),
        ({}, 403),
    ],
)
def test_only_its_own_pages_are_answered(api, headers, status):
    assert api.client.get("/api/sites", headers=headers).status_code == status


def test_another_address_needs_the_token(api, monkeypatch):
    monkeypatch.delenv("WEBMINE_TOKEN", raising=False)
    assert token_for("127.0.0.1") is None
    token = token_for("0.0.0.0")
    client = create_app(api.bench, token).test_client()
    assert [client.get(path).status_code for path in ("/", "/?token=wrong", "/static/js/app.js")] == [401] * 3
    assert client.get(f"/?token={token}").location == "/"
    assert client.get("/api/sites", headers=OURS).json == []
    monkeypatch.setenv("WEBMINE_TOKEN", "short")
    with pytest.raises(InputError, match="too easy"):
        token_for("0.0.0.0")


def test_a_port_in_use_is_explained(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in project.run("ui", "--port", taken.getsockname()[1], status=2)


def test_no_file_is_read_or_fetched_because_the_browser_names_it(demo, api, serve):
    web, own = serve(fallback="<h1>Live</h1>"), demo.write("own.html", "<h1>Private</h1>")
    for source in (web.url, str(own)):
        assert "not in the archive" in api.get("sites/demo/picker/page", 400, url=source)
        assert "not in the archive" in api.post("sites/demo/picker/preview", {"page": source, "refused": [source]}, 400)
        assert api.client.get("/archive/demo/page", query_string={"url": source}).status_code == 404
    record = api.get("sites/demo/tables/jobs")["rows"][0]["id"]
    assert api.client.get(f"/archive/demo/record/{record}", query_string={"capture": f"{own}#"}).status_code == 404
    assert api.client.get("/static/../app.py").status_code == 404
    assert not web.visits


def test_reports_and_archived_files_are_served_in_a_sandbox(demo, api):
    demo.write("data/reports/demo.html", "<h1>Topics</h1>")
    assert [each["name"] for each in api.get("sites/demo/reports")] == ["demo.html"]
    url = api.get("sites/demo/picker/page")["url"] + "en/jobs"
    for path in ("/reports/demo.html", f"/archive/demo/file?url={url}"):
        assert api.client.get(path).headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert api.client.get("/reports/webmine.db").status_code == 404


@pytest.mark.parametrize(
    "markup",
    [
        "<link rel='preconnect stylesheet' href=//a.example><link rel=dns-prefetch href=//a.example>",
        "<meta http-equiv=refresh content='0;url=//a.example'><base href=//a.example>",
        "<iframe srcdoc='<script>1</script>'></iframe><object data=//a.example></object><embed src=//a.example>",
        "<svg><style>&lt;/style&gt;&lt;script&gt;1&lt;/script&gt;</style><script>1</script></svg>",
        "<noscript><script>1</script></noscript><xmp><script>1</script></xmp><p onclick=go()>text",
    ],
)
def test_nothing_active_is_left_when_the_page_is_parsed_again(markup):
    html = inert_html(read(markup, "http://site.example/"), b"", lambda url: "/archived")
    root = read(html).root
    assert not root.xpath("//script | //meta | //base | //embed | //object | //@onclick | //@srcdoc")
    assert set(root.xpath("//link/@rel")) == {"stylesheet"}
    assert "a.example" not in html
