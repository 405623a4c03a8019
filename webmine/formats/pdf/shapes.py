"""What a page draws, in points, as it is seen: x grows to the right, and y downward."""

from collections.abc import Iterator
from ctypes import c_float
from itertools import accumulate, groupby, islice, pairwise
from sys import maxunicode
from typing import NamedTuple

from pypdfium2 import PdfMatrix, PdfObject, PdfPage, PdfTextPage, raw

TOLERANCE = 3  # points: rules that are closer are one, and letters that are closer touch
_MOST_STROKES = 30_000  # more make a drawing
_SPACES, _BREAKS = (0x20, 0xA0), (0x0A, 0x0D)
_FIRST_HAN = "\u2e80"
_HYPHENS = (0x02, 0xFFFE)  # as PDFium marks one at the end of a line


class Rule(NamedTuple):
    """A level line at the height `at`, or an upright one at that distance from the left."""

    at: float
    start: float
    end: float


class Letter(NamedTuple):
    left: float
    right: float
    middle: float  # of its line's height
    height: float
    text: str


Stroke = tuple[tuple[float, float], tuple[float, float]]


def rules_on(page: PdfPage) -> tuple[list[Rule], list[Rule]]:
    """The level rules, and the upright ones."""
    upright = _upright(page)
    paths = page.get_objects([raw.FPDF_PAGEOBJ_PATH])
    strokes = list(islice((stroke for path in paths for stroke in _strokes(path, upright)), _MOST_STROKES))
    if len(strokes) == _MOST_STROKES:
        return [], []
    across = [Rule(y, *sorted((x, to_x))) for (x, y), (to_x, to_y) in strokes if abs(y - to_y) < 0.5 < abs(x - to_x)]
    down = [Rule(x, *sorted((y, to_y))) for (x, y), (to_x, to_y) in strokes if abs(x - to_x) < 0.5 < abs(y - to_y)]
    return list(_joined(across)), list(_joined(down))


def letters_on(page: PdfPage, text: PdfTextPage) -> Iterator[Letter]:
    """White space may have no place of its own, so it goes with the next letter."""
    upright, box, space = _upright(page), raw.FS_RECTF(), ""
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        if code in _SPACES:
            space = "" if _is_spread(text, index) else " "
        elif code not in _BREAKS and code <= maxunicode and raw.FPDFText_GetLooseCharBox(text, index, box):
            (x, y), (far_x, far_y) = upright.on_point(box.left, box.top), upright.on_point(box.right, box.bottom)
            shown = "-" if code in _HYPHENS else chr(code)
            yield Letter(min(x, far_x), max(x, far_x), (y + far_y) / 2, abs(y - far_y), space + shown)
            space = ""


def _is_spread(text: PdfTextPage, index: int) -> bool:
    """Chinese is justified by spreading its characters, where PDFium sees spaces."""
    neighbours = (raw.FPDFText_GetUnicode(text, index + step) for step in (-1, 1))
    return bool(raw.FPDFText_IsGenerated(text, index)) and min(neighbours) >= ord(_FIRST_HAN)


def lines_of(letters: list[Letter]) -> list[tuple[float, str]]:
    """The height and the text of each line, from the top."""
    letters = list(accumulate(letters, _levelled))
    heights = _snapped([letter.middle for letter in letters])
    ordered = sorted(letters, key=lambda letter: (heights[letter.middle], letter.left))
    return [(height, _spelled(list(line))) for height, line in groupby(ordered, lambda letter: heights[letter.middle])]


def _levelled(before: Letter, letter: Letter) -> Letter:
    """A raised or lowered letter, as in m² or H₂O, stays in the line that it continues."""
    height = max(before.height, letter.height)
    if TOLERANCE < abs(letter.middle - before.middle) < height / 2 and -TOLERANCE < letter.left - before.right < height:
        return letter._replace(middle=before.middle)
    return letter


def _is_apart(before: Letter, letter: Letter) -> bool:
    is_chinese = min(before.text[-1], letter.text[-1]) >= _FIRST_HAN
    return letter.left - before.right > (letter.height if is_chinese else TOLERANCE)


def _spelled(line: list[Letter]) -> str:
    rest = (" " * _is_apart(before, letter) + letter.text for before, letter in pairwise(line))
    halves = (line[0].text + "".join(rest)).encode("utf-16", "surrogatepass")  # a rare character comes in two
    return " ".join(halves.decode("utf-16", "ignore").split())


def _upright(page: PdfPage) -> PdfMatrix:
    return PdfMatrix().rotate(page.get_rotation()).scale(1, -1)


def _strokes(path: PdfObject, upright: PdfMatrix) -> Iterator[Stroke]:
    matrix, holder = path.get_matrix(), path
    while holder := holder.container:
        matrix = matrix.multiply(holder.get_matrix())
    matrix, x, y, last = matrix.multiply(upright), c_float(), c_float(), None
    for index in range(raw.FPDFPath_CountSegments(path)):
        raw.FPDFPathSegment_GetPoint(segment := raw.FPDFPath_GetPathSegment(path, index), x, y)
        point = matrix.on_point(x.value, y.value)
        if last and raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            yield last, point
        last = point


def _joined(pieces: list[Rule]) -> Iterator[Rule]:
    """A rule may be drawn a cell at a time, and as a thin box."""
    places = _snapped([piece.at for piece in pieces])
    rules: list[Rule] = []
    for piece in sorted(Rule(places[at], start, end) for at, start, end in pieces):
        if rules and rules[-1].at == piece.at and piece.start <= rules[-1].end + TOLERANCE:
            rules[-1] = Rule(piece.at, rules[-1].start, max(rules[-1].end, piece.end))
        else:
            rules.append(piece)
    return (rule for rule in rules if rule.end - rule.start > TOLERANCE)


def _snapped(values: list[float]) -> dict[float, float]:
    """Maps each value to the mean of its run of close ones."""
    runs: list[list[float]] = []
    for value in sorted(values):
        if not runs or value - runs[-1][-1] > TOLERANCE:
            runs.append([])
        runs[-1].append(value)
    means = [sum(run) / len(run) for run in runs]
    return {value: mean for run, mean in zip(runs, means, strict=True) for value in run}
