"""Content encodings, undone within a limit."""

from isal import isal_zlib

from webmine.errors import PageError

MAX_CONTENT_BYTES = 32 * 1024 * 1024
GZIP_MAGIC = b"\x1f\x8b"


class CutOffError(PageError):
    """Raised for a compressed body that ends early or is damaged, which another download may cure."""


def too_large() -> PageError:
    return PageError(f"larger than {MAX_CONTENT_BYTES >> 20} MB, the limit for a page")


def decompress(data: bytes, encoding: str) -> bytes:
    match encoding.lower():
        case "gzip" | "x-gzip" if data:
            content, is_whole = _inflate(data, 31)
        case "deflate" if data:
            content, is_whole = _inflate(data, 15 if data[0] & 0x0F == 8 else -15)
        case "br" if data:
            content, is_whole = _unbrotli(data)
        case _:
            return data
    if len(content) > MAX_CONTENT_BYTES:
        raise too_large()
    if not is_whole:
        raise CutOffError("compressed body is cut off or damaged")
    return content


def _inflate(data: bytes, window: int) -> tuple[bytes, bool]:
    inflater = isal_zlib.decompressobj(window)
    try:
        return inflater.decompress(data, MAX_CONTENT_BYTES + 1), inflater.eof
    except isal_zlib.error:  # type: ignore[misc]  # its stub is wrong
        return b"", False


def _unbrotli(data: bytes) -> tuple[bytes, bool]:
    import brotli

    decoder = brotli.Decompressor()
    try:
        return decoder.process(data, output_buffer_limit=MAX_CONTENT_BYTES + 1), decoder.is_finished()
    except brotli.error:
        return b"", False
