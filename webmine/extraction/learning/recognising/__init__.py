"""Step 5: teach a rule which pages are its own.

`landmarks` describes the structure around a sample's values, and `signs` chooses the few that tell the rule's pages
from the site's others. `urls` gives their URL shapes. JSON and known tables go by their keys instead (`keyed`).
"""
