"""A job board that a test can edit from week to week."""

from tests.support.web import Reply

TEMPLATE = """
    fields: {title: text, company: text, city: text, salary: money, views: integer}
    rules:
      - urls: /list*
        each: //ul[@class='jobs']/li
        link: a/@href
        select: {title: a, city: i}
      - urls: /job/*
        select:
          title: //h1[@class='title']
          company: //span[@class='company']
          salary: //span[@class='pay']
          views: //span[@class='views']
"""
TRADES = "Baker Potter Weaver Mason Cooper Glazier Farrier Tanner Brewer Joiner Miller Saddler Tailor Fletcher".split()
CITIES = "Leeds York Bath Hull Derby".split()
FIRMS = "Alder Birch Cedar Damson Elm Fir Gorse".split()
PER_PAGE = 4


class Board:
    def __init__(self, serve, count=10):
        self.jobs, self.views, self.broken = {}, 100, {}
        self.layout, self.prefix = "old", "/job/"
        for number in range(count):
            self.post(number)
        self.web = serve(fallback=self._answer)
        self.url = self.web.origin + "/list1"

    def post(self, number):
        self.jobs[number] = {
            "title": TRADES[number],
            "company": f"{FIRMS[number % 7]} Works",
            "city": CITIES[number % 5],
            "salary": f"£{20 + number},000 a year",
            "listed": True,
        }

    def _answer(self, visit):
        if failure := self.broken.get(visit.path, self.broken.get("*")):
            return failure
        if visit.path.startswith("/list"):
            return self._list(int(visit.path[5:]))
        number = int(visit.path.rpartition("/")[2] or -1)
        return self._job(self.jobs[number]) if number in self.jobs else Reply("No such job", 404)

    def _list(self, page):
        listed = [(number, job) for number, job in sorted(self.jobs.items(), reverse=True) if job["listed"]]
        row = (
            "<li><a href='{href}'>{title}</a> <i>{city}</i></li>"
            if self.layout != "new"
            else "<div class=card><h3><a href='{href}'>{title}</a></h3><p class=where>{city}</p></div>"
        )
        shown = listed[(page - 1) * PER_PAGE : page * PER_PAGE]
        rows = "".join(row.format(href=f"{self.prefix}{number}", **job) for number, job in shown)
        more = f"<p><a href='/list{page + 1}'>Next</a>" if len(listed) > page * PER_PAGE else ""
        frame = "<main id=results>{}</main>" if self.layout == "new" else "<ul class=jobs>{}</ul>"
        return f"<title>Jobs</title>{frame.format(rows)}{more}"

    def _job(self, job):
        layouts = {
            "old": "<h1 class=title>{title}</h1><p><span class=company>{company}</span> <span class=pay>{salary}</span>"
            "<p>Seen <span class=views>{views}</span> times",
            "new": "<article class=posting><h2>{title}</h2><dl><dt>Employer<dd>{company}<dt>Pay<dd>{salary}"
            "<dt>Views<dd>{views}</dl></article>",
        }
        layouts["renamed"] = layouts["old"].replace("class=pay", "class=wage")
        return ("<title>{title}</title>" + layouts[self.layout]).format(views=self.views, **job)


def current(project, columns="title"):
    rows = project.rows(f"SELECT {columns} FROM jobs WHERE gone_at IS NULL ORDER BY title")
    return rows if "," in columns else [row[0] for row in rows]


def gone(project):
    return project.column("SELECT title FROM jobs WHERE gone_at IS NOT NULL ORDER BY title")


def news(project):
    """The changes that the last run logged."""
    from webmine.store.changes import Selection, listing

    with project.database() as database, database.reading() as connection:
        found = listing(connection, Selection(runs=project.column("SELECT max(id) FROM runs")))
        columns = ("kind", "title", "field", "old_value", "new_value")
        return sorted(tuple(each[name] for name in columns if each[name]) for each in found)
