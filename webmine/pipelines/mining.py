"""The four pipelines that read a page."""

from webmine.formats.summaries import digest_of
from webmine.items import PageItem
from webmine.pipelines.base import Stage
from webmine.sites import Site

DOCUMENT_FIELDS = ("kind", "title", "published", "author", "language")


class Tidy(Stage):
    """Repairs the page into the tree that a browser builds. Our spiders have done so already, for its links."""

    def process(self, item: PageItem, site: Site) -> None:
        if item.work.page is None:
            item.work.page = site.read(item.work.body, item["url"], item.get("content_type"))


class Traverse(Stage):
    """Walks the tree in preorder, for the page's kind, title and main text."""

    is_heavy = True

    def process(self, item: PageItem, site: Site) -> None:
        item.update({name: getattr(item.page, name) for name in (*DOCUMENT_FIELDS, "text")})


class Extract(Stage):
    """Applies the site's rule templates."""

    def process(self, item: PageItem, site: Site) -> None:
        item["records"] = [
            {"template": template.name, **seen._asdict()}
            for template in site.templates
            for seen in template.observe(item.page)
        ]


class Summarize(Stage):
    """Gives a content page or an attachment its summary and keywords."""

    is_heavy = True

    def process(self, item: PageItem, site: Site) -> None:
        item["summary"] = item["keywords"] = None
        if item.get("kind") in ("content", "file"):
            item.work.digest = found = digest_of(item.page, item["text"], item["title"], site.lexicon)
            item["summary"], item["keywords"] = found.summary, list(found.keywords)
