"""What a site's crawl has learned of one host: how long to wait for it, and whether to give it up."""

from dataclasses import dataclass

from webmine.archive.capture import Capture
from webmine.crawl.failures import FetchError, NoConnectionError, TimedOutError
from webmine.crawl.politeness import MAX_CRAWL_DELAY, MAX_RETRY_AFTER, Pace, retry_after

DOWN_AFTER = 10  # URLs in a row that got no answer at all, in all their tries


@dataclass
class Host:
    pace: Pace
    delay: float
    is_known: bool = False  # until its robots.txt has been read, it may ask for a longer delay
    failure: FetchError | None = None  # what all its remaining URLs fail with
    unanswered: int = 0

    @property
    def may_be_owed_a_delay(self) -> bool:
        return bool(self.delay) or not self.is_known

    def note_robots(self, crawl_delay: float) -> None:
        self.is_known = True
        if crawl_delay > max(self.delay, MAX_CRAWL_DELAY):  # obeying it would look like a hang
            self.failure = FetchError(
                "robots.txt asks for a very long delay", f"To crawl it that slowly, set delay={crawl_delay:.0f}."
            )
        else:
            self.delay = max(self.delay, crawl_delay)
            self.pace.rest(crawl_delay)

    def note_response(self, capture: Capture) -> None:
        self.unanswered = 0
        self.pace.rest_after(capture.seconds, self.delay)
        if capture.is_transient and "retry-after" in capture.headers:
            self._pause(retry_after(capture.headers["retry-after"]))

    def note_failed_try(self, error: FetchError, seconds: float) -> None:
        if not isinstance(error, NoConnectionError):
            self.pace.rest_after(seconds, self.delay)

    def note_failed_url(self, error: FetchError) -> None:
        if isinstance(error, NoConnectionError | TimedOutError):
            self.unanswered += 1
            if self.unanswered >= DOWN_AFTER:
                self.failure = error

    def _pause(self, seconds: float) -> None:
        if seconds <= MAX_RETRY_AFTER:
            self.pace.rest(seconds)
        else:
            self.failure = FetchError(
                "the host asks for a long pause", f"Crawl it again in {seconds / 60:.0f} minutes."
            )
