import pytest

from webmine.page import read

TEXT = "<p>The board voted on Tuesday to dredge the channel, and the work is to start in the spring of next year.</p>"


@pytest.mark.parametrize(
    ("head", "body", "title"),
    [
        ("Channel to be dredged | Port News", "", "Channel to be dredged"),
        ("Port News - Channel to be dredged in the spring", "", "Channel to be dredged in the spring"),
        ("航道疏浚工程开工_本地新闻_临江网", "", "航道疏浚工程开工"),
        ("停水通知-临江市自来水有限公司", "", "停水通知"),
        ("航道疏浚开工-航道,疏浚,港口,码头,工程,招标-临江网", "", "航道疏浚开工"),
        ("pg_dump", "", "pg_dump"),
        ("COVID-19 rules end", "", "COVID-19 rules end"),
        ("Engineer - Hull | Jobs", "<h1>Engineer - Hull</h1>", "Engineer - Hull"),
        ("dredging, ports, cheap ferries, news", "<h1>Channel to be dredged</h1>", "Channel to be dredged"),
        (
            "FAQ — The Harbour Works manual",
            "<h1><a href=../index.html>The Harbour Works manual</a></h1><h1>FAQ</h1>",
            "FAQ",
        ),
        ("临江市人民政府", "<h2>关于航道疏浚的通告</h2>", "关于航道疏浚的通告"),
        ("New Page 1", "<h1>临江市港务局<br>关于航道疏浚的通告</h1>", "临江市港务局关于航道疏浚的通告"),
        ("New Page 12", "", None),
        ("无标题文档", "<p>各位居民朋友</p>", None),
        ("UNTITLED  DOCUMENT", "<svg><title>Search</title></svg>", None),
    ],
)
def test_title(head, body, title):
    assert read(f"<title>{head}</title>{body}{TEXT}").title == title


def headed(line, head=""):
    return read(f"<title>Dredging</title>{head}<h1>Dredging</h1><div>{line}</div>{TEXT}")


@pytest.mark.parametrize(
    ("line", "day"),
    [
        ("发布时间：2024-3-5 10:20", "2024-03-05"),
        ("2024年03月05日", "2024-03-05"),
        ("二〇二四年十二月二十五日", "2024-12-25"),
        ("截止日期：2024/4/1 发布日期：2024/3/5", "2024-03-05"),
        ("March 5th, 2024", "2024-03-05"),
        ("5 Sept. 2024", "2024-09-05"),
        ("25/03/2024", "2024-03-25"),
        ("<time datetime=2024-03-05T09:00>Tuesday</time>", "2024-03-05"),
        ("05/03/2024", None),
        ("2024-02-30", None),
        ("Closing date: 1 April 2024", None),
    ],
)
def test_published(line, day):
    assert headed(line).published == day


@pytest.mark.parametrize(
    ("line", "author"),
    [
        ("By Ann van Dyke, 5 March 2024", "Ann van Dyke"),
        ("作者：李雷 来源：本站", "李雷"),
        ("作者： 来源：本站", None),
        ("作者：admin", None),
        ("<a href=/author/ann>Ann</a>", "Ann"),
    ],
)
def test_author(line, author):
    assert headed(line).author == author


def test_json_ld_outranks_the_text():
    graph = '[{"datePublished": "2020-01-02T03:04", "author": {"@id": "#a"}}, {"@id": "#a", "name": "Ann"}]'
    page = headed("By Bob, 5 March 2024", f'<script type="application/ld+json">{{"@graph": {graph}}}</script>')
    assert (page.published, page.author) == ("2020-01-02", "Ann")


@pytest.mark.parametrize(
    "data",
    ["{", "[1, null]", '{"@type": [{}], "author": [[]], "headline": 5}', '{"author": "\\ud800"}', "[" * 5000],
    ids=range(5),
)
def test_broken_json_ld_is_ignored(data):
    assert headed("", f'<script type="application/ld+json">{data}</script>').title == "Dredging"


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ("<html lang=en><p>航道疏浚工程今天开工。", "zh"),
        (f"<html lang=zh-CN>{TEXT}", "en"),
        ("<p>航路の工事が今日から始まります。", "ja"),
        ("<html lang=de-AT><p>Die Arbeiten beginnen im Frühjahr.", "de"),
        ("<p>12345", None),
    ],
)
def test_language(html, language):
    assert read(html).language == language
