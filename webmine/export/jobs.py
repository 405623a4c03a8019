"""What `export` writes, and where."""

import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, NamedTuple

from webmine.errors import InputError
from webmine.export.tables import write_table
from webmine.files import replacing
from webmine.store import Connection, sites
from webmine.store.database import Database
from webmine.store.reading import sheets
from webmine.store.reading.sheets import Filter

STANDARD_OUTPUT = Path("-")
_OTHER_SUFFIXES = {"jsonl": (".json", ".ndjson", ".txt"), "csv": (".txt",), "xml": (".txt",)}
_DATA_SUFFIX = re.compile(r"\.(?:xml|[ct]sv|xls[xm]?|ods|(?:nd)?json|jsonl|txt|parquet)", re.IGNORECASE)


class Exported(NamedTuple):
    path: Path
    rows: int | None = None


def export(database: Database, format: str, wanted: Filter, output: Path) -> Iterator[Exported]:
    """Write into a folder, or to one file if `output` is named like one."""
    chosen, is_file = sites.chosen(database, wanted.site), _is_file(output, format)
    with database.reading() as connection:
        names = sheets.names(connection, wanted)
        if format == "xml":
            yield from _xml(
                connection, wanted, _one(chosen, output, "--site") if is_file else _each(chosen, output, format)
            )
        elif format == "xlsx" and is_file:
            yield _workbook(connection, wanted, names, output)
        else:
            paths = _one(names, output, "--template") if is_file else _each(names, output, format, wanted.site)
            yield from _tables(connection, wanted, paths, format)


def _xml(connection: Connection, wanted: Filter, paths: dict[str, Path]) -> Iterator[Exported]:
    from webmine.export.xml import write_xml

    if wanted.template == sheets.CHANGES:
        raise InputError("The XML holds no changes. Export them as csv, xlsx or jsonl.")
    for site, path in paths.items():
        with _opened(path) as file:
            write_xml(connection, site, file, wanted)
        yield Exported(path)


def _workbook(connection: Connection, wanted: Filter, names: list[str], path: Path) -> Exported:
    from webmine.export.workbook import write_workbook

    with _opened(path) as file:
        return Exported(path, write_workbook((sheets.sheet(connection, name, wanted) for name in names), file))


def _tables(connection: Connection, wanted: Filter, paths: dict[str, Path], format: str) -> Iterator[Exported]:
    for name, path in paths.items():
        with _opened(path) as file:
            count = write_table(format, sheets.sheet(connection, name, wanted), file)
        yield Exported(path, count)


def _is_file(output: Path, format: str) -> bool:
    if output.is_dir() or not _DATA_SUFFIX.fullmatch(output.suffix):
        return output == STANDARD_OUTPUT
    if output.suffix.lower() not in (f".{format}", *_OTHER_SUFFIXES.get(format, ())):
        raise InputError(f"{output} is not named like {format}. End it in .{format}, or give a folder.")
    return True


def _one(names: list[str], file: Path, option: str) -> dict[str, Path]:
    if len(names) > 1:
        raise InputError(f"One file cannot hold {', '.join(names)}. Choose one with {option}, or give a folder.")
    return dict.fromkeys(names, file)


def _each(names: list[str], folder: Path, format: str, site: str | None = None) -> dict[str, Path]:
    if folder.is_file():
        raise InputError(f"{folder} is a file, but not named like {format}. End it in .{format}, or give a folder.")
    return {name: folder / f"{f'{site}-' if site else ''}{name}.{format}" for name in names}


def _opened(path: Path) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdout.buffer) if path == STANDARD_OUTPUT else replacing(path)
