"""The two trained models. benchmarks/train_page.py writes their files."""

from functools import cache
from importlib.resources import files

from msgspec import json

from webmine.page.models.network import Network, Weights
from webmine.page.models.trees import Leaves, Trees


@cache
def block_model() -> Network:
    """Gives each block's chance of being main text."""
    return Network(json.decode((files("webmine.page.models") / "blocks.json").read_bytes(), type=Weights))


@cache
def kind_model() -> Trees:
    """Gives a page's chance of being an index."""
    return Trees(json.decode((files("webmine.page.models") / "kinds.json").read_bytes(), type=Leaves))
