"""Labels from a site's own categories: the headings under which its index pages list a page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

_FEWEST_PAGES = 5
_MOST_LABELS = 40
_COVERED = 0.7
# These say when or how much a page was read, or are an index's letters and numbers: not what it is about.
_NO_SUBJECT = re.compile(
    r"^(?:latest|recent|popular|related|featured|trending|most \w+|top stories|more|see also|(?:table of )?contents)\b"
    r"|^(?:最新|最近|热门|热点|推荐|相关|更多|目录)|排行|^\W*[a-z]?\W*$|^[\d\W]*$",
    re.IGNORECASE,
)


def labels_from(categories: Sequence[Sequence[str]]) -> dict[int, str]:
    """The label of each page that is in just one category, once those that only repeat others are set aside."""
    members = defaultdict(list)
    for row, names in enumerate(categories):
        for name in names:
            members[name].append(row)
    names = [name for name, rows in members.items() if len(rows) >= _FEWEST_PAGES and not _NO_SUBJECT.search(name)]
    listings = Counter(row for name in names for row in members[name])
    kept = []
    for name in sorted(names, key=lambda name: (-len(members[name]), name)):
        # "News" above "Sport" and "Business", or "Editor's picks" across them
        if sum(listings[row] > 1 for row in members[name]) >= _COVERED * len(members[name]):
            listings.subtract(members[name])
        else:
            kept.append(name)
    return {row: name for name in kept[:_MOST_LABELS] for row in members[name] if listings[row] == 1}
