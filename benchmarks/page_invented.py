"""Invented notices, job postings and lists, for the kinds of page that the corpus has too few of.

They teach the models and are never scored.
"""

import re
from random import Random

from page_corpus import Example

WORDS = {
    "zh": "关于 开展 年度 工作 项目 申报 评审 结果 单位 人员 材料 要求 学院 管理 服务 建设 安全 检查 会议 培训"
    " 招聘 考试 采购 按照 有关 规定 进行 组织 负责 相关 提交 办理 研究 发展 教学 技术 系统"
    " 经验 能力 社区 公开 资格 计划 实施",
    "en": "the of and to for with a in council notice meeting service office team project report staff public annual "
    "review water road school support experience manage plan apply will must be open new local design system work",
}
PHRASES = {
    "zh": {
        "menu": "首页|单位概况|新闻中心|通知公告|政务公开|人才招聘|办事服务|下载专区|党建工作|联系我们"
        "|政策法规|互动交流",
        "facts": "工作地点|学历要求|工作经验|招聘人数|薪资待遇|所属部门|职位类别|截止日期|项目编号|联系人|联系电话",
        "sections": "岗位职责：|任职要求：|福利待遇|职位描述|一、报名条件|二、时间安排|应聘方式：|公司简介",
        "columns": "序号|姓名|单位|岗位|成绩|备注|名称|数量|金额",
        "byline": "发布时间：{} 来源：办公室 浏览次数：128|{}|作者：宣传部 日期：{}|时间：{} 【字体：大 中 小】",
        "place": "当前位置：|您现在的位置：|",
        "pager": "共128条 1/9 <a href=2>下一页</a> <a href=9>尾页</a>"
        "|<a href=1>1</a> <a href=2>2</a> <a href=2>下页</a>",
        "after": "上一篇：|下一篇：|上一条：|下一条：",
        "tools": "【打印本页】|【关闭窗口】|分享到|返回列表|申请职位",
        "more": "更多>>|相关信息|最新动态|热门职位",
        "legal": "版权所有 © 2024 |主办单位：|地址：|技术支持：",
    },
    "en": {
        "menu": "Home|About us|News|Notices|Careers|Services|Downloads|Contact|Events|Departments|Policies|Help",
        "facts": "Location|Salary|Department|Job type|Closing date|Reference|Hours|Experience|Contract|Company|Grade",
        "sections": "Responsibilities|Requirements:|Benefits|About the role|How to apply|What we offer|Qualifications",
        "columns": "No.|Name|Ward|Post|Result|Notes|Item|Quantity|Amount",
        "byline": "Posted {}|{}|Published on {} by the press office|Last updated: {}",
        "place": "You are here: |",
        "pager": "Page 1 of 9 <a href=2>Next</a>|<a href=1>1</a> <a href=2>2</a> <a href=2>Next page</a>",
        "after": "Previous: |Next: ",
        "tools": "Print this page|Share|Back to the list|Apply now",
        "more": "More|Related notices|Latest news|Similar jobs",
        "legal": "Copyright © 2024 |All rights reserved. |Address: |Powered by ",
    },
}


