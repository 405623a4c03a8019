"""The word lists and model weights that ship in `data`."""

import json
from functools import cache
from importlib.resources import files


def _read(name: str) -> str:
    return files("webmine.text.data").joinpath(name).read_text("utf-8")


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(_read(f"{name}.txt").split())


@cache
def weights(model: str, language: str) -> dict[str, float]:
    """A linear model, as `benchmarks/train_text.py` wrote it."""
    return dict(json.loads(_read(f"{model}.json"))[language])
