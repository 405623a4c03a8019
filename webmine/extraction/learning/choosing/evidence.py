"""What unlabelled pages say about a text or a name: whether it is the layout's or the record's."""

from collections.abc import Iterable, Sequence

from webmine.extraction.learning.locating.scope import Scope
from webmine.extraction.markup import stem
from webmine.extraction.matching import fold


class Evidence:
    """Unlabelled pages or records of the samples' kind, which tell the fixed from the changing."""

    def __init__(self, scopes: Sequence[Scope], values: Iterable[str] = ()) -> None:
        self.scopes, self._values = scopes, {fold(value) for value in values}
        self._shares: dict[str, float] = {}

    def share(self, text: str) -> float:
        """The share of scopes that have this text. With none to ask, any short text may be fixed."""
        if text not in self._shares:
            found = sum(scope.has_text(fold(text)) for scope in self.scopes)
            self._shares[text] = found / len(self.scopes) if self.scopes else 0.5 * (len(text) <= 24)
        return self._shares[text]

    def is_fixed(self, text: str) -> bool:
        """Another field's value is never fixed, though a menu may show it on every page."""
        if text.endswith((":", "：")):
            return True
        folded = fold(text).strip("|/,-·")
        if any(value == folded or (folded and folded in value and len(value) < 12) for value in self._values):
            return False
        return self.share(text) >= (0.5 if self.scopes and self.scopes[0].listed else 0.25)

    def is_lasting(self, name: str) -> bool:
        """Whether a class or id is the layout's, rather than generated or one record's."""
        share = sum(name in scope.names for scope in self.scopes) / (len(self.scopes) or 1)
        return share >= 0.5 or (stem(name.lstrip("#")) == name.lstrip("#") and (share > 0 or len(self.scopes) < 3))
