"""Whole jobs in Chromium, as a user does them."""

import csv
import re
import time

from playwright.sync_api import expect

from tests.support.web import Reply, article, links
from tests.web.helpers import NEW, TEMPLATE, Board, button, settled


def test_from_an_empty_folder_to_a_downloaded_table_by_clicks_alone(project, workbench):
    tab = workbench()
    page = tab.frame_locator("iframe")
    button(tab, "Try the demo").click()
    expect(button(tab, "Crawl again")).to_be_visible()
    tab.get_by_role("link", name="Pick a new table").click()
    button(tab, "Browse").click()
    page.locator("[data-wm-link$='en%2Fjobs']").first.click()
    expect(tab.locator(".offer").first).to_contain_text("A list of 10 records")
    button(tab, "Pick").click()

    page.get_by_text("Senior Python Developer").click()
    page.get_by_text("Data Analyst").click()
    expect(page.locator("[data-wm-record]")).to_have_count(10)
    page.get_by_text("Chicago").first.click()
    page.get_by_text("£70,000 - £85,000 per year").click()
    expect(tab.locator(".field")).to_have_count(3)
    settled(tab, "32 records")
    button(tab, "Save and mine").click()

    expect(tab.locator("tr.openable")).to_have_count(32)
    with tab.expect_download() as download:
        tab.get_by_role("link", name="CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    expected = project.rows("SELECT url, title, city, salary FROM jobs WHERE url LIKE '%/en/%'")
    found = [(row["url"], row["title"], row["location"] or None, row["salary"] or None) for row in rows]
    assert sorted(found) == sorted(expected)
    assert "1 passed" in project.run("rules", "check", "items")


def test_picking_in_chinese_by_keyboard_and_selection_with_undo_and_a_correction(demo, workbench):
    tab = workbench("#/demo/picker?url=http://demo.localhost/zh/job_101.html", "zh-CN")
    page, names = tab.frame_locator("iframe"), tab.locator(".live th")
    page.locator("[data-wm-picking] h1").hover()
    tab.locator("iframe").focus()
    for key in ("ArrowDown", "ArrowUp", "Enter"):
        tab.keyboard.press(key)
    expect(tab.get_by_label("字段名称")).to_be_focused()
    tab.keyboard.type("Job Title")
    tab.keyboard.press("Enter")
    expect(names).to_have_text(["job_title", "页面"])

    page.locator(".intro").evaluate("text => getSelection().setBaseAndExtent(text.firstChild, 0, text.firstChild, 4)")
    page.locator(".intro").dispatch_event("mouseup")
    expect(tab.locator(".popover p")).to_have_text(page.locator(".intro").inner_text()[:4])
    tab.keyboard.press("Escape")
    expect(names).to_have_count(2)
    tab.keyboard.press("Control+z")
    expect(tab.locator(".offer").first).to_be_visible()
    button(tab, "重做").click()
    settled(tab, "81 个页面")

    cell = tab.locator(".live tbody tr", has_text="job_102").get_by_role("button").first
    cell.click()
    expect(tab.locator(".hint")).to_contain_text("请点击“job_title”的正确值")
    expect(tab.locator(".address")).to_contain_text("job_102")
    page.locator("[data-wm-picking] h1", has_text="数据分析师").click()
    expect(tab.locator(".hint.armed")).to_have_count(0)
    tab.reload()
    settled(tab, "81 个页面")
    button(tab, "查看规则").click()
    expect(tab.locator("dialog pre")).to_contain_text(re.compile("job_101.*job_102.*job_title: 数据分析师", re.DOTALL))


def test_history_captures_and_an_approved_repair(project, serve, workbench):
    board = Board()
    web = serve(fallback=board)
    project.write("rules/s/jobs.yaml", TEMPLATE)
    project.crawl(web.url)
    board.jobs["/job/0"]["pay"] = 7777
    project.crawl(web.url)
    board.layout = NEW
    project.crawl(web.url, status=1)

    tab = workbench("#/s/records")
    tab.get_by_label("Filter pay").fill("> 5000")
    expect(tab.locator("tr.openable")).to_have_count(1)
    tab.get_by_role("link", name="Baker").click()
    expect(tab.locator(".timeline")).to_contain_text("pay: 900 → 7777")
    marked = "() => [...frames[0].CSS.highlights.values()].flatMap((each) => [...each]).map(String)"
    expect(tab.frame_locator("iframe").locator(".pay")).to_have_text("7777")
    button(tab, "Show this capture").last.click()
    expect(tab.frame_locator("iframe").locator(".pay")).to_have_text("900")
    for _ in range(600):
        if values := tab.evaluate(marked):
            break
        tab.wait_for_timeout(50)
    assert values == ["Baker", "Leeds", "900"]

    tab.get_by_role("link", name="Overview").click()
    button(tab, "Review").click()
    expect(tab.locator("dialog")).to_contain_text("title: 0 → 12 of 12")
    assert "role" not in (project.folder / "rules/s/jobs.yaml").read_text()
    button(tab, "Approve and mine again").click()
    expect(tab.get_by_text("Healthy")).to_be_visible()
    assert project.rows("SELECT count(*), max(pay) FROM jobs WHERE gone_at IS NULL") == [(12, 7777)]


def test_a_crawl_is_started_stopped_and_resumed(project, serve, workbench):
    pause = [0.3]

    def slowly(visit):
        time.sleep(pause[0])
        return Reply(status=404) if visit.path == "/7" else article(visit.path, f"/{min(int(visit.path[1:]) + 1, 200)}")

    web = serve({"/": links("/1", "/8")}, slowly)
    tab = workbench()
    tab.get_by_label("Address of the site").fill("not an address")
    button(tab, "Start crawl").click()
    expect(tab.get_by_role("alert")).to_contain_text("is not a web address")
    tab.get_by_label("Address of the site").fill(web.url)
    tab.get_by_text("Options").click()
    tab.get_by_label("Seconds between requests").fill("0")
    button(tab, "Start crawl").click()
    expect(tab.locator(".figures dd").first).not_to_have_text("0")
    button(tab, "Stop").click()
    expect(button(tab, "Resume")).to_be_visible()
    assert len(web.paths) < 200
    pause[0] = 0
    button(tab, "Resume").click()
    expect(tab.get_by_role("status")).to_have_text("Complete")
    expect(tab.locator(".figures dd")).to_have_text(["200", "0", "0", "1"])
    expect(tab.get_by_text("HTTP 404").first).to_be_visible()
    assert web.paths.count("/") == 1


def test_an_archived_page_looks_as_it_did_and_does_nothing(project, serve, workbench):
    other = serve(fallback="anything")
    away = other.origin
    body = f"""<title>&lt;img src=x&gt; Notice</title><link rel=stylesheet href=/site.css>
        <link rel=stylesheet href={away}/a.css><link rel=prefetch href={away}/b><base target=_top>
        <style>p {{ background: image-set("{away}/c.png" 1x) }}</style>
        <script>document.title = "ran"</script><script src={away}/d.js></script>
        <body onload="document.title = 'ran'"><h1>Notice</h1><img id=logo data-src=/logo.svg><img src={away}/e.png>
        <iframe src={away}/f></iframe><video poster={away}/g.png></video><a href={away}/h>Leave</a>
        <form action={away}/i><button>Send</button></form>{article("Notice")}"""
    logo = Reply('<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>', type="image/svg+xml")
    styles = {
        "/site.css": Reply('@import "more.css";', type="text/css"),
        "/more.css": Reply("h1 { color: rgb(1, 2, 3) }", type="text/css"),
    }
    web = serve({"/": body, "/logo.svg": logo, **styles})
    project.crawl(web.url, exclude=f":{other.port}/")
    web.visits.clear()

    tab = workbench(f"#/s/picker?url={web.url}")
    page = tab.frame_locator("iframe")
    expect(page.locator("[data-wm-picking] h1").first).to_have_css("color", "rgb(1, 2, 3)")
    assert page.locator("#logo").evaluate("image => image.naturalWidth") == 40
    button(tab, "Browse").click()
    page.get_by_text("Send").click()
    assert page.locator("html").evaluate("() => document.title") == "<img src=x> Notice"
    button(tab, "Pick").click()
    page.get_by_text("Leave").click()
    expect(tab.locator(".popover")).to_contain_text("Leave")
    tab.get_by_role("link", name="Pages").click()
    expect(page.locator("h1").first).to_have_text("Notice")
    assert (web.visits, other.visits) == ([], [])
