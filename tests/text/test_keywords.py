import os
import subprocess
import sys

import pytest

from webmine.text import keywords, terms

SPILL = (
    "An oil spill closed the beaches of Port Ness on Monday. The oil spill came from a tanker that struck a reef. "
    "Volunteers washed sea birds all night. Oil spills harm sea birds for years, the Coast Guard said."
)
SIMPLIFIED = "我们招聘软件工程师，负责数据库开发。软件工程师需要熟悉机器学习，并把机器学习用于数据库优化。"
TRADITIONAL = "我們招聘軟件工程師，負責數據庫開發。軟件工程師需要熟悉機器學習，並把機器學習用於數據庫優化。"


def run(code, **environment):
    return subprocess.check_output([sys.executable, "-c", code], env=os.environ | environment, text=True).strip()


def test_phrases_are_kept_whole_and_spelled_as_in_the_text():
    found = keywords(SPILL)
    assert found[0] == "oil spill"
    assert {"sea birds", "Port Ness", "Coast Guard"} <= set(found)
    assert not {"oil", "spill", "Oil spills", "said", "Monday"} & set(found)


@pytest.mark.parametrize("top", [0, 1, 3])
def test_top_takes_the_best(top):
    assert keywords(SPILL, top=top) == keywords(SPILL)[:top]


def test_a_short_title_is_the_first_keyword():
    assert keywords("我们招聘算法工程师，负责机器人路径规划。", "机器人算法工程师")[0] == "机器人算法工程师"


def test_simplified_chinese():
    assert {"软件工程师", "机器学习"} <= set(keywords(SIMPLIFIED, top=4))


def test_traditional_chinese_is_cut_alike_and_stays_traditional():
    assert keywords(TRADITIONAL) == [TRADITIONAL[SIMPLIFIED.index(k) :][: len(k)] for k in keywords(SIMPLIFIED)]
    assert terms("我們負責數據庫的開發") == ["負責", "數據庫", "開發"]


def test_both_scripts_count_as_one_word():
    found = keywords(SIMPLIFIED + TRADITIONAL)
    assert ("机器学习" in found) != ("機器學習" in found)


def test_mixed_chinese_and_english():
    text = "本课程讲解 Apache Spark 的原理。学员用 Apache Spark 和 C++ 完成数据挖掘。"
    assert {"Apache Spark", "C++", "数据挖掘"} <= set(keywords(text))


def test_terms_are_the_content_words_in_order():
    assert terms("The IT team doesn't run Node.js, C# or 3 cafés.") == [
        "it",
        "team",
        "run",
        "node.js",
        "c#",
        "3",
        "cafés",
    ]
    assert terms("我们在café使用Python和C++。Don't!") == ["café", "使用", "python", "c++"]


def test_terms_read_the_whole_text():
    assert terms("word " * 50_000 + "end")[-2:] == ["word", "end"]


def test_lone_surrogates_never_reach_rjieba():
    assert terms("数据库\ud800开发") == ["数据库", "开发"]
    assert keywords("数据库\udfff。", "\ud800") == ["数据库"]


def test_a_long_run_of_one_character_is_cut():
    """jieba itself is quadratic on this, and would need hours."""
    assert set("".join(terms("犇" * 500_000))) == {"犇"}


def test_english_loads_nothing_chinese(tmp_path):
    (tmp_path / "words.txt").write_text("云计算\nsea birds", encoding="utf-8")
    code = f"""
import pathlib, sys, webmine.text as text
files = [pathlib.Path({str(tmp_path / "words.txt")!a})]
text.digest({SPILL + " “Café” — naïve."!a}, lexicon=text.Lexicon.load(files, files))
print([name for name in ("jieba", "rjieba", "opencc", "numpy") if name in sys.modules])"""
    assert run(code) == "[]"


def test_chinese_needs_neither_jieba_nor_its_cache_in_the_temporary_folder(tmp_path):
    code = f"import sys, webmine.text as text; text.digest({SIMPLIFIED!a}); print('jieba' in sys.modules)"
    assert run(code, TMPDIR=str(tmp_path)) == "False"
    assert not list(tmp_path.iterdir())


def test_results_do_not_depend_on_the_hash_seed():
    code = f"import webmine.text as text; print(ascii([text.digest(t) for t in {[SPILL, SIMPLIFIED]!a}]))"
    assert run(code, PYTHONHASHSEED="1") == run(code, PYTHONHASHSEED="2")
