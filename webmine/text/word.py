"""What the language modules know about a word."""

from typing import Literal, NamedTuple

# A "stop" word is no term at all. A "link" (a plain verb, adverb or number) is a term but never part of a keyword.
Role = Literal["stop", "link", "own", "noun", "name", "action", "verb", "modifier", "vague", "letter"]


class Word(NamedTuple):
    role: Role
    rarity: float = 0.0
    """From 0 for a word that says nothing about a text to 1 for a rare one."""
