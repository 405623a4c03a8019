"""An lxml tree from a stream of events, whatever names, characters and depth the stream holds."""

import re
from collections.abc import Iterable, Mapping

from lxml import etree

Event = tuple[str, Mapping[str, str]] | str | None
"""A start tag with its attributes, a piece of text, or None for an end tag."""

MAX_DEPTH = 512  # where browsers stop nesting

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def plain_name(name: str) -> str:
    """Word's <o:p> becomes <o_p>: XML would take the part before a colon for a namespace."""
    return name if name.startswith(":") else name.replace(":", "_")


def xml_safe(text: str) -> str:
    """The text without the characters that XML forbids and databases refuse."""
    return NOT_XML.sub("", text)


def build(events: Iterable[Event], max_depth: int = MAX_DEPTH) -> etree._Element:
    """Elements past `max_depth` are left empty and followed by their content, so the text keeps its order."""
    builder = etree.TreeBuilder()
    opened: list[str | None] = []
    depth = 0
    for event in events:
        if isinstance(event, str):
            if text := xml_safe(event):
                builder.data(text)
        elif event is not None:
            name = _start(builder, *event)
            if name and depth + 1 >= max_depth:
                builder.end(name)
                name = None
            opened.append(name)
            depth += bool(name)
        elif opened and (name := opened.pop()):
            builder.end(name)
            depth -= 1
    return builder.close()


def _start(builder: etree.TreeBuilder, tag: str, attributes: Mapping[str, str]) -> str | None:
    """A tag that XML cannot name, such as <me@example.org>, is dropped and its content kept."""
    if not _is_name(name := plain_name(tag)):
        return None
    named = ((plain_name(key), value) for key, value in attributes.items() if key.split(":")[0] != "xmlns")
    builder.start(name, {key: xml_safe(value) for key, value in named if _is_name(key)})
    return name


def _is_name(name: str) -> bool:
    try:
        return etree.QName(name).localname == name
    except ValueError:
        return False
