"""What users read: their own SQL (`queries`), whole tables (`sheets`), and the workbench's views of them.

`selection` filters and sorts a template's records, and `browsing` finds pages and single records.
"""
