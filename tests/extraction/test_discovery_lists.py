"""Each layout is set in the menus and sidebars of a portal, and must give exactly its records, column by column."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import webmine
from webmine.extraction.names import check_field_names

TOPICS = ["公开招聘工作人员", "开展安全生产检查", "调整供水价格", "老旧小区改造", "中小学秋季招生", "公积金缴存基数"]
CITIES = ["合肥", "芜湖", "铜陵", "安庆", "黄山"]


def rows(count):
    pick = random.Random(count).choice
    return [
        {
            "n": n,
            "title": f"关于{pick(CITIES)}市{pick(TOPICS)}的第{n + 1}号{pick(['通知', '公告', '实施意见'])}",
            "href": f"/info/{1000 + n}.htm",
            "date": f"2024-0{9 - n // 9 % 9}-{28 - n % 9 * 2}",
            "city": pick(CITIES),
            "company": pick(["云图", "江淮", "徽风", "青禾"]) + pick(["科技有限公司", "集团", "研究院"]),
            "pay": f"{pick([6, 8, 10])}k-{pick([12, 15, 20])}k",
            "hits": str(pick(range(20, 900))),
            "summary": f"为做好{pick(TOPICS)}工作，经研究决定，现将第{n + 1}批有关事项通知如下，请各单位遵照执行。",
        }
        for n in range(count)
    ]


def links(count, text, wrap="<li>{}</li>"):
    return "".join(
        wrap.format(f'<a href="/c/{text}{n}">{text}{"甲乙丙丁戊己庚辛壬癸"[n % 10]}</a>') for n in range(count)
    )


def portal(main):
    return f"""<div class=top><ul>{links(12, "栏目")}</ul></div>
    <div class=wrap><div class=l><h3>机构设置</h3><ul>{links(15, "下属单位")}</ul></div>
    <div class=r><div>当前位置：<a href=/>首页</a> &gt; <a href=/n>通知公告</a></div>{main}
    <div>共9页 {links(9, "", "{} ")} <a href=?p=2>下一页</a></div></div></div>
    <div class=b>{links(60, "市政府网站", "<span>{}</span>")}<p>主办：市政府</p><p>地址：人民路1号</p></div>"""


def each(form, records):
    return "".join((form(record) if callable(form) else form).format(**record) for record in records)


def chunks(form, records, size, wrap):
    return "".join(wrap.format(each(form, records[n : n + size])) for n in range(0, len(records), size))


A = '<a href="{href}">{title}</a>'
LI = f"<li>{A}<span>{{date}}</span></li>"
TR = f"<tr><td>{A}</td><td>{{company}}</td><td>{{city}}</td><td>{{date}}</td></tr>"
CARD = f"<h3>{A}</h3><p>{{summary}}</p><i>{{date}}</i>"

LAYOUTS = {
    "plain": ("title date", lambda r: f"<ul>{each(LI, r)}</ul>"),
    "titles only": ("title", lambda r: f"<ul>{each(f'<li>{A}</li>', r)}</ul>"),
    "bare links": ("title", lambda r: f"<div>{each(A, r)}</div>"),
    "date inside the link": ("title date", lambda r: each('<a href="{href}"><em>{date}</em>{title}</a>', r)),
    "blocks of five": ("title date", lambda r: chunks(LI, r, 5, "<ul>{}</ul><div class=line></div>")),
    "dividers": ("title date", lambda r: "<ul>" + chunks(LI, r, 3, "{}<li class=line>&nbsp;</li>") + "</ul>"),
    "lines": ("title date", lambda r: f"<div>{each(f'·{A} [{{date}}]<br>', r)}</div>"),
    "date first on lines": ("title date", lambda r: f"<div>{each(f'{{date}} {A}<br>', r)}</div>"),
    "a table each": (
        "title date",
        lambda r: each(f"<table><tr><td><img src=d.gif></td><td>{A}</td><td>{{date}}</td></tr></table>", r),
    ),
    "spacer rows": (
        "title company city date",
        lambda r: f"<table>{each(TR + '<tr><td colspan=4><img src=l.gif></td></tr>', r)}</table>",
    ),
    "header and pager rows": (
        "title company city date",
        lambda r: (
            f"""<table><tr><td>职位</td><td>单位</td><td>地点</td><td>日期</td></tr>{each(TR, r)}
        <tr><td colspan=4><a href=?p=1>上一页</a> <a href=?p=3>下一页</a></td></tr></table>"""
        ),
    ),
    "alternating classes": (
        "title date",
        lambda r: each(lambda x: f"<div class={['white', 'grey'][x['n'] % 2]}>{A}<span>{{date}}</span></div>", r),
    ),
    "pinned rows in red": (
        "title date",
        lambda r: (
            "<ul>"
            + each(f"<li><b><font color=red>{A}</font></b><img src=top.gif><span>{{date}}</span></li>", r[:2])
            + each(LI, r[2:])
            + "</ul>"
        ),
    ),
    "pinned titles in bold": (
        "title date",
        lambda r: (
            "<ul>"
            + each('<li><i class=tag>置顶</i><a href="{href}"><b>{title}</b></a><span>{date}</span></li>', r[:1])
            + each(LI, r[1:])
            + "</ul>"
        ),
    ),
    "terms and definitions": (
        "title summary date",
        lambda r: f"<dl>{each(f'<dt>{A}</dt><dd>{{summary}}</dd><dd class=t>{{date}}</dd>', r)}</dl>",
    ),
    "date before the term": ("title date", lambda r: f"<dl>{each(f'<dd>{{date}}</dd><dt>{A}</dt>', r)}</dl>"),
    "loose siblings": ("title summary date", lambda r: f"<div><h2>最新</h2>{each(CARD + '<hr>', r)}</div>"),
    "two rows a record": (
        "title summary",
        lambda r: f"<table>{each(f'<tr><td>{A}</td></tr><tr><td>{{summary}}</td></tr>', r)}</table>",
    ),
    "a byline's row like the title's": (
        "title company",
        lambda r: (
            "<table>"
            + each(f"<tr><td>{{n}}.<td>{{city}}<td>{A}<tr><td>{{date}}<td><a href=/u{{n}}>{{company}}</a>", r)
            + "</table>"
        ),
    ),
    "a list each": (
        "title company city",
        lambda r: each(f"<ul><li>{A}</li><li>{{company}}</li><li>{{city}}</li></ul>", r),
    ),
    "grid": ("title summary date", lambda r: f"<table>{chunks(f'<td>{CARD}</td>', r, 3, '<tr>{}</tr>')}</table>"),
    "grid of pictures": (
        "title",
        lambda r: "<table>" + chunks(f'<td><img src="{{href}}.jpg"><br>{A}</td>', r, 4, "<tr>{}</tr>") + "</table>",
    ),
    "sections": ("title date", lambda r: chunks(LI, r, 4, "<div class=box><h2>栏目</h2><ul>{}</ul></div>")),
    "adverts between": (
        "title summary date",
        lambda r: chunks(f"<div class=item>{CARD}</div>", r, 4, "{}<div class='item ad'><a href=/ad>广告</a></div>"),
    ),
    "cards of three forms": (
        "title date",
        lambda r: each(
            lambda x: [
                f"<div class='item pic'><img src={{n}}.jpg><div class=txt>{CARD}</div></div>",
                f"<div class=item>{CARD}</div>",
                f"<div class='item pics'><h3>{A}</h3><ul><li><img src=1><li><img src=2></ul><i>{{date}}</i></div>",
            ][x["n"] % 3],
            r,
        ),
    ),
    "a line more on every other": (
        "title company",
        lambda r: each(lambda x: "<p><b>{title}</b><br>{company}" + "<br><a href={href}>Site</a>" * (x["n"] % 2), r),
    ),
    "labels in one text": (
        "title company date hits",
        lambda r: each(f"<div>{A}<p>来源：{{company}}　时间：{{date}}　浏览：{{hits}}</p></div>", r),
    ),
    "labels in elements": (
        "title city pay",
        lambda r: each(f"<div>{A}<p><b>地点：</b>{{city}} <b>月薪：</b><span>{{pay}}</span></p></div>", r),
    ),
    "keywords in bold": (
        "title summary",
        lambda r: (
            each(f"<div><h3>{A}</h3><p>{{summary}}</p></div>", r)
            .replace("关于", "<em>关于</em>")
            .replace("通知", "<em>通知</em>")
        ),
    ),
    "no links": (
        "company city pay",
        lambda r: "<table><tr><th>单位<th>地点<th>月薪" + each("<tr><td>{company}<td>{city}<td>{pay}", r) + "</table>",
    ),
    "script links": (
        "title date",
        lambda r: "<ul>" + each('<li><a href="javascript:go({n})">{title}</a><i>{date}</i></li>', r) + "</ul>",
    ),
    "a side list in the same markup": (
        "title date",
        lambda r: f"<table><tr><td><ul>{links(8, '热点专题')}</ul></td><td><ul>{each(LI, r)}</ul></td></tr></table>",
    ),
    "a longer ranking beside it": (
        "title summary date",
        lambda r: (
            f"""<div class=main>{each(f"<div>{CARD}</div>", r)}</div>
        <div class=sidebar><ul>{each(LI, rows(25))}</ul></div>"""
        ),
    ),
}


def main_list(main):
    return webmine.discover(webmine.read(portal(main), url="http://example.com/list.htm"))[0]


def columns(records):
    return {name: [record[name] and record[name].strip("[]") for record in records] for name in records[0]}


@pytest.mark.parametrize("count", [8, 12, 50])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, count):
    fields, render = LAYOUTS[layout]
    found = columns(main_list(render(rows(count))))
    check_field_names(dict.fromkeys(found, "text"))
    for field in fields.split():
        assert [record[field] for record in rows(count)] in found.values(), field


@pytest.mark.parametrize(
    "form",
    [
        "<p><span class=c1>{city}</span>{gap}<span class=c3>{hits}</span></p>|<span class=c2>{company}</span>",
        "<p>地点：{city}</p>{gap}<p>浏览：{hits}</p>|<p>单位：{company}</p>",
        "<dl><dt>地点：<dd>{city}{gap}<dt>浏览：<dd>{hits}</dl>|<dt>单位：<dd>{company}",
        "<dl><dt>地点<dd>{city}{gap}<dt>浏览<dd>{hits}</dl>|<dt>单位<dd>{company}",
        "<p>{city}</p>{gap}<p>{hits}</p>|<p>{company}</p>",
    ],
)
def test_a_missing_field_is_null_and_moves_no_other(form):
    form, gap = form.split("|")
    records = rows(12)
    found = columns(
        main_list(each(lambda x: f"<div>{A}{form.replace('{gap}', gap * (x['n'] % 3 > 0))}</div>", records))
    )
    assert [record["company"] if record["n"] % 3 else None for record in records] in found.values()
    assert [record["hits"] for record in records] in found.values()


def test_columns_take_the_names_of_their_headers():
    first = main_list(LAYOUTS["header and pager rows"][1](rows(8)))[0]
    assert list(first) == ["职位", "link", "单位", "地点", "日期"]
    assert first["link"] == "http://example.com/info/1000.htm"


def test_columns_take_the_names_of_their_labels_classes_and_contents():
    form = f"<div>{A}<b class=job-city>{{city}}</b><p>{{pay}}</p><p>Posted: {{date}}</p><a>Read more</a></div>"
    assert list(main_list(each(form, rows(8)))[0]) == ["title", "link", "city", "salary", "posted"]


def test_a_figure_in_several_elements_is_one_value():
    form = f"<li><div><p>0{{n}}</p><p>2024-03</p></div>{A}<p><i>¥</i><b>{{hits}}</b><i>.00</i></p></li>"
    assert {"01 2024-03", f"¥{rows(8)[1]['hits']}.00"} <= set(main_list(each(form, rows(8)))[1].values())


def test_any_number_of_tags_is_one_field():
    found = main_list(each(lambda x: f"<div>{A}<p class=tags>{links(x['n'] % 3 + 1, '标', '{}')}</p></div>", rows(9)))
    assert [record["tags"] for record in found[:3]] == ["标甲", "标甲\n标乙", "标甲\n标乙\n标丙"]


def test_a_short_list_outranks_long_menus():
    assert len(main_list(f"<ul>{each(LI, rows(3))}</ul>")) == 3


@pytest.mark.parametrize("main", ["", each("<p>{summary}<a href={href}>{city}</a>{title}。</p>", rows(2))])
def test_menus_and_paragraphs_are_no_lists(main):
    assert webmine.discover(webmine.read(portal(main))) == []


SOUP = ["<ul>", "<li>", "</ul>", "<table>", "<tr>", "<td>", "<th>", "<a href=x>", "</a>", "<b>", "<br>", "<p class=a1>"]
SOUP += [
    "<div>",
    "</div>",
    "<img src=i>",
    "<h2>",
    "<dt>",
    "<dd>",
    "地点：",
    "合肥 | 本科",
    "2024-03-05",
    " ",
    "·",
    "更多",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(st.sampled_from(SOUP), max_size=10).map("".join), min_size=1, max_size=4), st.randoms())
def test_any_markup_gives_tables_with_valid_names(forms, chance):
    html = "".join(f"<li>{chance.choice(forms)}{A.format(**record)}{chance.choice(forms)}" for record in rows(7))
    for records in webmine.discover(webmine.read(html)):
        check_field_names(dict.fromkeys(records[0], "text"))
        assert all(list(record) == list(records[0]) and any(record.values()) for record in records)


def test_a_value_that_every_record_shares_is_kept_and_the_templates_words_are_not():
    first = main_list(each(f"<li>{A} 合肥 <i>{{date}}</i> posted by <b>{{company}}</b></li>", rows(8)))[0]
    assert list(first.values())[2:] == ["合肥", rows(8)[0]["date"], rows(8)[0]["company"]]


def test_a_review_is_one_value_however_its_writer_marked_it_up():
    bodies = ["{summary}{title}", "<p>{summary}</p><p>{title}</p>", "{summary}<br><br>{title}"]
    found = main_list(each(lambda x: f"<div><i>{{date}}</i><div class=t>{bodies[x['n'] % 3]}</div></div>", rows(9)))
    assert [list(record.values())[1].replace(" ", "") for record in found] == [
        x["summary"] + x["title"] for x in rows(9)
    ]


def test_a_title_that_is_cut_short_comes_in_full_too():
    found = main_list(each('<li><a href={href} title="{title}">{title:.16}...</a><i>{date}</i></li>', rows(8)))
    assert [record["full_title"] for record in found] == [record["title"] for record in rows(8)]
