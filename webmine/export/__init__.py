"""What leaves the database as files.

`jobs` decides what `export` writes and where: `xml` (valid against webmine.xsd), or `tables` and their `workbook`.
`mirror` writes the archive as folders, and `xquery` answers questions about the XML.
"""
