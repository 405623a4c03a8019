"""The errors that users meet. Each message names the cause and the fix."""


class WebmineError(Exception):
    """The base class. Commands print the message, with no traceback, and exit 1."""


class InputError(WebmineError, ValueError):
    """Raised for a mistake in an argument or in a file that the user wrote. Commands exit 2."""


class PageError(WebmineError, ValueError):
    """Raised for a page that is past a stated limit or cannot be read. A crawl records it and goes on."""


class StoreError(WebmineError):
    """Raised by `webmine.store` when the database cannot be opened, read or written."""
