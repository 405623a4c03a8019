"""What a page says, as plain data. The crawl stores these as JSON, so fields may be added but never renamed."""

from typing import Literal

from msgspec import Struct

Kind = Literal["content", "index", "file"]
BlockType = Literal["heading", "paragraph", "item", "row", "code", "quote", "image", "attachment"]


class ContentBlock(Struct, array_like=True, omit_defaults=True, gc=False):
    """One piece of the main content. A table row's cells are joined by tabs; an image's text is its description."""

    type: BlockType
    text: str
    url: str | None = None


class Subtitle(Struct, array_like=True, omit_defaults=True, gc=False):
    """A hint at where the page belongs. A section image gets its number from the site profile."""

    type: Literal["heading", "breadcrumb", "image"]
    text: str
    url: str | None = None
    number: int | None = None


class LinkGroup(Struct, array_like=True, gc=False):
    """The links in one block of an index page, named by the block's heading: a category."""

    name: str
    urls: list[str]
    marks: bytes = b""  # for the site profile: three bytes for each link's text; none for the page's own list


class Document(Struct, omit_defaults=True, gc=False):
    kind: Kind = "content"
    title: str | None = None
    published: str | None = None
    author: str | None = None
    language: str | None = None
    blocks: list[ContentBlock] = []
    subtitles: list[Subtitle] = []
    link_groups: list[LinkGroup] = []
    # For the site profile
    other_titles: list[str] = []  # the next best, should the title prove to be the site's; last, the whole <title>
    shows_title: bool = False  # the title is a headline on the page, so all of it is meant
    outer_links: bytes = b""  # three bytes for the text of each link outside the main text
    layout: int = 0

    @property
    def text(self) -> str:
        """The main text, one block a line, without the images."""
        lines, at = [""], 0
        for block in self.blocks:
            if block.url is None:
                lines.append(block.text)
                at = 0
            elif block.type == "attachment" and (at := lines[-1].find(block.text, at)) < 0:
                lines.append(block.text)  # it stands alone: otherwise its name is in the line that links to it
                at = len(block.text)
        return "\n".join(lines[1:])
