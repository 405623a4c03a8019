"""From a body to its text."""

from w3lib.encoding import html_to_unicode, resolve_encoding

from webmine.errors import InputError

MAX_BYTES = 32 * 1024 * 1024


def check_arguments(body: object, **texts: object) -> None:
    if not isinstance(body, bytes | str):
        raise InputError(
            f"A page is bytes or str, not {type(body).__name__}. Pass the content of the file or response."
        )
    for name, text in texts.items():
        if not isinstance(text, str | None):
            raise InputError(f"{name} must be a str or None, not {type(text).__name__}.")


def decoded(
    body: bytes | str, content_type: str | None, encoding: str | None, url: str | None = None
) -> tuple[str, str]:
    """The codec and the text, as a browser finds them. `encoding` overrides all but a byte order mark."""
    codec = resolve_encoding(encoding) if encoding else "utf-8"
    if codec is None:
        raise InputError(f"There is no encoding {encoding!r} on the web. Use a name such as utf-8, gbk or big5.")
    if isinstance(body, str):
        return codec, body.removeprefix("\ufeff")
    return html_to_unicode(f"text/html; charset={encoding}" if encoding else content_type, body, url=url)
