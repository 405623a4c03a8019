"""Where a <title> joins the headline to the names of the channel and the site."""

import re

WIDE = "\u3000-\u9fff\uff00-\uffef"
_BAR = r" ?[|｜丨│]+ ?"
_UNDERSCORE = rf" _+ ?|(?<=[{WIDE}])_+ ?|_+(?=[{WIDE} ])"  # but not the one in pg_dump
_DASH = rf" (?:[-–—·•»«›>/~]+|::) |(?<=[{WIDE}]) ?(?:[-－–]+|>>) ?| ?[-－]+ ?(?=[{WIDE}])"
SEPARATOR = re.compile(f"({_BAR}|{_UNDERSCORE}|{_DASH})")
# Too common inside headlines to cut at, unless the whole site does so.
_JOINT = re.compile(rf"{SEPARATOR.pattern}|: |：|——|_|(?<=[{WIDE}]) | (?=[{WIDE}])")


def affixes(title: str) -> list[str]:
    """Each start and end of the title that could be the site's, with its separator."""
    joints = list(_JOINT.finditer(title))
    return [title[: joint.end()] for joint in joints[:3]] + [title[joint.start() :] for joint in joints[-4:]]


def without(title: str, common: set[str]) -> str:
    """The title without its longest common end and start."""
    found = sorted((affix for affix in affixes(title) if affix in common), key=len, reverse=True)
    title = next((title.removesuffix(affix) for affix in found if title.endswith(affix)), title)
    return next((title.removeprefix(affix) for affix in found if title.startswith(affix)), title)
