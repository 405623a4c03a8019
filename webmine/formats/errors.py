"""Why a file gives no page. It stays in the archive all the same."""

from webmine.errors import PageError


class NotReadError(PageError):
    """Raised for a file that may be sound, but that this installation cannot read. A crawl notes it as no failure."""


class OtherFormatError(PageError):
    """Raised for a body that proves to be none of the formats, such as a zip file of pictures."""


def too_large(limit: str) -> PageError:
    return PageError(f"too large to read: more than {limit}")


def encrypted() -> PageError:
    return PageError("encrypted: it opens only with a password")
