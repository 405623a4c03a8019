"""The kinds of character in each block, counted for all blocks at once."""

import re

import numpy as np
from numpy.typing import NDArray

_CLASSES = {
    "other": "",
    "lower": "a-z\xc0-\u1fff",
    "upper": "A-Z",
    "digit": "0-9０-９",
    "wide": "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff",
    "space": " \t\n",
    "comma": ",，、;；",
    "stop": ".。!！?？",
    "colon": ":：",
    "bar": "|｜>»›·•/",
    "quote": '"“”「」',
    "bracket": "()（）[]【】",
    "money": "$£€¥￥",
    "copyright": "©®",
    "ellipsis": "…",
    "dash": "-",
}
CLASSES = tuple(_CLASSES)


def _class_table() -> NDArray[np.uint8]:
    table = np.zeros(0x10000, np.uint8)
    for number, members in enumerate(_CLASSES.values()):
        for first, last in re.findall("(.)(?:-(.))?", members, re.DOTALL):
            table[ord(first) : ord(last or first) + 1] = number
    return table


_CLASS_OF = _class_table()


def count_classes(texts: list[str]) -> tuple[NDArray[np.intp], NDArray[np.uint8]]:
    """Characters by class and block; then the class of each block's last character."""
    count = len(texts)
    lengths = np.fromiter(map(len, texts), np.intp, count)
    classes = _CLASS_OF.take(np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32), mode="clip")
    cells = np.arange(0, count * len(CLASSES), len(CLASSES)).repeat(lengths)
    cells += classes
    counts = np.bincount(cells, minlength=count * len(CLASSES)).reshape(count, -1).T
    return counts, classes[lengths.cumsum() - 1]
