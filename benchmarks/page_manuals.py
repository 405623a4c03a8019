"""Four documentation sites from Debian packages, labelled by what their templates put where."""

from pathlib import Path

from lxml import etree
from page_corpus import Example

import webmine
from webmine.page.traversal.walk import walk

DOCBOOK = "//body", '//div[@class="navheader" or @class="navfooter"]'
MANUALS = {  # folder, the XPath of the main text, and that of the chrome inside it
    "postgresql-doc-15": ("/usr/share/doc/postgresql-doc-15/html", *DOCBOOK),
    "gimp-help-zh-cn": ("/usr/share/gimp/2.0/help/zh_CN", *DOCBOOK),
    "python-django-doc": ("/usr/share/doc/python-django-doc/html", '//div[@id="yui-main"]', "//nav"),
    "openjdk-17-doc": ("/usr/share/doc/openjdk-17-doc/api/", "//main", "//nav"),
}


def manual(name, most):
    """Pages spread over the site. One whose text is mostly links is an index; in between, the kind is None."""
    folder, main, chrome = MANUALS[name]
    files = sorted(Path(folder).rglob("*.html"))
    if not files:
        raise SystemExit(f"{folder} has no pages. Install the Debian package {name}.")
    for file in files[:: len(files) // most + 1]:
        body, path = file.read_bytes(), file.relative_to(folder).as_posix()
        blocks = _main_blocks(webmine.read(body).root, main, chrome)
        text = "\n".join(block.text for block in blocks)
        linked = sum(len(block.text) * block.link_density for block in blocks) / max(1, len(text))
        kind = "index" if linked > 0.65 else "content" if linked < 0.3 and text else None
        yield Example(name, path, name, body, f"http://example.org/{path}", kind, text)


def _main_blocks(root, main, chrome):
    for element in root.xpath(chrome):
        element.clear(keep_tail=True)
    holder = etree.Element("html")
    holder.extend(root.xpath(main))
    return walk(holder).text_blocks()
