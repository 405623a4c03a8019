import socket
from itertools import pairwise

import pytest

from tests.formats import sites
from tests.formats.sites import JOBS, SHELL, as_json, script
from tests.support.web import Reply, redirect

TEMPLATE = "fields: [title]\nrules: [{each: //li, select: {title: h3}}]"
FILLER = "document.querySelector('#app').innerHTML = '<p>Enough words to be sure that the page has come up.</p>';"


def titles(project):
    return sorted(project.column("SELECT title FROM jobs"))


@pytest.mark.parametrize("pager", ["NEXT", "SCROLL"])
def test_every_page_of_a_list_is_reached(project, serve, browser, pager):
    web = serve(sites.app_site(getattr(sites, pager)))
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl(web.url, render="true")
    assert titles(project) == sorted(job["title"] for job in JOBS)
    assert len(project.paths("content_type = 'text/html' AND status = 200")) == {"NEXT": 3, "SCROLL": 1}[pager]


def test_a_list_that_keeps_only_the_rows_in_sight(project, serve, browser):
    app = """
        const box = document.querySelector("#app");
        box.outerHTML = "<div style='height:400px;overflow:auto'><ul style='height:1600px;position:relative'>";
        const list = document.querySelector("ul");
        (list.parentNode.onscroll = () => {
          const first = Math.min(30, Math.floor(list.parentNode.scrollTop / 40));
          const row = (n) => `<li style="position:absolute;top:${40 * n}px"><h3>Role ${n}</h3>`;
          list.innerHTML = Array.from({ length: 10 }, (_, n) => row(first + n)).join("");
        })();
    """
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl(serve({"/": SHELL, "/app.js": script(app)}).url, render="true")
    assert titles(project) == sorted(f"Role {number}" for number in range(40))


def test_a_pager_that_posts_a_form_and_the_limit_of_steps(project, serve, browser):
    def page(visit):
        number = int(visit.body.partition(b"=")[2] or 1)
        pager = f"<input type=hidden name=p value={number + 1}><a href='javascript:document.forms[0].submit()'>Next</a>"
        return (
            f"<p>Enough words to be sure that the page has come up.<li><h3>Role {number}</h3><form method=post>{pager}"
        )

    project.write("rules/s/jobs.yaml", TEMPLATE)
    assert "Raise render_steps" in project.crawl(serve({"/": page}).url, render="true", render_steps=2)
    assert titles(project) == ["Role 1", "Role 2", "Role 3"]


def test_routes_shadow_trees_cookies_and_patterns(project, serve, browser):
    app = """
        document.cookie = "mine=1";
        const root = document.querySelector("#app").attachShadow({ mode: "open" });
        fetch("/" + "old").then((response) => response.json()).then(({ word }) => {
          root.innerHTML = `<li><h3>${word} ${location.hash}</h3><a href="#/job/(1)">1</a><a href="/plain">2</a>`;
        });
        document.body.append("Enough words to be sure that the page has come up.");
    """
    shell = Reply(SHELL, headers={"Set-Cookie": "theirs=2"})
    web = serve(
        {
            "/": shell,
            "/plain": SHELL,
            "/app.js": script(app),
            "/old": redirect("/new"),
            "/new": as_json({"word": "职位"}),
        }
    )
    project.write("rules/s/jobs.yaml", TEMPLATE)
    output = project.crawl(f"{web.url}#/jobs", render="#/", encoding="gbk")
    assert titles(project) == ["职位 #/job/(1)", "职位 #/jobs"]
    assert f"{web.url}plain" in output  # the one shell
    cookies = [visit.headers["Cookie"] for visit in web.visits if visit.path == "/new"]
    assert {tuple(sorted(each.split("; "))) for each in cookies} == {("mine=1", "theirs=2")}


def test_the_browser_keeps_to_scope_robots_and_delay(project, serve, browser):
    other = serve(fallback="other", host="localhost")
    with socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(("127.0.0.1", 0))
        tcp, udp = (f"127.0.0.1:{each.getsockname()[1]}" for each in (stream, datagrams))
        app = f"""{FILLER}
            for (const url of ["/a", "/b", "/away", "/secret/x", "{other.url}data"])
              fetch(url + "?" + 1).catch(() => 0);
            fetch("/" + "a", {{ method: "DELETE" }}).catch(() => 0);
            new WebSocket("ws:" + "//{tcp}/");
            new Worker(URL.createObjectURL(new Blob(['new WebSocket("ws:" + "//{tcp}/")'])));
            const peer = new RTCPeerConnection({{ iceServers: [{{ urls: "stun:{udp}" }}] }});
            peer.createDataChannel("d");
            peer.setLocalDescription();
            navigator.serviceWorker.register("/" + "worker").catch(() => 0);
            const hint = {{ rel: "preconnect", href: "http:" + "//{tcp}" }};
            document.head.append(Object.assign(document.createElement("link"), hint));
            open("http:" + "//{tcp}/");
            setTimeout(() => fetch("/" + "end"), 400);
        """
        routes = {
            "/": SHELL,
            "/app.js": script(app),
            "/away?1": redirect(other.url),
            "/a?1": as_json({}),
            "/b?1": as_json({}),
        }
        web = serve({"/robots.txt": Reply("User-agent: *\nDisallow: /secret", type="text/plain"), **routes})
        output = project.crawl(web.url, render="true", delay=0.2, cookies="key=hush")
        for each, receive in ((stream, stream.accept), (datagrams, lambda: datagrams.recv(1))):
            each.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    assert not other.visits
    assert {"/a?1", "/b?1", "/end"} <= set(web.paths)
    assert not [path for path in web.paths if path.startswith(("/secret", "/worker"))]
    assert min(later.time - earlier.time for earlier, later in pairwise(web.visits)) > 0.19
    assert "script or data from another site" in output
    assert not any(b"hush" in block for _, block in project.warc_records())


def test_a_public_page_cannot_send_the_browser_inwards(project, serve, browser):
    inner = serve(fallback=as_json({}))
    app = f"{FILLER} fetch('{inner.origin}' + '/x').catch(() => 0);"
    proxy = serve({"http://public.example/": SHELL, "http://public.example/app.js": script(app)})
    assert "private address" in project.crawl("http://public.example/", render="true", embeds="all", proxy=proxy.origin)
    assert not inner.visits
    assert not [path for path in proxy.paths if inner.origin in path]


def test_a_page_that_hangs_fails_alone(project, serve, browser):
    pages = {"/": "<script>location = '/' + 'home'</script>", "/hang": "<script>for (;;);</script>"}
    web = serve({**pages, "/home": "<p>Enough words to be sure that the page has come up. <a href=/hang>On</a>"})
    assert "not rendered" in project.crawl(web.url, render="true", timeout=4)
    assert project.paths("error IS NULL") == ["/", "/home"]


def test_a_page_that_is_not_archived_is_rendered_for_the_commands(project, serve, browser):
    web = serve(sites.app_site(""))
    project.write("rules/s/site.yaml", f"seeds: {web.url}\ndelay: 0\nrender: yes")
    assert JOBS[0]["title"] in project.json("show", web.url, "--site", "s", stderr=None)["xhtml"]


def test_a_missing_browser_is_named(project, serve):
    web = serve({"/": SHELL})
    output = project.crawl(web.url, "-s", "WEBMINE_BROWSER=/no/such", render="true", status=1)
    assert "WEBMINE_BROWSER" in output or "webmine[render]" in output
    assert not web.visits
