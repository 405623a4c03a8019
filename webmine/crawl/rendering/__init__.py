"""Pages as Chromium builds them. The browser has no network of its own: our fetcher answers its every request."""
