"""The one preorder walk. It cuts the page into text blocks and notes the boxes, links and images around them."""

from lxml import etree
from turbohtml import Element, Text

from webmine.page.markup.building import xml_safe
from webmine.page.markup.tidy import from_lxml
from webmine.page.traversal.outline import Outline
from webmine.page.traversal.pruning import PREFORMATTED, prune

_BOX, _LINK, _BREAK, _IMAGE, _BOLD = range(5)
_TAGS = {
    _BOX: "address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li main marquee menu nav noscript ol p "
    f"section summary table td th tr ul {' '.join(PREFORMATTED)}",
    _LINK: "a",
    _BREAK: "br hr",
    _IMAGE: "img",
    _BOLD: "b big strong",
}
_ROLE = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_PERMALINKS = frozenset(["¶", "#", "§", "🔗", "\u200b", "\uf0c1"])


def walk(tree: Element | etree._Element, *, submenus: bool = True) -> Outline:
    """Uses up a turbohtml tree; one of lxml's is left as it is."""
    tree = prune(tree if isinstance(tree, Element) else from_lxml(tree), submenus)
    walker = _Walk(outline := Outline(tree))
    walker.read(tree)
    walker.end_block()
    outline.close()
    return outline


def collapsed(raw: str) -> str:
    """On one line, with single spaces, and fit for XML. Most text needs less than the last step."""
    text = raw.strip()
    if "\n" in text or "  " in text:
        text = " ".join(text.split())
    return text if text.isprintable() else " ".join(xml_safe(" ".join(text.split())).split())


class _Walk:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.box = 0
        self.pre = 0  # the outermost open <pre>
        self.parts: list[str] = []  # the text of the block so far
        self.linked = self.bold = 0  # how many of its characters are in links, and bold
        self.href: str | None = None
        self.is_bold = False
        self.link_from = self.bold_from = 0

    def read(self, parent: Element) -> None:  # noqa: C901
        """Runs for every node of every page, so it is written flat. It takes one frame a level, of at most 512."""
        outline, parts, outer = self.outline, self.parts, self.box
        for node in parent:
            if type(node) is Text:
                if not (text := node.data).isspace() or parts or self.pre:
                    parts.append(text)
            elif type(node) is not Element:
                continue
            elif (role := _ROLE.get(tag := node.tag)) == _BOX:
                if parts and not self.pre:
                    self.end_block()
                box = self.box = outline.open_box(node, tag, outer)
                if tag in PREFORMATTED and not self.pre:
                    self.pre = box
                self.read(node)
                if self.pre:
                    self.end_code()
                elif parts:
                    self.end_block()
                outline.close_box(box)
                self.box = outer
            elif role == _LINK and self.href is None:
                self.read_link(node)
            elif role == _BREAK:
                parts.append("\n") if self.pre else self.end_block()
            elif role == _IMAGE:
                outline.images.append((len(outline.texts), outer, node))
            elif role == _BOLD and not self.is_bold:
                self.read_bold(node)
            else:
                self.read(node)

    def read_link(self, link: Element) -> None:
        href = link.attr("href") or ""
        if "#" in href and link.text in _PERMALINKS:
            return
        self.href, self.link_from = href, len(self.parts)
        self.read(link)
        self.note_link()
        self.href = None

    def note_link(self) -> None:
        if self.href is not None and (text := collapsed("".join(self.parts[self.link_from :]))):
            self.linked += len(text)
            self.outline.links.append((len(self.outline.texts), self.href, text))

    def read_bold(self, element: Element) -> None:
        self.is_bold, self.bold_from = True, len(self.parts)
        self.read(element)
        self.is_bold = False
        self.bold += len("".join(self.parts[self.bold_from :]).strip())

    def end_code(self) -> None:
        if self.box == self.pre:
            self.end_block()
            self.pre = 0
        elif self.parts and not self.parts[-1].endswith("\n"):  # highlighters put each line of code in a box
            self.parts.append("\n")

    def end_block(self) -> None:
        raw = "".join(self.parts)
        if text := xml_safe(raw).rstrip().lstrip("\r\n") if self.pre else collapsed(raw):
            if self.href is not None:
                self.note_link()
            outline = self.outline
            outline.texts.append(text)
            outline.boxes.append(self.box)
            outline.linked.append(self.linked)
            outline.bold.append(len(text) if self.is_bold else self.bold)
            self.linked = self.bold = 0
        self.parts.clear()
        self.link_from = self.bold_from = 0
