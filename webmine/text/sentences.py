"""Cuts text into sentences, and tells them from the headings, table rows and code that also come as lines."""

import re
from collections.abc import Iterator
from typing import Literal

from webmine.text.tokens import has_han

Kind = Literal["sentence", "fragment", "label", "row", "code"]
"""A fragment says something but has no full stop, as a list item. A label is a heading, or as short as one."""

_CLOSERS = "\"'”’)]」』）】"
_FULL_STOPS = tuple(".!?。！？…")
_ABBREVIATIONS = (
    "Mr|Ms|Dr|St|Mt|Ft|Lt|Jr|Sr|No|Co|vs|cf|al",
    "Mrs|Gen|Gov|Sen|Rep|Rev|Col|Sgt|Maj|Adm|Det|Fig|Vol|Inc|Ltd|Jan|Feb|Aug|Sep|Oct|Nov|Dec",
    "Prof|Capt|Sept|Corp|Dept|Cmdr",
    "[A-Z]",
    r"[A-Za-z]\.[A-Za-z]",
)
_NO_ABBREVIATION = "".join(rf"(?<!\b(?:{same_length})\.)" for same_length in _ABBREVIATIONS)
_LATIN_END = (
    rf"""[.!?]{_NO_ABBREVIATION}(?<!^\d\.)(?<!\.\.)"""
    r"""(?:["'”’)\]]{0,3}(?= +["'`“‘(\[]{0,2}[^\Wa-z])|(?<=[a-z)]{4}\.)(?= +[a-z]))"""
)
_END = re.compile(_LATIN_END)
# A short quotation or title is passed over whole, so that a full stop inside it ends nothing.
_CHINESE_END = re.compile(
    r"[《【（“「][^《【（“「》】）”」]{0,80}+[》】）”」]|[。！？]++[”’」』）]*+"
    rf"|[.!?](?<=[^\0-\u2fff].)(?![.!?\da-z])|\.(?<=[\w%)]\.)(?<!\W\d\.)(?<!^\d\.)(?=[^\0-\u2fff])|{_LATIN_END}"
)
_CODE_START = re.compile(
    r"""[#>%@<{}\])/'"]|--|\.\.\.|[A-Z]{3,} [A-Z*]+\b|"""
    r"(?:class|def|elif|else|except|for|from|if|import|raise|return|try|while|with)\b.{0,80}?(?:[_.]\w|[:;]$)"
)
_CODE_MARK = re.compile(r"[={}|\[(](?:$|(?<= [=|\[]) |(?<==)[\"'>]|(?<=\w\()(?!s\)))")
_FIELD_NAME = re.compile(r"^[^\t]{1,20}[:：]\t+")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|Example|[图圖表例]) ?[A-Z]?[\d.-]*\d[.:：] .{0,200}(?<![.。])$")
_WRAPPED = re.compile(r"\n(?<=[a-z,]\n)(?<=[^\n\t]{60}\n)(?=[a-z]+[ ,.])")
_LABEL_WORDS = 5
_LABEL_CHARACTERS = 10


def split(text: str) -> Iterator[tuple[str, Kind]]:
    """Every sentence, and every line that holds none, in order."""
    for line in _WRAPPED.sub(" ", text).splitlines():
        if not (line := line.strip()):
            continue
        if "\t" in line:
            yield _FIELD_NAME.sub("", line), "row"
        elif _CAPTION.match(line):
            yield line, "label"
        elif _is_code(line):
            yield line, "code"
        else:
            yield from _sentences(line, _CHINESE_END if has_han(line) else _END)


def _is_code(line: str) -> bool:
    if line.startswith(("# ", "// ", ">>> ", "$ ")):
        return True
    if _has_full_stop(line) or ". " in line or has_han(line[:8]):
        return False
    return bool(_CODE_START.match(line) or _CODE_MARK.search(line))


def _sentences(line: str, ends: re.Pattern[str]) -> Iterator[tuple[str, Kind]]:
    start = 0
    for end in ends.finditer(line):
        if end[0][0] in _FULL_STOPS or (end[0][0] in "“「" and _has_full_stop(end[0])):
            sentence, start = line[start : end.end()].lstrip(), end.end()
            yield sentence, "sentence" if len(sentence) > 2 * _LABEL_CHARACTERS else _kind(sentence)
    if rest := line[start:].lstrip():
        yield rest, _kind(rest)


def _has_full_stop(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_FULL_STOPS)


def _kind(text: str) -> Kind:
    chinese = has_han(text)
    if _has_full_stop(text):
        return "sentence" if (len(text) > 4 if chinese else text.count(" ") > 1) else "label"
    return "fragment" if (len(text) > _LABEL_CHARACTERS if chinese else text.count(" ") >= _LABEL_WORDS) else "label"
