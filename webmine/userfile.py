"""Text files that people write."""

from importlib.resources.abc import Traversable

from w3lib.encoding import read_bom

from webmine.errors import InputError


def read_text(file: Traversable) -> str:
    """The file's text: UTF-8, or whatever its byte order mark says."""
    try:
        data = file.read_bytes()
        encoding, mark = read_bom(data)
        return data[len(mark or b"") :].decode(encoding or "utf-8")
    except OSError as error:
        raise InputError(f"{file}: cannot be read ({error.strerror}). Check the path.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{file}:{line}: not UTF-8 text. Save the file again with the encoding UTF-8.") from None
