"""Reading template files. Every mistake is reported with its file, line and fix."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from importlib.resources.abc import Traversable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from webmine import yamlfile
from webmine.errors import InputError
from webmine.extraction.names import check_field_names, check_template_name
from webmine.extraction.rule import Rule
from webmine.extraction.selector import Strict, Text, listed
from webmine.extraction.template import Sample, Template
from webmine.extraction.values import FieldType
from webmine.userfile import read_text

FORMAT = 1
Mistake = tuple[yamlfile.Location, str]


def _type_name(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value or "text"


def _typed_fields(value: Any) -> Any:
    """Fields may be a plain list of names, which are all text."""
    return dict.fromkeys(map(str, value)) if isinstance(value, list) else value


def _optional_list(value: Any) -> Any:
    return () if value is None else listed(value)


class TemplateFile(Strict):
    format: int = FORMAT
    fields: Annotated[
        dict[Text, Annotated[FieldType, BeforeValidator(_type_name)]],
        Field(min_length=1),
        BeforeValidator(_typed_fields),
    ]
    key: Annotated[tuple[Text, ...], BeforeValidator(_optional_list)] = ()
    rules: Annotated[tuple[Rule, ...], BeforeValidator(listed)]
    samples: Annotated[tuple[Sample, ...], BeforeValidator(_optional_list)] = ()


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
    name, data = file.name.rpartition(".")[0], yamlfile.load(file)
    if isinstance(data, dict) and isinstance(version := data.get("format"), int) and version > FORMAT:
        line = yamlfile.line_of(data, ("format",))
        raise InputError(f"{file}:{line}: format {version} is from a later release. Upgrade webmine.")
    model = yamlfile.parse(file, TemplateFile, data)
    mistakes = [*_bad_names(name, model), *_unknown_fields(model), *_bad_starts(model)]
    if mistakes:
        raise InputError("\n".join(f"{file}:{yamlfile.line_of(data, where)}: {what}" for where, what in mistakes))
    return Template(name, model.fields, model.rules, model.key, model.samples, read_text(file))


def _is_template(file: Traversable) -> bool:
    """Names that start with a dot or tilde are the leavings of editors and archivers."""
    return bool(re.fullmatch(r"(?![.~]|site\.ya?ml$).+\.ya?ml", file.name, re.IGNORECASE)) and file.is_file()


def _bad_names(name: str, model: TemplateFile) -> Iterator[Mistake]:
    if refusal := _refusal(check_template_name, name):
        yield (), f"{refusal} The template is named after its file."
    accepted: dict[str, FieldType] = {}
    for field, kind in model.fields.items():
        if refusal := _refusal(check_field_names, accepted | {field: kind}):
            yield ("fields", field), refusal
        else:
            accepted[field] = kind
    if not model.rules:
        yield ("rules",), "there are no rules. Add one, with 'select' and a selector for each field."


def _refusal(check: Callable[[Any], object], subject: object) -> str:
    try:
        check(subject)
    except InputError as error:
        return str(error)
    return ""


def _unknown_fields(model: TemplateFile) -> Iterator[Mistake]:
    uses: list[tuple[yamlfile.Location, str]] = [(("key", index), name) for index, name in enumerate(model.key)]
    for index, rule in enumerate(model.rules):
        uses += [(("rules", index, "select", name), name) for name in rule.select]
    for where, name in uses:
        if name not in model.fields:
            close = get_close_matches(name.lower(), model.fields, n=1)
            fix = f"Did you mean '{close[0]}'?" if close else "Add it under 'fields', or remove it here."
            yield where, f"'{name}' is not one of the fields. {fix}"
    # A field that the samples know only as absent has no selector yet.
    used = {name for rule in model.rules for name in rule.select}
    used.update(name for sample in model.samples for record in sample.records for name in record)
    for name in model.fields:
        if model.rules and name not in used:
            yield ("fields", name), f"no rule selects '{name}'. Give it a selector under 'select', or remove it."


def _bad_starts(model: TemplateFile) -> Iterator[Mistake]:
    """XPaths that are valid, but start from the wrong place and would give nothing or the same for every record."""
    for index, rule in enumerate(model.rules):
        paths: list[tuple[yamlfile.Location, str | None, bool]] = [(("each",), rule.each, False)]
        paths += [(("link", n), each.xpath, True) for n, each in enumerate(rule.link)]
        for name, selectors in rule.select.items():
            paths += [(("select", name, n), each.xpath, bool(rule.each)) for n, each in enumerate(selectors)]
        for where, path, in_record in paths:
            if path and in_record and path.startswith("//"):
                yield ("rules", index, *where), f"{path} searches the whole page, not the record. Write .{path}"
            elif path and not in_record and re.match(r"(?!head\b|body\b)[\w-]+(?:$|[/\[])", path):
                yield ("rules", index, *where), f"{path} looks only at the top of the page. Write //{path}"
        if rule.each and re.search(r"/(?:@[\w-]+|text\(\))$", rule.each):
            yield ("rules", index, "each"), "'each' must find elements. Remove its last step."
