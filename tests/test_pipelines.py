"""Users' own code beside ours."""

import gzip
import re

from tests.support.project import with_pipeline
from tests.support.web import Reply, article, redirect

PIPELINE = """
    from scrapy.exceptions import DropItem

    class Mine:
        def process_item(self, item):
            if item["url"].endswith("/dropped"):
                raise DropItem("not wanted")
            if item["url"].endswith("/broken"):
                raise ValueError("my own bug")
            if item["url"].endswith("/edited"):
                item["title"], item["text"] = "Mine\\0\\ud800", "My text."
            return item
"""


def test_a_pipeline_that_drops_raises_or_edits_loses_no_links(project, serve):
    project.write("mine.py", PIPELINE)
    pages = {"/": ["dropped"], "/dropped": ["broken"], "/broken": ["edited"], "/edited": ["last"], "/last": []}
    web = serve({path: article(f"Page {path}", *targets) for path, targets in pages.items()})
    output = project.crawl(web.url, *with_pipeline("mine.Mine", 250))
    assert project.paths("kind IS NOT NULL") == ["/", "/edited", "/last"]
    assert project.paths("error = 'ValueError: my own bug'") == ["/broken"]
    assert "1 ValueError: my own bug" in output
    assert project.rows("SELECT text, summary FROM pages WHERE title LIKE 'Mine%'") == [("My text.", "My text.")]
    assert "My text." in project.xml().xpath("document/content/block/text()")
    project.crawl(web.url)
    assert project.paths("kind IS NOT NULL AND error IS NULL") == sorted(pages)


def test_our_pipelines_work_behind_any_spider(project, serve):
    web = serve({"/": article("Borrowed")})
    spider = f"""
        import scrapy
        from webmine.items import PageItem

        class Own(scrapy.Spider):
            name = "own"
            start_urls = ["{web.url}"]

            def parse(self, response):
                yield PageItem.from_response(response)
                yield {{"something": "else"}}
    """
    project.run("runspider", project.write("own.py", spider), "-O", "items.jsonl")
    assert project.rows("SELECT site, title, status FROM pages") == [("own", "Borrowed", 200)]
    assert project.xml("own").findtext("document/summary")
    assert '{"something": "else"}' in (project.folder / "items.jsonl").read_text()


def test_a_downloader_middleware_sees_each_request(project, serve):
    middleware = """
        from scrapy.exceptions import IgnoreRequest
        from scrapy.http import HtmlResponse

        class Mine:
            def process_request(self, request):
                request.headers["X-Token"] = "hush-hush"
                if request.url.endswith("/ignored"):
                    raise IgnoreRequest
                if request.url.endswith("/made"):
                    return HtmlResponse(request.url, body=b"<title>Made up</title>")
    """
    project.write("mine.py", middleware)
    web = serve({"/": article("Home", "ignored", "made")})
    project.crawl(web.url, "-s", 'DOWNLOADER_MIDDLEWARES={"mine.Mine": 100}')
    assert {visit.headers["X-Token"] for visit in web.visits} == {"hush-hush"}
    assert web.paths == ["/"]
    assert project.paths() == ["/", "/made"]
    assert not any(b"hush-hush" in block for _, block in project.warc_records())


def test_a_middleware_changes_nothing_else_about_a_crawl(project, serve):
    middleware = """
        class Mine:
            def process_response(self, request, response):
                if request.url.endswith("/fragile"):
                    raise KeyError("my mistake")
                if request.url.endswith("/packed"):
                    print("read:", response.css("title::text").get())
                return response
    """
    project.write("mine.py", middleware)
    other = serve(fallback="elsewhere", host="127.0.0.2")
    routes = {
        "/away": redirect(other.url),
        "/packed": Reply(gzip.compress(article("Packed").encode()), headers={"Content-Encoding": "gzip"}),
        "/fragile": article("Fragile"),
    }
    web = serve({"/": article("Home", *routes), **routes})
    output = project.crawl(web.url, "-s", 'DOWNLOADER_MIDDLEWARES={"mine.Mine": 100}', cookies="token=hush")
    assert not other.visits
    assert project.paths("status = 302") == ["/away"]
    assert "read: Packed" in output
    assert project.paths() == ["/", "/packed"]
    assert "my mistake" in output
    assert project.paths("error LIKE '%middleware%'") == ["/fragile"]


