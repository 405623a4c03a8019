"""XPath and XQuery over the XML of a site. Neither can reach a file, the network or the environment."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from webmine.errors import InputError, WebmineError
from webmine.store import sites
from webmine.store.database import Database

Answer = str | float | int | bool
_FEATURE = "http://saxon.sf.net/feature/"
# These get past the allowed protocols: by an external entity, or with a configuration of their own.
_ESCAPES = re.compile(r"(?:parse-xml(?:-fragment)?|transform|load-xquery-module|function-lookup)\s*(?:\(|#)")


def ask(database: Database, folder: Path, site: str | None, expression: str, is_xquery: bool) -> Iterator[Answer]:
    """The answers from one site, or from each in turn. `folder` is where crawls publish their XML."""
    for name in sites.chosen(database, site):
        if not (path := folder / f"{name}.xml").exists():
            from webmine.export.xml import export_xml

            export_xml(database, name, folder)
        yield from (xquery if is_xquery else xpath)(path, expression)


def xpath(path: Path, expression: str) -> Iterator[Answer]:
    """XPath 1.0. An element is given as its XML."""
    try:
        compiled = etree.XPath(expression)
        found: Any = compiled(etree.parse(path, etree.XMLParser(huge_tree=True, resolve_entities=False)))
    except (etree.XPathError, ValueError) as error:
        raise InputError(f"The XPath failed: {error}. This is XPath 1.0; for later versions, use --xquery.") from None
    for each in found if isinstance(found, list) else [found]:
        if isinstance(each, etree._Element):
            yield etree.tostring(each, encoding="unicode", with_tail=False)
        else:
            yield int(each) if isinstance(each, float) and math.isfinite(each) and each.is_integer() else each


def xquery(path: Path, expression: str) -> Iterator[Answer]:
    """XQuery 3.1, with the site's document as the context."""
    try:
        from saxonche import PySaxonApiError, PySaxonProcessor
    except ImportError:
        raise WebmineError("XQuery needs Saxon. Install webmine with its [xquery] extra, or use --xpath.") from None
    if found := _ESCAPES.search(expression):
        raise InputError(f"Refused {found[0].rstrip('(# ')}(): a query can read the site's XML and nothing else.")
    saxon = PySaxonProcessor(license=False)
    document = saxon.parse_xml(xml_file_name=str(path.resolve()))
    saxon.set_configuration_property(f"{_FEATURE}allowedProtocols", "none")
    saxon.set_configuration_property(f"{_FEATURE}allow-external-functions", "false")
    processor = saxon.new_xquery_processor()
    processor.set_context(xdm_item=document)
    try:
        result = processor.run_query_to_value(query_text=expression, encoding="utf-8")
    except PySaxonApiError as error:
        raise InputError(f"The XQuery failed: {' '.join(str(error).split())}") from None
    yield from map(_plain, result or ())


def _plain(item: Any) -> Answer:
    if item.is_node:
        is_text = item.get_node_value().node_kind_str in ("attribute", "text")
        return str(item.get_string_value(encoding="utf-8") if is_text else item).strip("\n")
    if not item.is_atomic:
        return str(item)
    atom = item.get_atomic_value()
    kind, text = atom.primitive_type_name.rpartition("}")[2], str(item.get_string_value(encoding="utf-8"))
    if kind in ("integer", "decimal", "double", "float") and text[-1].isdigit():
        return int(text) if text.lstrip("-").isdigit() else float(text)
    return text == "true" if kind == "boolean" else text
