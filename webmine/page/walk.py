"""The one preorder walk. It cuts the page into text blocks and notes the boxes, links and images around them."""

from itertools import islice

from lxml import etree

from webmine.page.marks import hides
from webmine.page.outline import Outline

_BOX, _PRE, _LINK, _BREAK, _IMAGE, _BOLD, _SPAN, _UNREAD = range(1, 9)
_TAGS = {
    _BOX: "address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup legend li main marquee menu nav noscript ol p "
    "section summary table td th tr ul",
    _PRE: "listing plaintext pre xmp",
    _LINK: "a",
    _BREAK: "br hr",
    _IMAGE: "img",
    _BOLD: "b big strong",
    _SPAN: "font span",
    _UNREAD: "annotation annotation-xml audio canvas datalist head iframe noembed noframes rp rt script select style "
    "svg template textarea title video",
}
_ROLE = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_PERMALINKS = frozenset(["¶", "#", "§", "🔗", "\u200b", "\uf0c1"])


def walk(root: etree._Element, *, submenus: bool = True) -> Outline:
    """Submenus, the boxes in the items of a <nav>, can outweigh the rest of a page and say nothing about it."""
    return _Walk(root, submenus).run(root)


def _is_slight(element: etree._Element) -> bool:
    """Short hidden text is a tooltip or a trap for copiers. Longer text may wait behind "read more"."""
    return next(islice(element.iter(), 100, None), None) is None and len("".join(element.itertext())) < 80


def _is_permalink(link: etree._Element) -> bool:
    return (link.text if not len(link) else "".join(link.itertext()) if _is_slight(link) else "") in _PERMALINKS


def _collapsed(raw: str) -> str:
    text = raw.strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


class _Walk:
    def __init__(self, root: etree._Element, submenus: bool) -> None:
        self.submenus = submenus
        self.nav = 0  # the open <nav>, if submenus are skipped
        self.outline = Outline(root)
        self.box = 0
        self.parts: list[str] = []  # the text of the block so far
        self.linked = self.bold = 0  # how many of its characters are in links, and bold
        self.href: str | None = None
        self.link_from = self.bold_from = self.bold_depth = self.pre_depth = 0

    def run(self, root: etree._Element) -> Outline:  # noqa: C901
        """This loop runs for every element of every page, so it is written flat."""
        parts, role_of = self.parts, _ROLE.get
        element: etree._Element | None = root
        above: list[tuple[etree._Element, int | None]] = []
        while element is not None:
            tag: str = element.tag  # type: ignore[assignment]  # tidy leaves only elements
            role = role_of(tag)
            if role == _BOX:
                if self.nav and tag in ("ul", "div") and self.in_menu_item():
                    role = _UNREAD
                else:
                    self.open_box(element, tag)
            elif role:
                role = self.enter(role, element, tag)
            if role != _UNREAD:
                if (text := element.text) and (parts or not text.isspace() or self.pre_depth):
                    parts.append(text)
                if len(element):
                    above.append((element, role))
                    element = element[0]
                    continue
            while True:  # leave the element, and each ancestor whose last child it is
                if role == _BOX:
                    self.close_box()
                elif role:
                    self.leave(role)
                if (text := element.tail) and (parts or not text.isspace() or self.pre_depth):
                    parts.append(text)
                if (element := element.getnext()) is not None or not above:
                    break
                element, role = above.pop()
        self.close_box()
        self.outline.mark_boxes()
        return self.outline

    def enter(self, role: int, element: etree._Element, tag: str) -> int | None:
        """Returns the role to leave by, or None if there is nothing to do then."""
        if role == _SPAN:
            return _UNREAD if (style := element.get("style")) and hides(style) and _is_slight(element) else None
        if role == _LINK:
            return self.open_link(element)
        if role == _BOLD:
            self.bold_from = self.bold_from if self.bold_depth else len(self.parts)
            self.bold_depth += 1
        elif role == _PRE:
            self.open_box(element, tag)
            self.pre_depth += 1
        elif role == _IMAGE:
            self.outline.images.append((len(self.outline.texts), self.box, element))
        elif role == _BREAK:
            self.parts.append("\n") if self.pre_depth else self.end_block()
        return role

    def leave(self, role: int) -> None:
        if role == _LINK:
            self.note_link()
            self.href = None
        elif role == _BOLD:
            self.bold_depth -= 1
            if not self.bold_depth:
                self.bold += len("".join(self.parts[self.bold_from :]).strip())
        elif role == _PRE:
            self.pre_depth -= 1
            self.close_box(keep_spaces=True)

    def open_link(self, element: etree._Element) -> int | None:
        if self.href is not None or (href := element.get("href")) is None:
            return None
        if "#" in href and len(element.text or "") < 2 and _is_permalink(element):
            return _UNREAD
        self.href, self.link_from = href, len(self.parts)
        return _LINK

    def note_link(self) -> None:
        if self.href is not None and (text := _collapsed("".join(self.parts[self.link_from :]))):
            self.linked += len(text)
            self.outline.links.append((len(self.outline.texts), self.href, text))

    def in_menu_item(self) -> bool:
        return "li" in (self.outline.tags[box] for box in self.outline.ancestry(self.box) if box > self.nav)

    def open_box(self, element: etree._Element, tag: str) -> None:
        if self.parts and not self.pre_depth:
            self.end_block()
        outline = self.outline
        outline.parents.append(self.box)
        self.box = len(outline.tags)
        if tag == "nav" and not (self.nav or self.submenus):
            self.nav = self.box
        outline.elements.append(element)
        outline.tags.append(tag)
        outline.starts.append(len(outline.texts))
        outline.ends.append(0)

    def close_box(self, keep_spaces: bool = False) -> None:
        if self.parts and not self.pre_depth:
            self.end_block(keep_spaces)
        elif self.parts and not self.parts[-1].endswith("\n"):  # highlighters put each line of code in a box
            self.parts.append("\n")
        outline, box = self.outline, self.box
        self.box = outline.parents[box]
        if box == self.nav:
            self.nav = 0
        end = outline.ends[box] = len(outline.texts)
        if end == outline.starts[box]:
            outline.drop_if_useless(box)

    def end_block(self, keep_spaces: bool = False) -> None:
        raw = "".join(self.parts)
        if raw and not raw.isspace():
            if self.href is not None:
                self.note_link()
            text = raw.rstrip().lstrip("\r\n") if keep_spaces else _collapsed(raw)
            outline = self.outline
            outline.texts.append(text)
            outline.boxes.append(self.box)
            outline.linked.append(self.linked)
            outline.bold.append(len(text) if self.bold_depth else self.bold)
            self.linked = self.bold = 0
        self.parts.clear()
        self.link_from = self.bold_from = 0