class Author(Random):
    """Writes one page in a style of its own."""

    def __init__(self, seed):
        super().__init__(seed)
        self.language = self.choice(["zh", "zh", "en"])
        self.style = self.choice(["named", "named", "nameless", "tables"])
        self.space, self.colon, self.comma, self.stop = (
            ("", "：", "，", "。") if self.language == "zh" else (" ", ": ", ", ", ".")
        )

    def phrases(self, key, count=None):
        options = PHRASES[self.language][key].split("|")
        return self.sample(options, min(count, len(options))) if count else self.choice(options)

    def words(self, least, most):
        return self.space.join(self.choices(WORDS[self.language].split(), k=self.randint(least, most))).capitalize()

    def prose(self, most):
        return self.comma.join(self.words(4, 10) for _ in range(self.randint(1, most))) + self.stop

    def date(self):
        return f"20{self.randint(10, 25)}-{self.randint(1, 12):02}-{self.randint(1, 28):02}"

    def link(self, text):
        return f'<a href="/{self.randint(1, 99999)}.html">{text}</a>'

    def maybe(self, html, chance=0.5):
        return html if self.random() < chance else ""

    def box(self, names, html):
        if self.style == "tables":
            return html and f"<table><tr><td>{html}</td></tr></table>"
        name = self.choice(names.split()) if self.style == "named" else f"w{self.randint(1, 99)}"
        return html and f'<div class="{name}">{html}</div>'

    def table(self, rows):
        return "<table>" + "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in rows) + "</table>"

    def items(self, texts):
        return "<ul>" + "".join(f"<li>{text}</li>" for text in texts) + "</ul>"

    def lines(self, texts):
        tag = self.choice(["p", "p", "div", None])
        return "".join(f"<{tag}>{text}</{tag}>" if tag else f"{text}<br>" for text in texts)

    def heading(self, text):
        tag = self.choice(["h1", "h1", "h2", "h3", None])
        return f"<{tag}>{text}</{tag}>" if tag else self.box("title tit bt", f"<b>{text}</b>")

    def notice(self):
        signature = [self.words(2, 4), self.date()] if self.random() < 0.6 else []
        return self.lines([self.prose(4) for _ in range(self.randint(1, 3))] + signature)

    def table_notice(self):
        columns = self.phrases("columns", self.randint(2, 6))
        cells = [lambda: self.words(1, 3), lambda: str(self.randint(1, 999)), lambda: self.words(2, 6), self.date]
        makers = self.choices(cells, [4, 3, 2, 1], k=len(columns) - 1)
        rows = [[str(n + 1), *(make() for make in makers)] for n in range(self.choice([2, 4, 8, 25]))]
        return self.maybe(self.lines([self.prose(2)]), 0.4) + self.table([columns, *rows])

    def attachments(self):
        names = [f"{n + 1}. {self.words(3, 8)}.doc" for n in range(self.randint(1, 5))]
        return self.lines([self.prose(2), *(f'<a href="/f/{n}.doc">{name}</a>' for n, name in enumerate(names))])

    def scan(self):
        return self.lines(f'<img src="/u/{n}.jpg">' for n in range(self.randint(1, 3)))

    def posting(self):
        values = [self.words(1, 1), self.words(1, 2), self.words(1, 4), self.date(), f"{self.randint(3, 9)},000-12,000"]
        facts = [(label + self.colon, self.choice(values)) for label in self.phrases("facts", self.randint(3, 8))]
        listed = "<dl>" + "".join(f"<dt>{label}</dt><dd>{value}</dd>" for label, value in facts) + "</dl>"
        html = self.box(
            "job-info facts meta summary", self.choice([self.table(facts), self.items(map("".join, facts)), listed])
        )
        tag, form = self.choice(["h2", "h3", "h4", "b"]), self.choice([self.items, self.lines])
        for section in self.phrases("sections", self.randint(1, 4)):
            duties = form([self.choice([self.prose(2), self.words(3, 9)]) for _ in range(self.randint(1, 6))])
            html += self.box("section job-desc box", f"<div><{tag}>{section}</{tag}></div>{duties}")
        return html

    def dated_list(self, count):
        rows = [[self.link(self.words(4, 13)), self.date()] for _ in range(count)]
        return self.choice([self.table(rows), self.items(" ".join(row[:: self.choice([1, -1])]) for row in rows)])

    def plain_list(self):
        return self.dated_list(self.choice([3, 6, 10, 15, 20]))

    def teasers(self):
        tag, ending, most = self.choice(["h2", "h3", "div"]), self.choice(["", "...", "…"]), self.randint(2, 7)
        cards = (
            f"<{tag}>{self.link(self.words(4, 12))}</{tag}><p>{self.prose(most)}{ending}</p><div>{self.date()}</div>"
            for _ in range(self.randint(4, 12))
        )
        return self.items(cards)

    def job_list(self):
        rows = [
            [self.link(self.words(2, 4)), self.words(2, 5), self.words(1, 1), self.date()]
            for _ in range(self.choice([3, 4, 6, 10, 15, 25]))  # a list's last page may be short
        ]
        cards = self.items("".join(f"<div>{cell}</div>" for cell in row) for row in rows)
        return self.choice([self.table([self.phrases("facts", 4), *rows]), cards])

    def portal(self):
        return "".join(self.panel(name) for name in self.phrases("menu", self.randint(2, 7)))

    def panel(self, name):
        return self.box("box panel col", self.box("hd title", name) + self.dated_list(self.randint(4, 9)))

    def frame(self, title, middle):
        site, menu = self.words(2, 4), [self.link(name) for name in self.phrases("menu", self.randint(4, 12))]
        top = self.box(
            "header top", self.maybe(site) + self.box("nav menu", self.choice([self.items(menu), " | ".join(menu)]))
        )
        place = self.maybe(self.box("position crumb location", self.phrases("place") + " &gt; ".join(menu[:2])), 0.7)
        side = self.maybe(self.box("left sidebar", self.items(menu[1:]))) + self.maybe(
            self.box("side r", self.panel(self.phrases("more"))), 0.4
        )
        main = self.box("main right wrap", place + middle)
        foot = self.box(
            "footer foot bottom",
            self.lines(start + self.words(3, 12) for start in self.phrases("legal", self.randint(1, 3))),
        )
        head = self.choice([f"{title} - {site}", f"{title}_{site}", title, site])
        return f"<title>{head}</title>{top}{self.box('container wrap', self.choice([side + main, main + side]))}{foot}"

    def content_page(self):
        write = self.choice([self.notice, self.table_notice, self.attachments, self.scan, self.posting, self.posting])
        title, body = self.words(2, 4) if write == self.posting else self.words(4, 12), write()
        byline = self.maybe(self.box("info meta time", self.phrases("byline").format(self.date())), 0.75)
        after = self.maybe(self.box("tools btn", " ".join(map(self.link, self.phrases("tools", 2)))))
        after += self.maybe(
            self.box("page next", self.lines(s + self.link(self.words(4, 10)) for s in self.phrases("after", 2)))
        )
        after += self.maybe(self.box("related other", self.panel(self.phrases("more"))), 0.3)
        middle = self.heading(title) + byline + self.choice([body, self.box("content article con text", body)]) + after
        return self.frame(title, middle), re.sub("<[^>]+>", "\n", body)

    def index_page(self):
        title = self.phrases("menu")
        body = self.choice([self.plain_list, self.plain_list, self.teasers, self.job_list, self.portal])()
        intro = self.maybe(self.lines([self.prose(3)]), 0.15)
        pager = self.maybe(self.box("pages pager fy", self.phrases("pager")), 0.7)
        return self.frame(
            title, self.maybe(self.heading(title), 0.8) + intro + self.box("list news con", body) + pager
        ), None


def invented(count=480):
    for seed in range(count):
        kind = "index" if seed % 3 == 0 else "content"
        html, text = Author(seed).index_page() if kind == "index" else Author(seed).content_page()
        yield Example("invented", str(seed), f"site{seed}", html.encode(), None, kind, text)
