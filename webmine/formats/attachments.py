"""Spreadsheets, Word files and PDFs as pages. Each reader gives parts, which become the tree and the document."""

import re
import threading
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from io import BytesIO
from zipfile import ZipFile

from webmine.errors import PageError
from webmine.formats.errors import NotReadError, OtherFormatError, encrypted, too_large
from webmine.formats.made import Element, MadePage
from webmine.formats.parts import Part, table_summary, to_document, to_tree
from webmine.formats.recognition import MARKUP, OFFICE, PDF, ZIP
from webmine.page.markup.decoding import MAX_BYTES, decoded

MAX_UNPACKED_BYTES = 128 * 1024 * 1024
_READING = threading.Lock()  # neither PDFium nor the filter of warnings is safe for threads
_BINARY = re.compile(r"[\x00-\x08]")


class Attachment(MadePage):
    def __init__(self, parts: list[Part], url: str | None, name: str) -> None:
        super().__init__(url, "utf-8", partial(to_document, parts, name))
        self._parts = parts

    @cached_property
    def root(self) -> Element:
        return to_tree(self._parts)

    @property
    def own_summary(self) -> str | None:
        return table_summary(self._parts, self.document)


def read_attachment(
    body: bytes | str, url: str | None, content_type: str | None, encoding: str | None, name: str
) -> Attachment:
    if len(body) > MAX_BYTES:
        raise too_large(f"{MAX_BYTES >> 20} MB")
    if isinstance(body, bytes) and (body.startswith((ZIP, OFFICE)) or PDF in body[:1024]):
        parts = _guarded(_in_binary(body))
    else:
        parts = _guarded(_in_text(decoded(body, content_type, encoding)[1], name, content_type or ""))
    return Attachment(parts, url, name)


def _guarded(parts: Iterable[Part]) -> list[Part]:
    try:
        with _READING, warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
            return list(parts)
    except PageError:
        raise
    except ModuleNotFoundError:
        raise NotReadError("not read: install webmine[attachments], then crawl or replay again") from None
    except Exception as error:  # the libraries meet damage with errors of every kind
        raise PageError("damaged: the file cannot be opened") from error


def _in_binary(body: bytes) -> Iterator[Part]:
    if body.startswith(ZIP):
        yield from _in_zip(body)
    elif body.startswith(OFFICE):
        yield from _in_office(body)
    else:
        from webmine.formats.pdf.reader import in_pdf

        yield from in_pdf(body)


def _in_zip(body: bytes) -> Iterator[Part]:
    with ZipFile(BytesIO(body)) as archive:
        members = archive.infolist()
    folders = {member.filename.partition("/")[0] for member in members}
    if "[Content_Types].xml" not in folders or folders.isdisjoint(("xl", "word")):
        raise OtherFormatError("a zip file, but no spreadsheet or Word file")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise too_large(f"{MAX_UNPACKED_BYTES >> 20} MB when unpacked")
    if "xl" in folders:
        from webmine.formats.sheets import in_xlsx

        return in_xlsx(body)
    from webmine.formats.word import in_docx

    return in_docx(body)


def _in_office(body: bytes) -> Iterator[Part]:
    """The old container, which also wraps the new formats when they are encrypted."""

    def holds(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in body

    if holds("EncryptedPackage"):
        raise encrypted()
    if holds("WordDocument"):
        raise NotReadError("not read: the old Word format, .doc, is only archived")
    if holds("PowerPoint Document"):
        raise OtherFormatError("a presentation")
    from webmine.formats.sheets import in_xls

    return in_xls(body)


def _in_text(text: str, name: str, content_type: str) -> Iterator[Part]:
    from webmine.formats import sheets

    is_markup = MARKUP.match(text[:1024].encode("utf-8", "replace"))
    if is_markup and re.search("<table", text, re.IGNORECASE):
        yield from sheets.in_html(text)  # as many systems export "Excel" files
    elif text.lstrip().startswith(("<?xml", "{\\rtf", "MIME-Version")):
        raise NotReadError("not read: XML, RTF or MHTML under another name is only archived")
    elif (
        is_markup
        or len(_BINARY.findall(text, 0, 1024)) > 8
        or re.search(r"(?i)(?:\.docx?|\.xlsx|[./]pdf)\b", f"{name[-5:]} {content_type}")
    ):
        raise PageError("damaged: the file is not what its name says")
    else:
        yield from sheets.in_csv(text)
