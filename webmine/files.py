"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

_IDLE_SECONDS = 0.5


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb", buffering=1 << 18) as file:
            started = draft.stat().st_mtime
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        _remove_drafts(path, started)
    finally:
        draft.unlink(missing_ok=True)


def _remove_drafts(path: Path, untouched_since: float) -> None:
    """Those that killed processes left behind."""
    for draft in _drafts_in(path.parent.absolute()):
        with suppress(OSError):
            if draft.name.startswith(f".{path.name}.") and draft.stat().st_mtime < untouched_since - _IDLE_SECONDS:
                draft.unlink()


@cache  # or each of a thousand sites would list the files of all the others
def _drafts_in(folder: Path) -> list[Path]:
    return list(folder.glob(".*.part"))
