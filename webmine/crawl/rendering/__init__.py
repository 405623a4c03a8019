"""Pages as Chromium builds them. The browser has no network of its own: our fetcher answers its every request.

The `renderer` opens a tab of the `browser`, and takes it on a `tour` of scrolls and clicks, which `reader.js` performs
inside the page. `traffic` answers the tab's requests.
"""
