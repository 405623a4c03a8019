"""Any HTML becomes the tree that a browser builds, in lxml, with no namespaces, comments or forbidden characters."""

import re
from collections.abc import Iterator

import turbohtml.etree
from lxml import etree

from webmine.page.markup.building import Event, build, plain_name

_SVG = b'<svg xmlns="http://www.w3.org/2000/svg"'
_AS_XML = turbohtml.Html(xml=True)
_XML = etree.XMLParser(huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False)

# Three patterns that each start with a literal are far quicker than one with alternatives.
# Each runs on to the next tag, so a long text full of look-alikes is passed once.
_NAMESPACE_SIGNS = [
    re.compile(sign + rb"[^<]*") for sign in (rb'xmlns="', rb':[\w.\x80-\xff-]*+="', rb"<[^\s<>:!?]*+:")
]
_TAG = re.compile(rb'(</?)([^\s<>/!?]++)((?: [^\s<>="]++="[^"<>]*+")*+)(/?>)')
_ATTRIBUTE = re.compile(r' ([^=]+)=("[^"]*")')


def tidy(html: str) -> etree._Element:
    """The page's <html> element."""
    return to_lxml(parse(html))


def parse(html: str) -> turbohtml.Element:
    """The <html> element in turbohtml's own tree: quicker to read than lxml's, but with the text as it came."""
    root = turbohtml.parse(html, positions=False, allow_declarative_shadow_roots=False).root
    assert root is not None
    return root


def from_lxml(root: etree._Element) -> turbohtml.Element:
    return turbohtml.etree.from_lxml(root).node


def to_lxml(root: turbohtml.Element) -> etree._Element:
    try:
        return etree.fromstring(_without_namespaces(root.encode("utf-8", _AS_XML)), _XML)
    except etree.XMLSyntaxError:  # a name or a depth that libxml2 refuses: take the slow road
        return build(_events(root))


def _without_namespaces(xml: bytes) -> bytes:
    xml = xml.replace(_SVG, b"<svg")  # by far the commonest case
    suspects = {xml.rfind(b"<", 0, hit.start() + 1) for sign in _NAMESPACE_SIGNS for hit in sign.finditer(xml)}
    pieces, done = list[bytes](), 0
    for start in sorted(suspects):
        if tag := _TAG.match(xml, start):
            pieces += xml[done:start], _plain_tag(*(part.decode() for part in tag.groups())).encode()
            done = tag.end()
    return b"".join([*pieces, xml[done:]])


def _plain_tag(opening: str, name: str, attributes: str, closing: str) -> str:
    kept = {plain_name(key): value for key, value in _ATTRIBUTE.findall(attributes) if key.split(":")[0] != "xmlns"}
    return opening + plain_name(name) + "".join(f" {key}={value}" for key, value in kept.items()) + closing


def _events(root: turbohtml.Element) -> Iterator[Event]:
    stack: list[Iterator[turbohtml.Node]] = [iter([root])]
    while stack:
        node = next(stack[-1], None)
        if node is None:
            stack.pop()
            yield None
        elif isinstance(node, turbohtml.Text):
            yield node.data
        elif isinstance(node, turbohtml.Element):
            yield node.tag, {name: node.attr(name) or "" for name in node.attrs}
            stack.append(iter(node))
        elif isinstance(node, turbohtml.DocumentFragment):  # a <template>'s content
            yield "", {}
            stack.append(iter(node))
