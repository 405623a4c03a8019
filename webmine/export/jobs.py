"""What `export` writes, and where."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO

from webmine.errors import InputError
from webmine.export.tables import FORMATS, write_table
from webmine.files import replacing
from webmine.store import sites
from webmine.store.database import Database
from webmine.store.reading import sheets
from webmine.store.reading.sheets import Filter

STANDARD_OUTPUT = Path("-")


def export(database: Database, format: str, wanted: Filter, output: Path) -> Iterator[tuple[Path, int | None]]:
    """Write into a folder, or to one file if `output` has an extension. Gives each file, with its number of rows."""
    chosen = sites.chosen(database, wanted.site)
    if output.suffix[1:].lower() in {"xml", *FORMATS} - {format} and not output.is_dir():
        raise InputError(f"{output} is not named like {format}. End it in .{format}, or give a folder.")
    with database.reading() as connection:
        names = sheets.names(connection, wanted)
        if format == "xml":
            from webmine.export.xml import write_xml

            for site, path in _places(chosen, format, output, "--site").items():
                with _opened(path) as file:
                    write_xml(connection, site, file, wanted)
                yield path, None
        elif format == "xlsx" and _is_file(output, format):
            from webmine.export.workbook import write_workbook

            with _opened(output) as file:
                counts = write_workbook(((name, *sheets.sheet(connection, name, wanted)) for name in names), file)
            yield output, sum(counts.values())
        else:
            for name, path in _places(names, format, output, "--template", wanted.site).items():
                with _opened(path) as file:
                    count = write_table(format, *sheets.sheet(connection, name, wanted), file, name)
                yield path, count


def _is_file(output: Path, format: str) -> bool:
    suffixes = (f".{format}", ".json", ".ndjson", ".txt")
    return output == STANDARD_OUTPUT or (output.suffix.lower() in suffixes and not output.is_dir())


def _places(names: list[str], format: str, output: Path, option: str, site: str | None = None) -> dict[str, Path]:
    if not _is_file(output, format):
        return {name: output / f"{f'{site}-' if site else ''}{name}.{format}" for name in names}
    if len(names) > 1:
        raise InputError(f"One file cannot hold {', '.join(names)}. Choose one with {option}, or give a folder.")
    return dict.fromkeys(names, output)


def _opened(path: Path) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdout.buffer) if path == STANDARD_OUTPUT else replacing(path)
