"""Writing template files. Only what changed is rewritten, so a user's comments and spelling stay."""

import os
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from io import StringIO
from pathlib import Path
from shutil import copymode

from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from webmine import yamlfile
from webmine.errors import InputError
from webmine.extraction.files import FORMAT, TemplateFile, load_template, parse_template
from webmine.extraction.rule import Rule
from webmine.extraction.selector import Selector, Selectors
from webmine.extraction.template import Sample, Template


def save_template(template: Template, path: Path) -> None:
    """Write the file in one step. If it exists, the parts that the template does not change stay as they are."""
    text = to_yaml(template, load_template(path).source if path.exists() else None)
    parse_template(text, path)  # A file with a mistake would stop every crawl of its site.
    _write(path.resolve(), text)


def _write(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_text(text, encoding="utf-8")
            if path.exists():
                copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). Check the folder and its rights.") from None


def to_yaml(template: Template, source: str | None = None) -> str:
    """The text of a template's file, as an edit of `source` or else of the file it was loaded from."""
    yaml = yamlfile.verbatim()
    yaml.preserve_quotes, yaml.width = True, 100_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    document: object = _file(template)
    if source := source or template.source:
        old = TemplateFile.model_validate(yamlfile.verbatim().load(source))
        document = _edit(yaml.load(source), _file(old), document)
    yaml.dump(document, stream := StringIO())
    return stream.getvalue()


def rules_text(template: Template) -> str:
    """For showing: without samples or comments."""
    return to_yaml(replace(template, samples=(), source=""))


def _edit(written: object, old: object, new: object) -> object:
    """Turn what the user wrote, which means `old`, into something that means `new`."""
    if old == new:
        return written
    if isinstance(written, CommentedMap) and isinstance(old, dict) and isinstance(new, dict):
        return _edit_mapping(written, old, new)
    if isinstance(old, list) and isinstance(new, list):
        return _edit_list(written if isinstance(written, list) else [written] * len(old), old, new)
    return new


def _edit_mapping(written: CommentedMap, old: dict[str, object], new: dict[str, object]) -> CommentedMap:
    for name in old.keys() - new.keys():
        written.pop(name, None)
    position = 0
    for name, value in new.items():
        if name in written:
            written[name] = _edit(written[name], old.get(name), value)
            position = list(written).index(name) + 1
        elif name not in old or old[name] != value:
            written.insert(position, name, value)
            position += 1
    return written


def _edit_list(written: list[object], old: list[object], new: list[object]) -> list[object]:
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        paired = min(end - start, new_end - new_start)
        for offset in range(paired):
            written[start + offset] = _edit(written[start + offset], old[start + offset], new[new_start + offset])
        for index in reversed(range(start + paired, end)):
            del written[index]
        for item in reversed(new[new_start + paired : new_end]):
            written.insert(start + paired, item)
    return written


def _file(model: Template | TemplateFile) -> dict[str, object]:
    parts: dict[str, object] = {
        "format": FORMAT,
        "fields": dict(model.fields),
        "key": _inline(list(model.key)),
        "rules": [_rule(rule) for rule in model.rules],
        "samples": [_sample(sample) for sample in model.samples],
    }
    return {name: part for name, part in parts.items() if part}


def _rule(rule: Rule) -> dict[str, object]:
    options = {name: _shortest(value) for name, value in rule if value}
    link = {"link": _selectors(rule.link)} if rule.link else {}
    return options | link | {"select": {name: _selectors(selectors) for name, selectors in rule.select.items()}}


def _selectors(selectors: Selectors) -> object:
    return _shortest([_selector(selector) for selector in selectors])


def _selector(selector: Selector) -> object:
    options = {name: _text(value) for name, value in selector if value}
    return options["xpath"] if list(options) == ["xpath"] else _inline(options)


def _sample(sample: Sample) -> dict[str, object]:
    records = [{name: _text(value) for name, value in record.items()} for record in sample.records]
    return ({"page": sample.page} if sample.page else {}) | {"records": records}


def _shortest(value: object) -> object:
    if not isinstance(value, Sequence) or isinstance(value, str):
        return value
    return value[0] if len(value) == 1 else list(value)


def _text(value: object) -> object:
    return DoubleQuotedScalarString(value) if isinstance(value, str) and not value.isprintable() else value


def _inline(value: list[str] | dict[str, object]) -> object:
    node = CommentedSeq(value) if isinstance(value, list) else CommentedMap(value)
    node.fa.set_flow_style()
    return node
