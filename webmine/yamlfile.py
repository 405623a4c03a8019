"""YAML files that people write, checked against a model, with mistakes reported by file and line."""

import reprlib
from collections.abc import Iterator
from difflib import get_close_matches
from importlib.resources.abc import Traversable
from itertools import islice
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.constructor import RoundTripConstructor
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.representer import RoundTripRepresenter

from webmine.errors import InputError
from webmine.userfile import read_text

Model = TypeVar("Model", bound=BaseModel)
Location = tuple[int | str, ...]


_MOST_CHARACTERS = 5_000_000
_MOST_LEVELS = 50
_MOST_VALUES = 100_000  # that a small file's aliases may stand for


class _Verbatim(str):
    """What YAML would take for a number, a date or a truth value, as it was written."""

    tag: str


class _VerbatimConstructor(RoundTripConstructor):
    def construct_verbatim(self, node: ScalarNode) -> _Verbatim:
        text = _Verbatim(self.construct_yaml_str(node))
        text.tag = str(node.tag)
        return text


class _VerbatimRepresenter(RoundTripRepresenter):
    def represent_verbatim(self, text: _Verbatim) -> ScalarNode:
        return self.represent_scalar(text.tag, str(text))


for _kind in ("bool", "int", "float", "timestamp", "value", "merge"):
    _VerbatimConstructor.add_constructor(f"tag:yaml.org,2002:{_kind}", _VerbatimConstructor.construct_verbatim)
_VerbatimRepresenter.add_representer(_Verbatim, _VerbatimRepresenter.represent_verbatim)


def verbatim() -> YAML:
    """A reader and writer for which `007`, `+86` and `2024-3-5` are those very texts."""
    yaml = YAML()
    yaml.Constructor, yaml.Representer = _VerbatimConstructor, _VerbatimRepresenter
    return yaml


def load(file: Traversable) -> object:
    """The file's data, with its comments and line numbers. An empty file is an empty mapping."""
    return loads(read_text(file), file, YAML())


def loads(text: str, file: Traversable, yaml: YAML) -> object:
    """The data in a file's text."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"{file}:1: more than {_MOST_CHARACTERS:,} characters. Shorten it.")
    data = _read(text, file, yaml)
    if any(islice(_values(data), max(_MOST_VALUES, len(text)), None)):
        raise InputError(f"{file}:1: its aliases (*name) stand for over {_MOST_VALUES:,} values. Use fewer.")
    return CommentedMap() if data is None else data


def _read(text: str, file: Traversable, yaml: YAML) -> object:
    yaml.max_depth = _MOST_LEVELS
    try:
        return yaml.load(text)
    except MaxDepthExceededError as error:
        line = _line_of_error(error, text)
        raise InputError(f"{file}:{line}: nested too deeply. Check its brackets and indentation.") from None
    except Exception as error:  # Besides its own errors, ruamel lets through those of int(), date() and more.
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise InputError(
            f"{file}:{_line_of_error(error, text)}: not valid YAML: {problem}. "
            "Indent with spaces, and quote a value that holds ': ' or ' #' or starts with a symbol."
        ) from None


def _line_of_error(error: Exception, text: str) -> int:
    if isinstance(error, ReaderError):
        return text.count("\n", 0, error.position) + 1
    return error.problem_mark.line + 1 if isinstance(error, MarkedYAMLError) and error.problem_mark else 1


def _values(data: object) -> Iterator[bool]:
    """True for each value, however often aliases repeat it."""
    stack = [data]
    while stack:
        yield True
        if isinstance(data := stack.pop(), dict | list):
            stack += data.values() if isinstance(data, dict) else data


def parse(file: Traversable, model: type[Model], data: object) -> Model:
    """Check what `load` gave against the model."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        mistakes = (f"{file}:{line_of(data, each['loc'])}: {explain(each, model)}" for each in error.errors())
        raise InputError("\n".join(mistakes)) from None


def line_of(data: object, location: Location) -> int:
    """The line of the deepest part of a location that the file has."""
    line = 0
    for step in location:
        if isinstance(data, CommentedMap) and step in (data.lc.data or ()):
            line = data.lc.key(step)[0]
        elif isinstance(data, CommentedSeq) and isinstance(step, int) and step < len(data):
            line = data.lc.item(step)[0]
        else:
            continue
        data = data[step]
    return line + 1


def explain(mistake: ErrorDetails, model: type[BaseModel]) -> str:
    """One of pydantic's findings, in a user's words."""
    where = ".".join(step for step in mistake["loc"] if isinstance(step, str))
    match mistake["type"]:
        case "extra_forbidden":
            known = _names(model)
            close = get_close_matches(str(mistake["loc"][-1]).lower(), known, n=1)
            return f"unknown name '{where}'. " + (
                f"Did you mean '{close[0]}'?" if close else f"Use {', '.join(known)}."
            )
        case "missing":
            return f"'{where}' is missing. Add it."
        case "model_type":
            return f"{where or 'the file'} must hold 'name: value' lines, with a space after each colon."
        case "value_error":
            return f"{where}: {mistake['ctx']['error']}".removeprefix(": ")
    return f"{where}: {mistake['msg'].replace('Input should', 'must')}, not {reprlib.repr(mistake['input'])}."


def _names(model: type[BaseModel]) -> list[str]:
    schema = model.model_json_schema()
    return sorted({name for part in (schema, *schema.get("$defs", {}).values()) for name in part.get("properties", ())})
