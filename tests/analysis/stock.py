"""Fill a database with pages and job records whose patterns are known."""

import random
from datetime import UTC, datetime, timedelta

from webmine.store import schema
from webmine.store.columns import to_json
from webmine.store.database import Database
from webmine.store.sites import remember
from webmine.store.statements import chunks
from webmine.urls import page_key

NOW = datetime(2026, 7, 1, 12, tzinfo=UTC)
SUBJECTS = {
    "sport": "goal striker league keeper stadium referee penalty coach tournament midfield trophy season",
    "food": "butter oven flour garlic recipe simmer pastry onion skillet dough pepper vinegar",
    "space": "orbit rocket planet telescope comet galaxy lunar satellite astronaut nebula launch crater",
    "law": "court judge appeal statute verdict lawyer jury witness tribunal plaintiff ruling counsel",
}
COMMON = "people city morning report group plan water house paper window"
FIELDS = [["city", "text"], ["country", "text"], ["role", "text"], ["salary", "money"], ["posted", "date"]]


def url(number):
    return f"http://s.example/{number}"


def text(subject, seed):
    chance = random.Random(seed)
    return " ".join(chance.choices(SUBJECTS[subject].split() * 2 + COMMON.split(), k=30))


def pages(count):
    """Sport, food and space in turn. The first half is listed under its subject."""
    subjects = [list(SUBJECTS)[number % 3] for number in range(count)]
    return [
        {"text": text(subject, number), "categories": to_json([subject]) if number < count / 2 else None}
        for number, subject in enumerate(subjects)
    ]


def jobs(count):
    """Postings grow, pay grows in Leeds alone, and most pilots are in Oslo."""
    chance, found = random.Random(1), []
    for _ in range(count):
        age, role = chance.triangular(0, 360, 0), chance.choice(["pilot", "cook", "nurse", "clerk"])
        city = "Oslo" if role == "pilot" and chance.random() < 0.8 else chance.choice(["Leeds", "York", "Oslo"])
        pay = round(chance.gauss(3000, 150) + (360 - age) * 4 * (city == "Leeds"))
        money = {"salary_min": pay, "salary_max": pay, "salary_currency": "EUR", "salary_period": "month"}
        place = {"city": city, "country": "Norway" if city == "Oslo" else "England"}
        found.append(place | money | {"role": role, "posted": str((NOW - timedelta(age)).date())})
    return found


def fill(address, page_rows, records=()):
    blank = dict.fromkeys(("title", "categories", "keywords", "published", "summary", "duplicate_of", "language"))
    usual = blank | {"site": "s", "kind": "content", "status": 200, "fetched_at": NOW}
    with Database(address, create=True) as database, database.writing() as connection:
        remember(connection, "s", {}, False)
        for chunk in chunks(list(enumerate(page_rows))):
            rows = [usual | {"id": page_key("s", url(n)), "url": url(n)} | row for n, row in chunk]
            connection.execute(schema.pages.insert(), rows)
        if records:
            connection.execute(schema.templates.insert(), {"site": "s", "name": "jobs", "fields": FIELDS})
            shared = {"site": "s", "template": "jobs", "first_seen": NOW}
            rows = [shared | {"id": n, "url": url(n), "typed": typed} for n, typed in enumerate(records)]
            connection.execute(schema.records.insert(), rows)
