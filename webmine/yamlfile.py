"""YAML files that people write, checked against a model, with mistakes reported by file and line."""

from difflib import get_close_matches
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from webmine.errors import InputError
from webmine.userfile import read_text

Model = TypeVar("Model", bound=BaseModel)
Location = tuple[int | str, ...]


def load(file: Traversable) -> Any:
    """The file's data, with its comments and line numbers. An empty file is an empty mapping."""
    try:
        data = YAML().load(read_text(file))
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            f"{file}:{mark.line + 1 if mark else 1}: not valid YAML: {getattr(error, 'problem', error)}. "
            "Indent with spaces, and quote a value that holds ': ' or ' #' or starts with a symbol."
        ) from None
    except RecursionError:
        raise InputError(f"{file}:1: nested too deeply. Check its brackets and indentation.") from None
    return CommentedMap() if data is None else data


def parse(file: Traversable, model: type[Model], data: Any) -> Model:
    """Check what `load` gave against the model."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        mistakes = (f"{file}:{line_of(data, each['loc'])}: {explain(each, model)}" for each in error.errors())
        raise InputError("\n".join(mistakes)) from None


def line_of(data: Any, location: Location) -> int:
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
    return f"{where}: {mistake['msg'].replace('Input should', 'must')}, not {mistake['input']!r}."


def _names(model: type[BaseModel]) -> list[str]:
    schema = model.model_json_schema()
    return sorted({name for part in (schema, *schema.get("$defs", {}).values()) for name in part.get("properties", ())})
