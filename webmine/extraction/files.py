"""Reading template files. Every mistake is reported with its file, line and fix."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from importlib.resources.abc import Traversable
from itertools import chain, islice
from typing import Annotated

from pydantic import BeforeValidator, Field

from webmine import yamlfile
from webmine.errors import InputError
from webmine.extraction.model import Several, Strict
from webmine.extraction.names import check_template_name, field_mistakes
from webmine.extraction.rule import Rule
from webmine.extraction.template import Sample, Template, used_fields
from webmine.extraction.values import FieldType
from webmine.userfile import read_text

FORMAT = 1
_MOST_TOLD = 50  # mistakes of one file
Mistake = tuple[yamlfile.Location, str]


def _type_name(value: object) -> object:
    return value.lower() if isinstance(value, str) else value or "text"


def _typed_fields(value: object) -> object:
    """Fields may be a plain list of names, which are all text."""
    return dict.fromkeys(map(str, value)) if isinstance(value, list) else value


def _or_none(value: object) -> object:
    return () if value is None else value


class TemplateFile(Strict):
    format: int = FORMAT
    fields: Annotated[
        dict[str, Annotated[FieldType, BeforeValidator(_type_name)]],
        Field(min_length=1),
        BeforeValidator(_typed_fields),
    ]
    key: Annotated[Several[str], BeforeValidator(_or_none)] = ()
    rules: Several[Rule]
    samples: Annotated[Several[Sample], BeforeValidator(_or_none)] = ()


def load_templates(folder: Traversable) -> list[Template]:
    """The templates in a site's folder, by name. The mistakes of all its files are reported together."""
    templates: dict[str, Template] = {}
    mistakes = []
    for file in sorted(filter(_is_template, folder.iterdir() if folder.is_dir() else ()), key=lambda file: file.name):
        try:
            template = load_template(file)
        except InputError as error:
            mistakes.append(str(error))
            continue
        if (first := templates.setdefault(template.name.casefold(), template)) is not template:
            mistakes.append(f"{file}:1: another file already defines the template '{first.name}'. Rename one of them.")
    if mistakes:
        raise InputError("\n".join(mistakes))
    return list(templates.values())


def load_template(file: Traversable) -> Template:
    """One template, named after its file."""
    return parse_template(read_text(file), file)


def parse_template(text: str, file: Traversable) -> Template:
    name, data = file.name.rpartition(".")[0], yamlfile.loads(text, file, yamlfile.verbatim())
    _refuse(file, data, _later_format(data))
    model = yamlfile.parse(file, TemplateFile, data)
    _refuse(
        file, data, chain(_bad_names(name, model), _unknown_fields(model), _unused_fields(model), _bad_starts(model))
    )
    return Template(name, model.fields, model.rules, model.key, model.samples, text)


def _refuse(file: Traversable, data: object, mistakes: Iterable[Mistake]) -> None:
    if lines := [f"{file}:{yamlfile.line_of(data, where)}: {what}" for where, what in islice(mistakes, _MOST_TOLD)]:
        raise InputError("\n".join(lines))


def _is_template(file: Traversable) -> bool:
    """Names that start with a dot or tilde are the leavings of editors and archivers."""
    return bool(re.fullmatch(r"(?![.~]|site\.ya?ml$).+\.ya?ml", file.name, re.IGNORECASE)) and file.is_file()


def _later_format(data: object) -> Iterator[Mistake]:
    version = str(data.get("format")) if isinstance(data, dict) else ""
    if re.fullmatch(r"\d{1,9}(?:\.\d+)?", version) and float(version) > FORMAT:
        yield ("format",), f"format {version} is from a later release. Upgrade webmine."


def _bad_names(name: str, model: TemplateFile) -> Iterator[Mistake]:
    try:
        check_template_name(name)
    except InputError as error:
        yield (), f"{error} The template is named after its file."
    yield from ((("fields", field), mistake) for field, mistake in field_mistakes(model.fields))


def _unknown_fields(model: TemplateFile) -> Iterator[Mistake]:
    uses: list[tuple[yamlfile.Location, str]] = [(("key", index), name) for index, name in enumerate(model.key)]
    for index, rule in enumerate(model.rules):
        uses += [(("rules", index, "select", name), name) for name in rule.select]
    for where, name in uses:
        if name not in model.fields:
            close = get_close_matches(name.lower(), model.fields, n=1)
            fix = f"Did you mean '{close[0]}'?" if close else "Add it under 'fields', or remove it here."
            yield where, f"'{name}' is not one of the fields. {fix}"


def _unused_fields(model: TemplateFile) -> Iterator[Mistake]:
    if not model.rules:
        yield ("rules",), "there are no rules. Add one, with 'select' and a selector for each field."
        return
    used = used_fields(model.rules, model.samples)
    for name in model.fields:
        if name not in used:
            yield ("fields", name), f"no rule selects '{name}'. Give it a selector under 'select', or remove it."


def _bad_starts(model: TemplateFile) -> Iterator[Mistake]:
    """XPaths that are valid, but start from the wrong place and would give nothing or the same for every record."""
    for index, rule in enumerate(model.rules):
        for where, path, in_record in _xpaths(rule):
            if in_record and path.startswith("//"):
                yield ("rules", index, *where), f"{path} searches the whole page, not the record. Write .{path}"
            elif not in_record and re.match(r"(?!head\b|body\b)[\w-]+(?:$|[/\[])", path):
                yield ("rules", index, *where), f"{path} looks only at the top of the page. Write //{path}"
        if rule.each and re.search(r"/(?:@[\w-]+|text\(\))$", rule.each):
            yield ("rules", index, "each"), "'each' must find elements. Remove its last step."


def _xpaths(rule: Rule) -> Iterator[tuple[yamlfile.Location, str, bool]]:
    """Each with its place in the rule, and whether it starts from a record."""
    yield ("each",), rule.each or "", False
    yield from ((("link", n), each.xpath or "", True) for n, each in enumerate(rule.link))
    for name, selectors in rule.select.items():
        yield from ((("select", name, n), each.xpath or "", bool(rule.each)) for n, each in enumerate(selectors))
