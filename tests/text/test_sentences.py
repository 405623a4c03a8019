import pytest

from webmine.text.sentences import split


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Who met the U.S. Navy at St. Ives on Jan. 5.", "It cost $3.50, e.g. Two stamps."],
        ['The sign said "Keep out."', '"Why not?" she asked.', "Nobody knew!"],
        ["1. Open the file config.yaml in an editor.", "pg_dump reads it at start."],
        ["今天下雨了。", "明天会晴吗？", "但愿如此！"],
        ["通知说：“今天停水。明天恢复。”", "居民已读过《停水了！怎么办？》一文。"],
        ["目的:了解用药情况.", "结果:比例为3.5%.", "结论:应当改进."],
        ["请先安装 node.js 和 Python 3.11。", "Then run the installer.", "然后重新启动。"],
    ],
)
def test_sentence_ends(sentences):
    assert [text for text, _ in split(" ".join(sentences))] == sentences


def test_hard_wrapped_lines_are_joined():
    lines = ["The harbour bridge will close for repairs from March until the end of", "the month of June."]
    assert list(split("\n".join(lines))) == [(" ".join(lines), "sentence")]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("What you will do", "label"),
        ("Kubernetes", "label"),
        ("任职要求", "label"),
        ("Design the new billing service and its public API", "fragment"),
        ("熟练使用Python(3.11)和PostgreSQL", "fragment"),
        ("Python开发经验三年以上，熟悉Django", "fragment"),
        ("name\ttext", "row"),
        ("if value is not None and value.name not in fields:", "code"),
        ("# Returns the first of the rows.", "code"),
        ("Call connect() before any other function.", "sentence"),
    ],
)
def test_kinds_of_line(line, kind):
    assert list(split(line)) == [(line, kind)]
