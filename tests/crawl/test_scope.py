import gzip

from tests.support.web import Reply, article, links, redirect

IMAGE = Reply(b"GIF89a", type="image/gif")


def test_pages_one_link_outside_the_folder_are_taken_with_their_files(project, serve):
    routes = {
        "/zpxx/list.htm": links("2.htm", "/info/1012/1.htm"),
        "/zpxx/2.htm": article("Second"),
        "/info/1012/1.htm": article("Posting", "/files/posts.xlsx", "/news/1.htm", "/news/2.htm") + "<img src=/p.gif>",
        "/files/posts.xlsx": Reply(b"PK", type="application/zip"),
        "/p.gif": IMAGE,
    }
    web = serve(routes)
    output = project.crawl(f"{web.url}zpxx/list.htm")
    assert sorted(web.paths) == sorted(routes)
    assert "2 outside the seed's folder" in output
    assert f"2 under {web.url}news/" in output


def test_a_link_refused_from_outside_is_taken_when_a_page_inside_has_it(project, serve):
    web = serve(
        {"/in/": links("/out", "1"), "/out": links("/far"), "/in/1": links("2"), "/in/2": links("/far"), "/far": "x"}
    )
    assert "Left out" not in project.crawl(f"{web.url}in/")
    assert "/far" in web.paths


def test_the_target_of_a_seed_joins_the_scope_and_no_other_redirect_does(project, serve):
    third = serve({"/": article("Third")}, host="127.0.0.3")
    second = serve(
        {"/new/": links("a", "away"), "/new/a": article("A"), "/new/away": redirect(third.url)}, host="127.0.0.2"
    )
    output = project.crawl(serve({"/": redirect(f"{second.url}new/", 301)}).url)
    assert sorted(second.paths) == ["/new/", "/new/a", "/new/away"]
    assert not third.visits
    assert "1 another site" in output


def test_include_and_exclude(project, serve):
    web = serve({"/in/": links("skip", "/x/1"), "/x/1": links("2"), "/x/2": "ok"})
    assert "1 excluded" in project.crawl(f"{web.url}in/", include="/x/", exclude="skip")
    assert web.paths == ["/in/", "/x/1", "/x/2"]


def test_embeds(project, serve):
    other = serve({"/far.gif": IMAGE}, host="127.0.0.2")
    web = serve(
        {
            "/": f"{article('Home')}<img src=near.gif><img src={other.url}far.gif><iframe src=f></iframe>",
            "/near.gif": IMAGE,
            "/f": "frame",
        }
    )
    for embeds, paths in {
        "none": ["/", "/f"],
        "site": ["/", "/f", "/near.gif"],
        "all": ["/", "/f", "/far.gif", "/near.gif"],
    }.items():
        project.crawl(web.url, site=embeds, embeds=embeds)
        assert project.paths(f"site = '{embeds}'") == paths


