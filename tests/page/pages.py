"""Pages in the manner of real sites, with their chrome."""

MENU = ["网站首页", "学院概况", "师资队伍", "人才培养", "科学研究", "学生工作", "招生就业", "下载中心"]
NOTICES = [
    "关于2024年暑假值班安排的通知",
    "关于开展实验室危险化学品专项检查的通知",
    "2024届本科毕业论文答辩时间及分组",
    "关于推荐省级教学成果奖候选项目的公示",
    "图书馆分馆临时闭馆公告",
    "第十二届青年教师讲课比赛获奖名单",
    "关于办理校园车辆通行证的说明",
    "秋季学期研究生选课须知",
]


def links(names, folder, form="<li>{}</li>"):
    return "".join(form.format(f'<a href="/{folder}/{n}.htm">{name}</a>') for n, name in enumerate(names))


def dated(names, folder):
    return "<ul>" + links(names, folder, "<li>{}<span>2024-06-18</span></li>") + "</ul>"


def college(title, middle, banner="notices"):
    """A college's site in divs whose names say little."""
    shortcuts = links(["教务系统", "办事大厅", "校历查询", "电子邮箱"], "go")
    return f"""<html><head><title>{title}</title></head><body>
    <div class="t1"><img src="/img/mark.png"><img src="/img/{banner}.jpg" alt="{banner}"></div>
    <div class="t2"><ul>{links(MENU, "menu")}</ul></div>
    <div class="m"><div class="ml"><h3>快速通道</h3><ul>{shortcuts}</ul></div>
    <div class="mr"><div class="wz">您的位置：<a href="/">首页</a> &gt; <a href="/tzgg/">通知公告</a> &gt; 正文</div>
    {middle}</div></div>
    <div class="b1"><p>版权所有：临江理工学院材料学院 地址：临江市学府路18号</p>
    <p>临ICP备05000000号</p></div>
    </body></html>"""


def notice(headline, body, title=None, **frame):
    middle = f"""<h2>{headline}</h2><div class="xx">作者：王敏 发布日期：2024年6月3日 点击：<script>n()</script></div>
    <div class="nr">{body}</div>
    <div class="sx"><p>上一条：<a href="/a.htm">{NOTICES[1]}</a></p>
    <p>下一条：<a href="/b.htm">{NOTICES[2]}</a></p></div>"""
    return college(title or f"{headline}-临江理工学院材料学院", middle, **frame)


def bureau(middle):
    """A government site of the old kind: tables for layout, and no title."""
    menu = links(["首页", "机构职能", "政策法规", "办事指南", "互动交流"], "m", "<td>{}</td>")
    return f"""<title>无标题文档</title><table width=980><tr><td colspan=2><img src="top.gif"></td></tr>
    <tr><td colspan=2><table><tr>{menu}</tr></table></td></tr>
    <tr><td width=200><table>{links(NOTICES, "hot", "<tr><td>·{}</td></tr>")}</table></td><td>{middle}</td></tr>
    <tr><td colspan=2 align=center>主办单位：青原县水务局 联系电话：0000-1234567<br>
    建议使用1024×768分辨率浏览</td></tr></table>"""


def careers(title, middle):
    return f"""<html lang=en><title>{title} | Harbour Works Careers</title>
    <header><a href="/">Harbour Works</a>
    <nav><ul>{links(["Jobs", "Teams", "Life here", "Sign in"], "n")}</ul></nav></header>
    <div id=page>{middle}</div>
    <footer><p>© 2024 Harbour Works Ltd. All rights reserved.</p>{links(["Privacy", "Cookies"], "f", "{} ")}</footer>"""


def table(rows):
    return (
        "<table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows) + "</table>"
    )
