import pytest

from webmine.errors import InputError
from webmine.text import Lexicon, keywords, terms

CLEAN = "云原生 50 n\n木牛流马\nmachine learning\n"


@pytest.fixture
def load(tmp_path):
    def load(dictionary="", stop_words="", encoding="utf-8"):
        files = [tmp_path / "dictionary.txt", tmp_path / "stop.txt"]
        for file, text in zip(files, (dictionary, stop_words), strict=True):
            file.write_bytes(text.encode(encoding))
        return Lexicon.load(files[:1], files[1:])

    return load


def test_a_dictionary_word_is_kept_whole_in_either_script(load):
    assert terms("云原生平台，雲原生平臺", load("云原生")) == ["云原生", "平台", "雲原生", "平臺"]
    assert terms("云原生平台", load("雲原生")) == ["云原生", "平台"]


def test_lexicons_do_not_affect_each_other(load):
    before = terms("云原生平台")
    assert terms("云原生平台", load("原生平台")) == ["云", "原生平台"]
    assert terms("云原生平台", load("云原生")) == ["云原生", "平台"]
    assert terms("云原生平台") == before == ["云", "原生", "平台"]


def test_frequency_zero_takes_a_word_apart(load):
    assert "数据库" not in terms("数据库", load("数据库 0"))


def test_dictionary_phrases_become_keywords(load):
    text = "The Bank of Atlantis lends to farmers. Farmers repay their seed loans after the harvest."
    assert "Bank of Atlantis" not in keywords(text)
    assert "Bank of Atlantis" in keywords(text, top=2, lexicon=load("bank of atlantis"))


def test_an_entry_may_mix_scripts(load):
    assert terms("通过Edu Trust认证和5G专网", load("Edu Trust认证 2000\n5G专网")) == ["edu trust认证", "5g专网"]


def test_stop_words_go_in_every_form(load):
    lexicon = load(stop_words="Tanker\nsea bird\n软件\n机器学习")
    assert terms("Tankers harm sea birds at sea", lexicon) == ["harm", "sea"]
    assert terms("軟件和机器学习都需要机器", lexicon) == ["需要", "机器"]
    assert keywords("The tanker is on a reef. The tanker is old.", lexicon=lexicon) == ["reef"]


def test_the_version_follows_the_words(load):
    versions = [load(), load("云"), load("云 5"), load(stop_words="云")]
    assert len({lexicon.version for lexicon in versions}) == 4
    assert load().version == Lexicon.load([], []).version


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "# our words\n\n  machine   learning \n木牛流马 nz\n云原生\u300050\u3000n",
        "云原生\t50\tn\n木牛流马\t\t\nmachine learning\t\t\n\t\t\n",
        '"云原生","50","N"\n木牛流马,,\nMachine Learning,,\n',
        CLEAN + CLEAN,
    ],
)
def test_a_dictionary_as_people_save_it(load, saved):
    assert load(saved) == load(CLEAN)


def test_utf_16_with_a_byte_order_mark(load):
    assert load(CLEAN, encoding="utf-16") == load(CLEAN)


def test_stop_words_as_people_save_them(load):
    assert load(stop_words='$\n,\n"\n招聘、岗位, APPLY\r\n\n') == load(stop_words="apply\n岗位\n招聘")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("云原生 -3", "frequency -3"),
        ("云原生 2.5 n", "frequency 2.5"),
        ("云原生 " + "9" * 30, "nine digits"),
        ("云原生 n 50", "a frequency and a tag"),
        ("云原生,木牛流马", "one a line"),
        ("云原生 木牛流马", "one a line"),
        ("长" * 41, "one a line"),
    ],
)
def test_a_wrong_line_is_named(load, line, cause):
    with pytest.raises(InputError, match=rf"dictionary\.txt:2: .*{cause}"):
        load(f"数据库\n{line}")


def test_a_file_in_gbk_names_the_fix(load):
    with pytest.raises(InputError, match="UTF-8"):
        load(CLEAN, encoding="gbk")


def test_a_path_may_be_a_string_and_need_not_be_in_a_list(load, tmp_path):
    lexicon, file = load(CLEAN), tmp_path / "dictionary.txt"
    assert Lexicon.load([str(file)]) == Lexicon.load(str(file)) == Lexicon.load(file) == lexicon


@pytest.mark.parametrize(
    ("arguments", "fix"), [({"title": 5}, "limits by name"), ({"lexicon": ["云原生"]}, "Lexicon.load")]
)
def test_a_wrong_argument_names_the_fix(arguments, fix):
    with pytest.raises(InputError, match=fix):
        keywords("云原生平台", **arguments)
