"""A job board that can be edited and redesigned, and short ways to use the workbench."""

from playwright.sync_api import expect

from tests.support.project import wait_until
from tests.support.web import prose

TEMPLATE = """
    fields: {title: text, city: text, pay: integer}
    rules:
      - urls: /job/*
        select: {title: //h1, city: "//p[@class='city']", pay: "//p[@class='pay']"}
"""
OLD = "<h1>{title}</h1><p class=city>{city}</p><p class=pay>{pay}</p><p>{about}</p>"
NEW = "<h2 id=role>{title}</h2><dl><dt>Where<dd>{city}<dt>Pay<dd>{pay}</dl><p>{about}</p>"
TRADES = "Baker Potter Welder Tailor Florist Surveyor Brewer Glazier Farrier Printer Cooper Mason".split()
CITIES = "Leeds York Bath Hull".split()


class Board:
    def __init__(self):
        self.layout = OLD
        self.jobs = {
            f"/job/{number}": {"title": trade, "city": CITIES[number % 4], "pay": 900 + 150 * number}
            for number, trade in enumerate(TRADES)
        }

    def __call__(self, visit):
        if visit.path == "/":
            return "".join(f'<a href="{path}">{job["title"]}</a> ' for path, job in self.jobs.items())
        job = self.jobs.get(visit.path)
        return job and self.layout.format(**job, about=prose(visit.path))


class Api:
    def __init__(self, client, bench):
        self.client, self.bench = client, bench

    def get(self, path, status=200, **query):
        return self._answer(self.client.get(f"/api/{path}", query_string=query, headers={"X-Webmine": "1"}), status)

    def post(self, path, body=None, status=200, **query):
        response = self.client.post(f"/api/{path}", json=body or {}, query_string=query, headers={"X-Webmine": "1"})
        return self._answer(response, status)

    def idle(self, site):
        wait_until(lambda: self.bench.jobs.describe()[site]["state"] not in ("running", "stopping"))
        return self.get(f"sites/{site}")

    def _answer(self, response, status):
        assert response.status_code == status, response.text
        return response.json if status == 200 else response.text


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def settled(tab, summary):
    """Wait for the learned preview."""
    expect(tab.locator(".live[data-waiting=''] .toolbar")).to_contain_text(summary)
