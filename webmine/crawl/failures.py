"""Why a URL gives no response."""

from typing import ClassVar

from webmine.errors import WebmineError

FORBIDDEN = "forbidden by robots.txt"


class LeftOutError(Exception):
    """Raised for a URL that is not to be fetched after all. The message is the reason."""


class ForbiddenError(LeftOutError):
    log_code = -9998

    def __init__(self) -> None:
        super().__init__(FORBIDDEN)


class FetchError(WebmineError):
    """Raised when a request fails. `cause` is short, and the same for all failures of its kind."""

    log_code: ClassVar[int] = -2  # Heritrix's status in the crawl log
    is_transient: ClassVar[bool] = False

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause}. {advice}" if advice else cause)
        self.cause, self.advice = cause, advice


class PrivateAddressError(FetchError):
    log_code = -5000

    def __init__(self) -> None:
        super().__init__("private address", "A public site may not lead there. To crawl it, give it as a seed.")


class TooLargeError(FetchError):
    log_code = -4


class NoConnectionError(FetchError):
    is_transient = True


class UnknownHostError(NoConnectionError):
    log_code = -1


class TimedOutError(FetchError):
    log_code = -4
    is_transient = True


class BrokenConnectionError(FetchError):
    log_code = -3
    is_transient = True
