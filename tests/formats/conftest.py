import os
from importlib.util import find_spec

import pytest


@pytest.fixture
def browser():
    if find_spec("playwright"):
        from webmine.crawl.rendering.browser import find_browser

        if find_browser(os.environ.get("WEBMINE_BROWSER")):
            return
    (pytest.fail if os.environ.get("CI") else pytest.skip)("rendering needs Playwright and Chromium")
