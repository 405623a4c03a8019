"""What the summary of a crawl tells the user to do about a response."""

from webmine.archive.capture import RENDERED, Capture
from webmine.formats.views import is_shell
from webmine.page import Page

CUT_SHORT = "rendered only in part. Raise render_steps."
STILL_EMPTY = "still empty when rendered. See whether its scripts or data were left out, or failed."
_BY_STATUS = {
    401: "The site wants a login: set the auth or cookies option.",
    403: "The site refuses us. If it needs a login, set the cookies option.",
    429: "The site finds us too fast: raise the delay option.",
}


def on_refusal(response: Capture) -> str | None:
    if response.redirect:
        return f"The POST is sent on to {response.redirect}. Check its address."
    return _BY_STATUS.get(response.status)


def on_emptiness(page: Page, response: Capture) -> str | None:
    if response.role == RENDERED:
        return None
    document = page.document  # which is at hand, and spares most pages a closer look
    if len(document.blocks) + sum(len(group.urls) for group in document.link_groups) >= 8 or not is_shell(page):
        return None
    return "built by JavaScript, and empty without it. Add -a render=true."
