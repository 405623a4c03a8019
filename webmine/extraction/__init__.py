"""Rule templates: their files, applying them, and learning them from examples.

    template, rule, selector   a template and its parts (`model` is their base), and applying it to a page
    files, saving              reading and writing its YAML, with `names` and `xpath_checks` to refuse mistakes
    values/                    from a field's text to its typed columns
    learning/                  templates from examples
    discovery/                 records with no examples

These stand on small tools for trees and texts: `xpaths`, `shown` (text as a reader sees it), `labels` and `columns`
(the value beside a label or under a header), `reshaping`, `shapes` (of URLs), `markup`, `ancestry`, `matching`
and `sampling`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from webmine.extraction.discovery import discover
    from webmine.extraction.files import load_template, load_templates
    from webmine.extraction.learning import learn
    from webmine.extraction.saving import save_template, to_yaml
    from webmine.extraction.template import Observation, Sample, Template

__all__ = [
    "Observation",
    "Sample",
    "Template",
    "discover",
    "learn",
    "load_template",
    "load_templates",
    "save_template",
    "to_yaml",
]

_HOMES = {
    "Observation": "template",
    "Sample": "template",
    "Template": "template",
    "discover": "discovery",
    "learn": "learning",
    "load_template": "files",
    "load_templates": "files",
    "save_template": "saving",
    "to_yaml": "saving",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a crawl which only applies templates never imports the learner.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
