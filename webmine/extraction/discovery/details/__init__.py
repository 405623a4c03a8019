"""Pages that each show one record.

`layouts` groups the pages that one template made. `fields` finds what differs between those at one place, and
`labelled` what differs at one label.
"""
