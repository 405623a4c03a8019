import webmine
from webmine.demo.site import build
from webmine.teaching.overview import glance


def test_one_line_for_a_list_and_its_pages():
    site = build()
    paths = ["/", "/zh/list_1.html", "/zh/list_2.html", *(f"/zh/job_{n}.html" for n in range(101, 108))]
    (line,) = glance([webmine.read(site[path].body, url=f"http://demo.localhost{path}") for path in paths])
    assert line.startswith("job: title, 招聘单位, 工作地点, 薪资待遇")
    assert line.endswith("(lists at /zh/list_*.html, pages at /zh/job_*.html)")


def test_nothing_to_say():
    assert glance([]) == glance([webmine.read("<p>Hello")]) == []
