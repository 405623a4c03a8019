"""The stacks that a user could assemble instead of webmine. `speed.py` runs them.

usage: stacks.py bare|fastest|usual URL FOLDER
"""

import io
import re
import sqlite3
import sys
from collections import Counter
from pathlib import Path

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule


def fastest(html):
    import rjieba
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.html import HTMLTree

    tree = HTMLTree.parse(html)
    text = extract_plain_text(tree, main_content=True)
    words = Counter(word for word in rjieba.cut(text) if len(word) > 1)
    return tree.title, text, [word for word, _ in words.most_common(10)]


def usual(html):
    import jieba.analyse
    import trafilatura

    found = trafilatura.bare_extraction(html, with_metadata=True)
    text = (found and found.text) or ""
    return found and found.title, text, jieba.analyse.extract_tags(text, 10)


class Stack(CrawlSpider):
    name = "stack"

    def __init__(self, url, folder, mine):
        self.start_urls = [url]
        self.rules = [Rule(LinkExtractor(allow=f"^{re.escape(url)}"), callback="parse_start_url", follow=True)]
        self.mine, self.pages = mine, 0
        super().__init__()
        if mine:
            from warcio.warcwriter import WARCWriter

            self.warc = WARCWriter((folder / "site.warc.gz").open("wb"))
            self.database = sqlite3.connect(folder / "site.db")
            self.database.execute("CREATE TABLE pages (url PRIMARY KEY, title, text, keywords)")

    def parse_start_url(self, response):
        self.pages += isinstance(response, HtmlResponse)
        if self.mine:
            self.archive(response)
        if self.mine and isinstance(response, HtmlResponse):
            title, text, keywords = self.mine(response.text)
            self.database.execute(
                "REPLACE INTO pages VALUES (?,?,?,?)", (response.url, title, text, " ".join(keywords))
            )
        return []

    def archive(self, response):
        from warcio.statusandheaders import StatusAndHeaders

        head = StatusAndHeaders(f"{response.status} OK", list(response.headers.to_unicode_dict().items()), "HTTP/1.1")
        self.warc.write_record(
            self.warc.create_warc_record(response.url, "response", io.BytesIO(response.body), http_headers=head)
        )

    def closed(self, reason):
        if self.mine:
            self.database.commit()
        print(self.pages)


if __name__ == "__main__":
    stack, url, folder = sys.argv[1:]
    settings = {"LOG_LEVEL": "ERROR", "CONCURRENT_REQUESTS_PER_DOMAIN": 16, "COOKIES_ENABLED": False}
    process = AsyncCrawlerProcess(settings | {"TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False})
    process.crawl(Stack, url, Path(folder), {"bare": None, "fastest": fastest, "usual": usual}[stack])
    process.start()