def test_secrets_stay_behind_when_a_middleware_follows_a_redirect(project, serve):
    other = serve(fallback=article("Elsewhere"), host="127.0.0.2")
    web = serve({"/": article("Home", "away", "near"), "/away": redirect(other.url), "/near": redirect("/new")})
    middlewares = 'DOWNLOADER_MIDDLEWARES={"scrapy.downloadermiddlewares.redirect.RedirectMiddleware": 600}'
    project.crawl(web.url, "-s", middlewares, cookies="id=hush", headers="X-Token: hush", auth="me:hush")
    [visit] = other.visits
    assert not {"Cookie", "X-Token", "Authorization"} & set(visit.headers)
    assert {(visit.headers["Cookie"], visit.headers["X-Token"]) for visit in web.visits} == {("id=hush", "hush")}


def test_mistakes_in_a_pipeline_are_explained(project, serve):
    pipeline = """
        import scrapy

        class Mine:
            def __init__(self, crawler):
                self.crawler = crawler

            from_crawler = classmethod(lambda cls, crawler: cls(crawler))

            async def process_item(self, item):
                if item["url"].endswith("/asks"):
                    await self.crawler.engine.download_async(scrapy.Request(item["url"]))
    """
    project.write("mine.py", pipeline)
    web = serve({"/": article("Home", "a", "asks")}, article("Other"))
    output = project.crawl(web.url, *with_pipeline("mine.Mine", 250))
    assert output.count("return item") == 1
    assert project.paths("error LIKE '%an HTTP client of your own%'") == ["/asks"]


def test_a_deep_copy_of_an_item_is_stored_and_a_dict_is_explained(project, serve):
    pipeline = """
        class Mine:
            def process_item(self, item):
                return dict(item) if item["url"].endswith("/plain") else item.deepcopy()
    """
    project.write("mine.py", pipeline)
    web = serve({"/": article("Harbour", "plain")}, article("Other"))
    output = project.crawl(web.url, *with_pipeline("mine.Mine", 250))
    assert project.paths("title = 'Harbour'") == ["/"]
    assert "gave a dict" in output


def test_an_extension_hears_of_every_page_of_a_large_job(project, serve):
    extension = """
        from scrapy import signals

        class Count:
            items = 0

            @classmethod
            def from_crawler(cls, crawler):
                self = cls()
                crawler.signals.connect(self.count, signals.item_scraped)
                crawler.signals.connect(self.tell, signals.spider_closed)
                return self

            def count(self):
                self.items += 1

            def tell(self):
                print("counted", self.items)
    """
    project.write("mine.py", extension)
    web = serve({"/": article("Home", *range(1500))}, lambda visit: article(visit.path))
    output = project.crawl(web.url, "-s", 'EXTENSIONS={"mine.Count": 1}')
    assert re.findall(r"counted (\d+)", output) == ["1501"]


def test_a_limit_on_items_holds_for_a_large_job(project, serve):
    web = serve({"/": article("Home", *range(2500))}, lambda visit: article(visit.path))
    project.crawl(web.url, "-s", "CLOSESPIDER_ITEMCOUNT=1000")
    assert 1000 <= len(project.paths()) < 1100


def test_unsafe_defaults_are_off(project):
    assert project.run("settings", "--getbool", "TELNETCONSOLE_ENABLED").strip() == "False"
    assert project.run("settings", "--getbool", "REMOTE_CONTROL_ENABLED").strip() == "False"
    secret = project.write("secret.txt", "top secret")
    assert "top secret" not in project.start("fetch", secret.as_uri()).communicate()[0]
