"""From clicks on a page to the examples that `learn` takes, and from a template back to marks on the page."""
