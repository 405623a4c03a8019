import json
import shutil
import sqlite3
import time
from contextlib import closing
from itertools import pairwise

from tests.support.project import Project, wait_until
from tests.support.web import article

TEMPLATE = "fields: {title: text}\nrules:\n  - select: {title: //h1}"
RESULTS = (
    "SELECT site, url, status, kind, title, text, summary FROM pages ORDER BY id",
    "SELECT site, url, title FROM things",
)


def tree(pages, name=""):
    def page(visit):
        number = int(visit.path[1:] or 0)
        return article(
            f"招聘 {name} {number}", *(each for each in range(3 * number + 1, 3 * number + 4) if each < pages)
        )

    return page


def test_the_zipped_egg_crawls_with_its_rules_and_resumes_after_a_cancel(project, serve, deploy):
    web = serve(fallback=tree(40))
    project.write("rules/s/site.yaml", f"seeds: {web.url}\ndelay: 0.1")
    project.write("rules/s/things.yaml", TEMPLATE)
    project.write("rules/broken/site.yaml", "seeds: nowhere.invalid\ndealy: 1")
    project.write("own_rules/s/others.yaml", TEMPLATE)
    [node] = deploy()
    shutil.rmtree(project.folder / "rules")

    job = node.start(site="s")
    wait_until(lambda: len(web.paths) > 5)
    node.call("cancel.json", project="webmine", job=job)
    assert "s: stopped" in node.wait_for(job)
    assert 0 < project.xml().xpath("count(record)") < 40
    log = node.wait_for(node.start(site="s", delay=0, workers=2))
    assert "resumed" in log
    assert "WARNING" not in log
    assert project.column("SELECT count(*) FROM things") == [40]
    assert len(web.paths) <= 42

    node.wait_for(node.start(spider="archive", site="s", setting=f"WEBMINE_RULES={project.folder / 'own_rules'}"))
    assert project.column("SELECT count(*) FROM others") == [40]
    assert "no site to crawl" in node.wait_for(node.start(setting="WEBMINE_RULES=none"))

    # The file's path shows that the code and the rules came from the egg, although webmine is installed too.
    assert ".egg/webmine/_rules/broken/site.yaml:2" in node.wait_for(node.start(site="broken"))
    assert "Did you mean 'delay'" in project.run("status", status=1)


def test_schedule_submits_what_is_due_once_and_never_overlaps(project, serve, deploy):
    web, hook = serve(fallback=tree(6)), serve({"/hook": "ok"})
    project.env["WEBMINE_WEBHOOK"] = f"{hook.url}hook"
    project.write("rules/s/site.yaml", f'seeds: {web.url}\ndelay: 1\nschedule: "* * * * *"')
    project.write("rules/s/things.yaml", TEMPLATE)
    project.write("rules/later/site.yaml", f'seeds: {web.url}\nschedule: "0 3 29 2 *"\ntimezone: Asia/Shanghai')
    [node] = deploy()
    assert not project.json("schedule", "--list")["submitted"]
    first = project.json("schedule")
    assert [job["site"] for job in first["submitted"]] == ["s"]
    assert first["upcoming"][-1]["next"].endswith("-02-29T03:00:00+08:00")

    (project.data / "schedule.json").unlink()
    second = project.json("schedule")
    assert (second["submitted"], second["waiting"]) == ([], ["s"])
    node.wait_for(first["submitted"][0]["job"])
    assert [(each["site"], each["new"]) for each in json.loads(hook.visits[0].body)["sites"]] == [("s", 6)]
    project.run("status")

    with closing(sqlite3.connect(project.data / "webmine.db")) as database, database:
        database.execute("UPDATE runs SET active_at = '2020-01-01 00:00:00.000000'")
    assert project.json("status", status=1)[0]["state"] == "overdue"
    node.kill()
    assert "Is it running" in project.run("schedule", status=1)
    assert "node0" in json.loads(hook.visits[-1].body)["text"]


def test_two_nodes_on_postgresql_equal_one_process_although_one_is_killed(
    project, serve, deploy, postgresql_url, tmp_path_factory
):
    webs = [serve(fallback=tree(40, number), host=f"127.0.0.{number}") for number in range(1, 21)]
    alone = Project(tmp_path_factory.mktemp("alone"))
    for each in (project, alone):
        each.write("rules/s/site.yaml", f"seeds: {[web.url for web in webs]}\ndelay: 0.2")
        each.write("rules/s/things.yaml", TEMPLATE)
    project.env["WEBMINE_DATABASE"] = postgresql_url
    victim, survivor = deploy(2)
    jobs = project.json("schedule", "--now", "site", "-a", "site=s")["submitted"]
    wait_until(lambda: len(list(project.data.glob("warc/s/*"))) == 2 and sum(len(web.paths) for web in webs) > 200)
    time.sleep(1)
    victim.kill()
    assert "s: done" in survivor.wait_for(jobs[1]["job"])
    assert min(later.time - earlier.time for web in webs for earlier, later in pairwise(web.visits)) >= 0.2

    alone.run("crawl", "site", "-a", "delay=0")
    assert len(project.rows(RESULTS[0])) == 800
    assert [sorted(project.rows(sql)) for sql in RESULTS] == [sorted(alone.rows(sql)) for sql in RESULTS]
    archived = {headers.get("WARC-Target-URI") for headers, _ in project.warc_records()}
    assert archived > set(project.column("SELECT url FROM pages"))
