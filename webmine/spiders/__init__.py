"""The two spiders: `site` reads the web, `archive` reads what was captured."""
