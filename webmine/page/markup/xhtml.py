"""The tree as XHTML that XML readers and browsers both open."""

import re
from collections.abc import Iterator

from lxml import etree

from webmine.page.markup.building import Event, build

XML_DEPTH = 250  # XML readers built on libxml2 refuse more than 256
_LONGEST_TEXT = 2_000_000  # and a text of more than 10 MB, unless a comment divides it
_LONG_TEXT = re.compile(rf">([^<]{{{_LONGEST_TEXT},}})")
_PIECE = re.compile(r"(?=.).{0,1000000}(?:[^&;]{0,8};)?", re.DOTALL)  # never ends inside an entity
_TOO_DEEP = etree.XPath("boolean(" + "/*" * (XML_DEPTH + 1) + ")")
_VOID = "area|base|basefont|bgsound|br|col|embed|frame|hr|img|input|keygen|link|meta|param|source|track|wbr"
_SELF_CLOSED = re.compile(rf"<(?!(?:{_VOID})[ /])([^\s<>/]++)([^<>]*)/>")
_FOREIGN = {"svg": "http://www.w3.org/2000/svg", "math": "http://www.w3.org/1998/Math/MathML"}
_FOREIGN_TAG = re.compile("<(svg|math)(?=[ >])")
_CHARSET = re.compile(r'(<meta (?:[^<>]*? )?(?:charset="|content="text/html; ?charset=))[^"<>]*', re.IGNORECASE)


def to_xhtml(root: etree._Element) -> str:
    """To be saved as UTF-8. Only void elements close themselves: a browser reads <script/> as an opening tag."""
    shallow = build(_events(root), XML_DEPTH) if _TOO_DEEP(root) else root
    xml = _SELF_CLOSED.sub(r"<\1\2></\1>", etree.tostring(shallow, encoding="unicode"))
    xml = _FOREIGN_TAG.sub(lambda tag: f'{tag[0]} xmlns="{_FOREIGN[tag[1]]}"', _CHARSET.sub(r"\1utf-8", xml))
    if len(xml) > _LONGEST_TEXT:
        xml = _LONG_TEXT.sub(lambda text: ">" + "<!---->".join(_PIECE.findall(text[1])), xml)
    return '<html xmlns="http://www.w3.org/1999/xhtml"' + xml.removeprefix("<html")


def _events(root: etree._Element) -> Iterator[Event]:
    for event, element in etree.iterwalk(root, events=("start", "end")):
        yield (str(element.tag), dict(element.attrib)) if event == "start" else None
        if text := element.text if event == "start" else element.tail:
            yield text
