from pathlib import Path

import pytest

from webmine.errors import InputError
from webmine.teaching.checks import check_all
from webmine.teaching.examples import Example
from webmine.teaching.lessons import teach
from webmine.teaching.material import Material
from webmine.teaching.proposals import accept_all, survey
from webmine.teaching.trials import try_template

FIRST = Example("zh/job_101.html", [{"title": "Python开发工程师", "salary": "20-30K/月", "experience": "3年以上"}])
FILE = Path("rules/board/jobs.yaml")


def edit(path, old, new, encoding="utf-8"):
    text = Path(path).read_text(encoding)
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding)


def test_learning_from_a_file_covers_the_files_beside_it(material):
    outcome = teach(material, "jobs", [FIRST])
    title, salary, experience = outcome.coverage.fields
    assert (outcome.path, outcome.failures, outcome.coverage.matched) == (FILE, [], 32)
    assert (title.filled, salary.type, salary.untyped) == (32, "money", ["面议"])
    assert 0 < experience.filled < 32
    assert not Path("data").exists()


def test_labelling_the_advised_page_settles_it_and_keeps_comments(material):
    advice = teach(material, "jobs", [FIRST]).coverage.advice
    assert advice.reason.startswith("it gives no experience")
    edit(FILE, "rules:", "# mine\nrules:")
    (record,) = try_template(material, "jobs", [advice.page])[0].records
    outcome = teach(material, "jobs", [Example(advice.page, [{"title": record["title"], "experience": None}])])
    assert outcome.coverage.advice is None or outcome.coverage.advice.reason != advice.reason
    assert len(outcome.template.samples) == 2
    assert "# mine" in FILE.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "record", "message"),
    [
        ("jobs", {"title": "Python开发工程帅"}, "nearest there: 'Python开发工程师'"),
        ("jobs", {"Title": "Python开发工程师"}, "Use 'title'"),
        ("jobs", {"title": "Python开发工程师", "bonus": None}, "No rule was found for 'bonus'"),
        ("../jobs", {"title": "Python开发工程师"}, "Use 'jobs'"),
    ],
)
def test_a_mistake_saves_nothing(material, name, record, message):
    with pytest.raises(InputError, match=message):
        teach(material, name, [Example(FIRST.page, [record])])
    assert not Path("rules").exists()


def test_a_trial_goes_on_past_a_bad_page(material):
    teach(material, "jobs", [FIRST])
    missing, other, good = try_template(material, "jobs", ["none.html", "zh/notices.html", FIRST.page], with_types=True)
    assert "cannot be read" in missing.error
    assert (other.records, other.note[:7]) == ([], "No rule")
    assert good.records[0]["salary_max"] == 30000


def test_checks_tell_a_broken_rule_from_new_content(material, workspace):
    teach(material, "jobs", [FIRST])
    assert [check.status for check in check_all(workspace)] == ["passed"]
    edit(FIRST.page, "20-30K/月", "25-35K/月", "gbk")
    assert [check.status for check in check_all(workspace)] == ["outdated"]
    edit(FIRST.page, "H1", "H4", "gbk")
    (check,) = check_all(workspace)
    assert (check.status, check.differences[0]) == ("failed", ("title", "Python开发工程师", None))


def test_checks_fail_on_a_lost_page_and_a_broken_file(material, workspace):
    teach(material, "jobs", [FIRST])
    with pytest.raises(InputError, match="no template 'job'"):
        check_all(workspace, names=["job"])
    Path(FIRST.page).unlink()
    assert [(check.status, "cannot be read" in check.problem) for check in check_all(workspace)] == [("failed", True)]
    edit(FILE, "select:", "selekt:")
    assert [(check.status, "jobs.yaml:" in check.problem) for check in check_all(workspace)] == [("failed", True)]


def test_an_accepted_proposal_is_a_template_that_passes_its_checks(material, workspace):
    found = survey(material, ["zh"])
    choice = [f"{found.proposals[0].name}=jobs"]
    (outcome,) = accept_all(material, found, choice, "title, 薪资待遇=salary")
    assert Material(workspace, "board").template("jobs").fields == {"title": "text", "salary": "money"}
    assert outcome.coverage.matched >= 32
    assert {check.status for check in check_all(workspace)} == {"passed"}
    with pytest.raises(InputError, match="exists"):
        list(accept_all(material, found, choice))
