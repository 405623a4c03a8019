"""Pages that each show one record.

`layouts` groups the pages that one template made. `fields` gathers what differs between those: at one label
(`labelled`), at one place (`placed`), and as their title and body (`article`).
"""
