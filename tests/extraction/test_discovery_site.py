import webmine
from webmine.extraction.discovery import propose

CITIES = ["合肥", "芜湖", "铜陵", "安庆"]
ROLES = ["数据工程师", "机械设计师", "会计", "护士长", "中学语文教师", "仓库管理员", "销售经理", "焊工"]
FRAME = """<title>{title} - 江淮人才网</title><div class=top><a href=/>首页</a><a href=/job/list_1.html>找工作</a></div>
{main}
<ul class=hot>{hot}</ul><div class=bottom>电话：0551-1234567 地址：人民路1号</div>"""
HOT = "".join(f"<li><a href=/news/{n}.html>人才市场第{n}周招聘会安排公告</a><i>2024-03-0{n}</i>" for n in range(1, 7))


def job(n):
    return {"title": f"{ROLES[n % 8]}（{n}号岗）", "city": CITIES[n % 4], "pay": f"{n % 5 + 4}k-{n % 7 + 9}k", "n": n}


def page(path, title, main):
    return webmine.read(FRAME.format(title=title, main=main, hot=HOT), url=f"http://example.com{path}")


def detail(n):
    main = """<div class=job><h1>{title}</h1><span class=salary>{pay}</span><p class=facts>{n}年经验 | 招{n}人</p>
    <table><tr><td>工作地点</td><td>{city}</td><td>编号</td><td>A{n}</td></tr></table>"""
    main += "<p>学历：本科{n}级　联系人：王{n}</p>" * (n % 3 > 0) + "<p>下一篇：<a href=x>岗位{n}</a></p></div>"
    return page(f"/job/{n}.html", job(n)["title"], main.format(**job(n)))


def listing(number):
    row = "<tr><td><a href=/job/{n}.html>{title}</a><td>{city}<td>{pay}<td>2024-03-1{day}"
    rows = "".join(row.format(**job(n), day=n % 10) for n in range(8 * number - 7, 8 * number + 1))
    return page(
        f"/job/list_{number}.html", "找工作", f"<table class=jobs><tr><th>职位<th>地点<th>月薪<th>日期{rows}</table>"
    )


def test_a_list_and_the_pages_it_links_to_are_one_proposal():
    (proposal,) = propose([listing(1), listing(2), *map(detail, range(1, 9))])
    assert (proposal.name, proposal.list_shapes, proposal.detail_shapes) == (
        "job",
        ["/job/list_*.html"],
        ["/job/*.html"],
    )
    assert proposal.lists[0][1][0] == {
        "title": "机械设计师（1号岗）",
        "工作地点": "芜湖",
        "salary": "5k-10k",
        "日期": "2024-03-11",
    }
    assert (proposal.fields["salary"], proposal.fields["日期"]) == ("money", "date")


def test_detail_pages_give_what_differs_between_them_and_not_the_frame():
    (proposal,) = propose(map(detail, range(1, 9)))
    first, _, third = (records[0] for _, records in proposal.details[:3])
    assert list(first.values()) == ["机械设计师（1号岗）", "芜湖", "A1", "本科1级", "王1", "5k-10k", "1年经验", "招1人"]
    assert list(first)[:6] == ["title", "工作地点", "编号", "学历", "联系人", "salary"]
    assert (third["学历"], third["联系人"]) == (None, None)


def test_one_page_alone_gives_its_labelled_fields():
    html = "<h1>Welder</h1><dl><dt>Place<dd>Leeds</dl><p>Closing date: 5 March 2024"
    (proposal,) = propose([webmine.read(html)])
    assert proposal.details[0][1] == [{"title": "Welder", "place": "Leeds", "closing_date": "5 March 2024"}]


def test_a_text_with_the_same_parts_in_every_record_is_split():
    row = "<li><a href=/job/{n}.html>{title}</a><p>{city} | {pay}</p>"
    (proposal,) = propose([webmine.read("".join(row.format(**job(n)) for n in range(8)))])
    assert list(proposal.lists[0][1][0].values()) == ["数据工程师（0号岗）", "合肥", "4k-9k"]


def test_plain_articles_and_empty_pages_offer_nothing():
    articles = [
        page(f"/news/{n}.html", f"第{n}号", f"<h1>第{n}号</h1><p>{f'这是第{n}篇文章。' * 30}") for n in range(5)
    ]
    assert propose(articles) == propose([webmine.read("")]) == propose([]) == []
