"""Any body becomes a page."""

from collections.abc import Sequence

from webmine import page as html
from webmine.errors import PageError
from webmine.formats.errors import OtherFormatError
from webmine.formats.recognition import HTML_TYPES, format_of, media_type_of, name_in, opening_of
from webmine.formats.values import DetailLink
from webmine.page import Page
from webmine.page.markup.decoding import check_arguments
from webmine.page.page import Parser


def read(
    body: bytes | str,
    url: str | None = None,
    content_type: str | None = None,
    *,
    encoding: str | None = None,
    parser: Parser = "turbohtml",
    name: str | None = None,
    details: Sequence[DetailLink] = (),
) -> Page:
    """Parse HTML, JSON, or a spreadsheet, Word file or PDF. Raises PageError for one that cannot be read.

    `encoding` overrides what the body declares. `name` is the file's, if its URL does not end in it. `details` make
    the links of JSON records.
    """
    check_arguments(body, url=url, content_type=content_type, encoding=encoding, name=name)
    name, media_type = name or name_in(url), media_type_of(content_type)
    match format_of(opening_of(body), media_type, name):
        case "json":
            from webmine.formats.data import read_json

            try:
                return read_json(body, url, content_type, encoding, details)
            except OtherFormatError as error:
                if "json" in media_type or name.lower().endswith(".json"):
                    raise PageError(str(error)) from None
                if media_type and media_type not in HTML_TYPES:
                    raise
        case "attachment" | "container":
            from webmine.formats.attachments import read_attachment

            return read_attachment(body, url, content_type, encoding, name)
    page = html.read(body, url, content_type, encoding=encoding, parser=parser)
    if details:
        from webmine.formats.views import View

        return View(page, embedded=True, details=details)
    return page
