"""The workbench: a local web app over the same functions as the commands. docs/workbench.md is its manual.

`server` listens, and `app` joins the `routes` behind the `guard`. They share one `bench`, whose `jobs` are commands in
child processes. `overview` describes the sites, `replay` makes an archived page harmless, and `picking` turns clicks
into rules. The browser's side is in static/, as plain modules with no build step.
"""
