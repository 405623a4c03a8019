"""A set that forgets."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Member = TypeVar("Member", bound=Hashable)


class Recent(Generic[Member]):
    """Holds the last `size` members at least, and about twice that at most, so memory stays flat on any site."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._young: set[Member] = set()
        self._old: set[Member] = set()

    def __contains__(self, member: Member) -> bool:
        return member in self._young or member in self._old

    def update(self, members: Iterable[Member]) -> None:
        self._young.update(members)
        if len(self._young) >= self._size:
            self._young, self._old = set(), self._young

    def missing(self, members: Iterable[Member]) -> list[Member]:
        young, old = self._young, self._old
        return [member for member in members if member not in young and member not in old]
