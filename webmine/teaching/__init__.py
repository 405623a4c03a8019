"""The work behind the commands `learn`, `extract`, `discover` and `rules`, as plain functions.

All of it starts from a site's `material`: its templates and pages.

    learn          `examples` and `sheets` read what the user gave, `spelling` finds it as the page spells it,
                   `lessons` learns and saves, and `coverage` tries the result on the site
    discover       `proposals`, and `overview` for the few lines at the end of a first crawl
    extract        `trials`
    rules check    `checks`
    rules repair   `recall` finds stored records on the new pages, `relearning` learns from them,
                   and `repairs` compares and applies the result

`reports` and `repair_reports` turn the results into JSON or text.
"""
