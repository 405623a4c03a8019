import json
import os
import subprocess
import sys
from pathlib import Path

import webmine


def run(*arguments):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("WEBMINE_")}
    environment |= {"PYTHONPATH": str(Path(webmine.__file__).parents[1]), "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "webmine", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)


def test_from_examples_to_a_failed_check_with_no_crawl(workspace):
    Path("examples.csv").write_text("page,Title,posted\nzh/job_101.html,Python开发工程师,2026/12/18\n", "utf-8")
    learned = run("learn", "jobs", "--site", "board", "--examples", "examples.csv")
    assert "posted: date" in learned.stdout
    assert learned.stdout.endswith("webmine crawl archive -a site=board\n")

    (record,) = json.loads(run("extract", "jobs", "--site", "board", "zh/job_102.html", "--json").stdout)
    assert record["title"] == "数据分析师"

    Path("zh/job_101.html").write_text("<p>Gone")
    checked = run("rules", "check", "--json")
    assert (checked.returncode, json.loads(checked.stdout)[0]["status"]) == (1, "failed")


def test_a_list_on_the_command_line(workspace):
    values = ["title=Python开发工程师", "title=数据分析师"]
    result = run("learn", "jobs", "--page", "zh/list_1.html", *values, "--site", "board", "--dry-run", "--json")
    assert json.loads(result.stdout)["records"] >= 30
    assert not Path("rules").exists()


def test_discover_previews_and_saves_nothing_unasked(workspace):
    result = run("discover", "zh")
    assert (result.returncode, "薪资待遇" in result.stdout, "--save" in result.stdout) == (0, True, True)
    assert not Path("rules").exists()


def test_a_preview_has_an_example_of_a_rare_field(workspace):
    rows = (f"<tr><td>Cook {n}<td>Town {n}<td>{'Night shifts' * (n in (3, 4, 5))}" for n in range(20))
    Path("list.html").write_text(f"<table><tr><th>Role<th>City<th>Remark{''.join(rows)}</table>")
    assert "Night shifts" in run("discover", "list.html").stdout
