"""Takes out of a tree all that the walk would pass over. In C that is many times quicker than passing over it."""

from itertools import islice

from turbohtml import Element

from webmine.page.traversal.marks import hides

PREFORMATTED = frozenset(["listing", "plaintext", "pre", "xmp"])
_UNREAD = (
    "annotation annotation-xml audio canvas datalist head iframe noembed noframes rp rt script select style svg "
    "template textarea title video"
).split()
_DRESSING = "span, code, a:not([href]), em, i, font"


def prune(tree: Element, submenus: bool) -> Element:
    """Submenus, the boxes in the items of a <nav>, can outweigh the rest of a page and say nothing about it."""
    hidden = filter(_is_hidden, tree.select("span[style], font[style]"))
    for element in [*tree.iter_elements(_UNREAD), *hidden]:
        element.extract()
    if not submenus:
        tree.remove("nav li :is(ul, div)")
    tree.strip_tags(_DRESSING).normalize()  # highlighted code becomes one text, where it was thousands
    return tree


def _is_hidden(element: Element) -> bool:
    """Short hidden text is a tooltip or a trap for copiers. Longer text may wait behind "read more"."""
    if not hides(element.attr("style") or ""):
        return False
    return next(islice(element.iter_elements(), 99, None), None) is None and len(element.text) < 80
