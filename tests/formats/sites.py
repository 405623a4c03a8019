"""Three sites whose jobs are not in their HTML."""

import json

from tests.formats import files
from tests.support.web import Reply, prose, redirect

CITIES = ["Leeds", "合肥", "Lyon", "苏州", "Austin"]
JOBS = [
    {"id": 7000 + n, "title": f"{prose(n, 2).title()} Engineer", "city": CITIES[n % 5], "pay": f"{8 + n}k-{12 + n}k"}
    for n in range(23)
]


def as_json(value, **options):
    return Reply(json.dumps(value, ensure_ascii=False), type="application/json", **options)


def api_site(jobs=JOBS):
    """Past its end, it gives the last page again."""

    def search(visit):
        if visit.headers["Content-Type"] != "application/json":
            return Reply("POST only", 405)
        number = min(json.loads(visit.body)["query"]["pageNo"], (len(jobs) + 9) // 10)
        rows = [job | {"tags": [{"id": 1, "name": "full time"}]} for job in jobs[10 * number - 10 : 10 * number]]
        return as_json({"code": 0, "data": {"total": len(jobs), "list": rows}})

    details = {
        f"/api/job?id={job['id']}": as_json({"data": job | {"duty": f"<p>{prose(job['id'])}</p>"}}) for job in jobs
    }
    return {"/api/search": search, **details}


def api_options(web):
    return f"""
        delay: 0
        api:
          - url: {web.url}api/search
            json: {{query: {{pageNo: 1, size: 10}}}}
            page: pageNo
            detail: /api/job?id={{id}}
        """


SHELL = "<!doctype html><title>Careers</title><div id=app></div><script src=/app.js></script>"
LIST = """
const app = document.querySelector("#app");
app.innerHTML = "<h1>Open roles</h1><ul class=roles></ul>";
const list = app.querySelector("ul");
let page = 0;
async function load(replace) {
  const body = JSON.stringify({ query: { pageNo: ++page } });
  const headers = { "Content-Type": "application/json" };
  const { data } = await (await fetch("/api/search", { method: "POST", body, headers })).json();
  if (replace) list.innerHTML = "";
  for (const job of data.list)
    list.innerHTML += `<li style="height:90px"><h3>${job.title}</h3><i>${job.city}</i> <b>${job.pay}</b>`;
  return page * 10 < data.total;
}
load();
"""
LOAD_MORE = """
const button = app.appendChild(Object.assign(document.createElement("button"), { textContent: "Load more" }));
button.onclick = async () => (await load()) || button.remove();
"""
NEXT = """
const button = app.appendChild(document.createElement("a"));
Object.assign(button, { textContent: "下一页 ›", href: "javascript:;" });
button.onclick = async () => (await load(true)) || (button.className = "is-disabled");
"""
SCROLL = "onscroll = () => page < 3 && innerHeight + scrollY > document.body.scrollHeight - 50 && load();"


def script(source):
    return Reply(source, type="text/javascript; charset=utf-8")


def app_site(pager):
    return {"/": SHELL, "/app.js": script(LIST + pager), "/api/search": api_site()["/api/search"]}


def notice_site():
    """Four notices, each with its posts in another format. One is behind a download script, with its columns moved."""
    routes = {"/": "<meta charset=utf-8><title>通知公告</title><h1>通知公告</h1><ul>"}
    for number, (extension, make) in enumerate(files.MAKERS.items()):
        title, path = f"第{number + 1}批公开招聘公告", f"/files/posts{number}.{extension}"
        records = files.posts(10 * number, 10)
        body = make(*files.laid_out(records))
        if extension == "xls":
            body = make([row[::-1] for row in [files.HEADER, *records]])
        routes[path] = Reply(body, type="application/octet-stream")
        if extension == "xls":
            routes["/download.jsp?id=5"], path = redirect(path), "/download.jsp?id=5"
        text = (
            f"<p>根据事业单位人事管理有关规定，现面向社会公开招聘第{number + 1}批工作人员，有关事项公告如下。</p>" * 4
        )
        routes[f"/notice/{number}.html"] = (
            f"<title>{title}</title><h1>{title}</h1><div>{text}<p>附件：<a href='{path}'>岗位表.{extension}</a></div>"
        )
        routes["/"] += f"<li><a href='/notice/{number}.html'>{title}</a> 2026-03-0{number + 1}"
    return routes
