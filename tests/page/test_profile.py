from random import Random

import pytest

from tests.page.pages import NOTICES, college, dated, notice
from webmine.page import ContentBlock, Document, SiteProfile, fingerprint, near_duplicates, read
from webmine.page.site import profile

SITE = "http://example.edu.cn"
PLEA = "欢迎广大师生关注学院公众号，第一时间获取学院的各类新闻、通知和讲座信息，也欢迎大家踊跃投稿。"


def refined(documents, stop_titles=()):
    site = SiteProfile(stop_titles)
    for n, document in enumerate(documents):
        site.add(f"{SITE}/{n}", document)
    return [site.refine(document) for document in documents]


def body(headline):
    return f"<p>现将{headline}发给你们，请各系室认真组织学习，并于本月底前把落实情况报学院办公室。</p>"


def notices(ending="", **options):
    return [read(notice(headline, body(headline) + ending, **options), SITE).document for headline in NOTICES]


def plain(title, *lines, **fields):
    return Document(title=title, blocks=[ContentBlock("paragraph", line) for line in lines], **fields)


def test_what_the_layout_repeats_is_removed():
    documents = notices(f"<p>{PLEA}</p>")
    assert all(PLEA in document.text for document in documents)
    assert [document.text for document in refined(documents)] == [body(headline)[3:-4] for headline in NOTICES]


def test_a_posting_keeps_its_labels_and_stock_values():
    lines = [
        "职位描述",
        "工作性质：全职",
        "岗位职责：",
        "负责第{}车间。",
        "服从安排。",
        "熟悉{}号线。",
        "学历要求",
        "本科",
        "福利：",
        "五险一金，带薪年假。",
    ]
    postings = [plain(f"技师{n}", *(line.format(n) for line in lines), "版权所有 临江人才网", PLEA) for n in range(9)]
    assert refined(postings)[3].text.splitlines() == [line.format(3) for line in lines]


def test_one_page_under_many_urls_is_not_layout():
    documents = [plain("A", "The ferry is late.", "It will sail at six.")] * 9 + [plain("B", "The pier is shut.")]
    assert all(after is before for after, before in zip(refined(documents), documents, strict=True))


def test_a_title_that_the_site_shares_gives_way_to_the_headline():
    documents = notices(title="材料人的精神家园")
    assert {document.title for document in documents} == {"材料人的精神家园"}
    assert [document.title for document in refined(documents)] == NOTICES


@pytest.mark.parametrize("form", ["{} - The Harbour Works Staff Gazette", "Gazette: {}", "{} 港务之窗"])
def test_the_sites_name_is_cut_from_titles(form):
    names = ["Pay", "Leave", "Parking", "Pensions"]
    documents = [read(f"<title>{form.format(name)}</title><p>This is all about {name}.").document for name in names]
    assert [document.title for document in refined(documents)] == names


def test_a_headline_on_the_page_is_never_cut():
    titles = [f"{job} - Hull" for job in ("Pilot", "Clerk", "Cook", "Planner")]
    documents = [read(f"<title>{title}</title><h1>{title}</h1><p>We need a {title}.").document for title in titles]
    assert [document.title for document in refined(documents)] == titles


def test_users_extend_the_stop_list():
    documents = [plain("图书信息", "a", other_titles=["围城"]), plain("Book  INFO 2", "b"), plain("图书信息检索", "c")]
    assert [document.title for document in refined(documents, ["图书信息", "book info"])] == [
        "围城",
        None,
        "图书信息检索",
    ]


def test_a_stopped_title_does_not_come_back_with_the_sites_name():
    assert (
        refined([read("<title>Book information | Hull</title><p>A book.").document], ["book information"])[0].title
        is None
    )


def test_section_images_are_numbered_and_the_sites_own_set_aside():
    documents = notices(banner="news")[:4] + notices(banner="jobs")[4:]
    images = [[(s.text, s.number) for s in d.subtitles if s.type == "image"] for d in refined(documents)]
    assert images == [[("news", 2)]] * 4 + [[("jobs", 1)]] * 4


def test_a_menu_on_every_page_is_no_category():
    index = read(college("通知公告", f"<h2>通知公告</h2>{dated(NOTICES, 'info')}"), SITE).document
    assert [group.name for group in index.link_groups] == ["快速通道", "通知公告"]
    assert [group.name for group in refined([index, *notices()])[0].link_groups] == ["通知公告"]


def test_the_order_of_pages_does_not_matter_even_past_the_sample(monkeypatch):
    monkeypatch.setattr(profile, "SAMPLE", 10)
    documents = [plain(f"T{n}", f"Story {n}.", f"Ending {n % 5 < 3}.") for n in range(60)]
    expected = refined(documents)
    for seed in range(5):
        order = Random(seed).sample(range(60), 60)
        assert refined([documents[n] for n in order]) == [expected[n] for n in order]


def prose(seed, language):
    random = Random(seed)
    if language == "zh":
        return "".join(chr(random.randrange(0x4E00, 0x5600)) for _ in range(600))
    return " ".join("".join(random.choices("etaoinshr", k=5)) for _ in range(400))


@pytest.mark.parametrize("language", ["zh", "en"])
def test_near_duplicates_point_to_the_first_of_their_group(language):
    text, other = prose(1, language), prose(2, language)
    texts = [
        other,
        text,
        f"Reprinted: {text[:300]}x{text[305:]}",
        text.upper(),
        text[: len(text) // 2] + other[:300],
        "",
        "",
    ]
    pages = [(n, fingerprint(text)) for n, text in enumerate(texts)]
    assert near_duplicates(pages) == near_duplicates(reversed(pages)) == {2: 1, 3: 1}


def test_many_copies_and_many_strangers():
    pages = [(n, fingerprint(prose(0, "zh"))) for n in range(300)] + [
        (n, fingerprint(prose(n, "zh"))) for n in range(300, 600)
    ]
    assert near_duplicates(pages) == dict.fromkeys(range(1, 300), 0)


@pytest.mark.parametrize(
    ("line", "title"), [("De\u0301tails", None), ("ＤÉＴＡＩＬＳ", None), ("# Détails", "Détails")]
)
def test_a_stop_title_holds_however_it_is_typed_unless_it_is_a_comment(line, title):
    assert SiteProfile([line]).refine(Document(title="Détails")).title == title