def test_a_heritrix_seeds_file_gives_a_site_for_each_host(project, serve):
    extra = serve({"/docs/a": article("Extra")}, host="127.0.0.3")
    one = serve({"/": links("private/a", "b", f"{extra.url}docs/a", f"{extra.url}other"), "/b": "b"})
    two = serve({"/": article("Two")}, host="127.0.0.2")
    lines = [
        "# our sites",
        "",
        f"127.0.0.1:{one.port}",
        f"{two.url}  # second",
        f"-{one.url}private/",
        f"+{extra.url}docs/",
    ]
    (project.folder / "seeds.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    project.crawl(site=None, seeds="seeds.txt")
    assert (one.paths, two.paths, extra.paths) == (["/", "/b"], ["/"], ["/docs/a"])
    assert sorted(project.column("SELECT DISTINCT site FROM pages")) == ["127.0.0.1", "127.0.0.2"]
    project.write("seeds.txt", "# one\nftp://127.0.0.1/")
    assert "seeds.txt:2" in project.crawl(seeds="seeds.txt", status=2)


def test_quotas_finish_the_run(project, serve):
    web = serve(
        {"/": redirect("/0"), "/i.gif": IMAGE},
        lambda visit: article(visit.path, f"{visit.path}0", f"{visit.path}1") + "<img src=i.gif>",
    )
    assert "past max_pages" in project.crawl(web.url, max_pages=7)
    assert len(project.paths("kind IN ('content', 'index')")) == 7
    assert "/i.gif" in web.paths
    assert "past max_bytes" in project.crawl(web.url, site="bytes", max_bytes="5kB")
    assert "past max_time" in project.crawl(web.url, site="time", max_time="1s", delay=0.1)
    assert "past max_depth" in project.crawl(web.url, site="depth", max_depth=3)
    assert project.column("SELECT outcome FROM runs") == ["quota", "quota", "quota", "complete"]


def test_every_kind_of_link_is_found(project, serve):
    page = """<head><base href="/base/"><meta http-equiv=refresh content="60; url='refresh'">
        <link rel=stylesheet href=style.css><script src=code.js></script>
        <style>p{background:URL( "inline.gif" )}</style>
        <script>var next = "script.html", part = "/half?id=" + id, type = "text/html";</script></head>
        <body background=back.gif><a href="http://[bad">x</a><a href="file:///etc/passwd">x</a><a href=a>x</a>
        <img src=img.gif srcset="one.gif 1x, t,wo.gif 2x" data-src=lazy.gif><map><area href=area></map>
        <div style="background:url(attribute.gif)" onclick="location='handler.html'"></div>
        <a href="javascript:open('popup.jsp?id=1')">x</a><video poster=poster.gif><source src=film.mp4></video>
        <object data=object.swf></object><q cite=cite>q</q>
        <form action=search></form><form method=post action=never></form>
        </body></html><a href=late.pdf>late</a>"""
    index = "<sitemapindex><sitemap><loc>/part.xml.gz</loc></sitemap></sitemapindex>"
    routes = {
        "/": Reply(page, headers={"Refresh": "30; url=/header"}),
        "/robots.txt": Reply("Sitemap: /map.xml", type="text/plain"),
        "/map.xml": Reply(index, type="application/xml"),
        "/part.xml.gz": Reply(
            gzip.compress(b"<urlset><url><loc>/mapped?a=1&amp;b=2</loc></url></urlset>"), type="application/gzip"
        ),
        "/base/style.css": Reply(
            "/* url(no.gif) */ @import 'more.css'; a{background:url(../css.gif)}", type="text/css"
        ),
        "/base/code.js": Reply('get("\\/api\\/list.json")', type="text/javascript"),
    }
    web = serve(routes, "")
    project.crawl(web.url)
    in_base = """refresh style.css code.js inline.gif script.html back.gif a img.gif one.gif t,wo.gif lazy.gif
        area attribute.gif handler.html popup.jsp?id=1 poster.gif film.mp4 object.swf cite search late.pdf more.css"""
    elsewhere = ["/", "/header", "/map.xml", "/part.xml.gz", "/mapped?a=1&b=2", "/css.gif", "/api/list.json"]
    assert sorted(web.paths) == sorted([f"/base/{name}" for name in in_base.split()] + elsewhere)


def test_gbk_links_and_locations_are_sent_as_a_browser_would(project, serve):
    page = "<meta charset=gbk><a href='s?城=合肥'>一</a><a href='s?x=&#128512;'>二</a><a href=go>三</a>".encode("gbk")
    moved = b"HTTP/1.1 302 Found\r\nLocation: /" + "合".encode("gbk") + b"\r\nContent-Length: 0\r\n\r\n"
    web = serve({"/": Reply(page, type="text/html"), "/go": Reply(moved, raw=True)}, "")
    project.crawl(web.url)
    assert sorted(web.paths) == ["/", "/%BA%CF", "/go", "/s?%B3%C7=%BA%CF%B7%CA", "/s?x=%26%23128512%3B"]
    assert any(block == moved for _, block in project.warc_records())


def test_a_slow_refresh_keeps_the_article_and_long_urls_are_fetched(project, serve):
    long = "/" + "x" * 3000
    web = serve({"/": "<meta http-equiv=refresh content='60;url=/'>" + article("Kept", long), long: article("Long")})
    project.crawl(web.url)
    assert sorted(project.column("SELECT title FROM pages")) == ["Kept", "Long"]


def test_redirects_that_set_a_cookie_are_followed_and_loops_end(project, serve):
    def gate(cookie, otherwise):
        return lambda visit: article(cookie) if cookie in visit.headers.get("Cookie", "") else otherwise

    routes = {
        "/": links("self", "round", "loop"),
        "/self": gate("one", redirect("/self", **{"Set-Cookie": "one=1"})),
        "/round": gate("two", redirect("/set")),
        "/set": redirect("/round", **{"Set-Cookie": "two=2"}),
        "/loop": redirect("/loop"),
    }
    assert "1 redirect loop" in project.crawl(serve(routes).url)
    assert project.paths() == ["/", "/round", "/self"]


def test_nofollow_is_obeyed_and_counted(project, serve):
    web = serve({"/": "<meta name=robots content='noindex, nofollow'>" + article("Home", "a")})
    assert "1 the page says nofollow" in project.crawl(web.url)
    assert web.paths == ["/"]
