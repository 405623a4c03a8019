"""A sheet as CSV, JSON Lines or an Excel workbook. All stream, and in none does crawled text become a formula."""

import csv
import re
from datetime import datetime
from io import TextIOWrapper
from typing import IO

import msgspec

from webmine.store.reading.sheets import Sheet

FORMATS = ("csv", "xlsx", "jsonl")
_FORMULA = re.compile(r"(?!-\d+(?:\.\d+)?\Z)(?:\s*[=+\-@＝＋－＠]|[\t\r])")  # a negative number is none


def write_table(format: str, sheet: Sheet, file: IO[bytes]) -> int:
    """Gives the number of rows."""
    if format == "xlsx":
        from webmine.export.workbook import write_workbook

        return write_workbook([sheet], file)
    return (_write_csv if format == "csv" else _write_jsonl)(sheet, file)


def _write_csv(sheet: Sheet, file: IO[bytes]) -> int:
    text, count = TextIOWrapper(file, "utf-8", errors="replace", newline=""), 0
    try:
        text.write("\ufeff")  # without it, Excel reads UTF-8 in the system's code page
        writer = csv.writer(text)
        writer.writerow(map(_cell, sheet.columns))
        for row in sheet.rows:
            writer.writerow(map(_cell, row))
            count += 1
    finally:
        text.detach()
    return count


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return value.isoformat(" ", "seconds")[:19] if isinstance(value, datetime) else value


def _write_jsonl(sheet: Sheet, file: IO[bytes]) -> int:
    encode, count = msgspec.json.Encoder(decimal_format="number", enc_hook=str).encode, 0
    for row in sheet.rows:
        file.write(encode(dict(zip(sheet.columns, row, strict=True))) + b"\n")
        count += 1
    return count
