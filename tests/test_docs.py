"""The manual's reference is whole, and its links lead somewhere."""

import re
import tomllib
from argparse import ArgumentParser
from importlib import import_module

import pytest
from scrapy.commands import ScrapyCommand
from scrapy.settings import Settings

from tests.support.project import ROOT
from webmine.sites.options import Options

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("rules/*.md")])
COMMANDS = sorted(path.stem for path in ROOT.glob("webmine/commands/[a-z]*.py"))


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def section(title):
    return text_of("reference.md").partition(f"## {title}\n")[2].partition("\n## ")[0]


def first_column(title):
    return {
        name
        for line in re.findall(r"^\| (`.*?) \|", section(title), re.MULTILINE)
        for name in re.findall(r"`(\w+)", line)
    }


def long_options(command, add_options):
    command.settings = Settings()
    add_options(command, parser := ArgumentParser(conflict_handler="resolve"))
    return {option for option in parser._option_string_actions if option.startswith("--")}


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"crawl"}))
def test_the_reference_has_each_commands_options(name):
    command = import_module(f"webmine.commands.{name}").Command()
    own = long_options(command, type(command).add_options) - long_options(command, ScrapyCommand.add_options)
    [row] = re.findall(rf"^\| `{name}\b.*", section("Commands"), re.MULTILINE)
    assert set(re.findall(r"`(--[\w-]+)", row)) == own - {"--json"}


def test_the_reference_has_each_command_option_setting_and_extra():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("webmine/**/*.py"))
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert first_column("Commands") == set(COMMANDS)
    assert first_column("Crawl options") == set(Options.model_fields)
    assert first_column("Settings") == set(re.findall(r"WEBMINE_[A-Z_]+", source))
    assert first_column("Extras") == extras.keys() - {"dev"}
    assert set(re.findall(r"\w+", extras["all"][0])) == extras.keys() - {"dev", "all"} | {"webmine"}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], (
                f"{page.name}: {anchor}"
            )
