"""From bytes to a tree, and back.

After `decoding`, `tidy` parses with turbohtml and hands the tree to lxml, and `reference` does the same with html5lib.
`building` is the slow way to an lxml tree, for what XML cannot hold as it is. `xhtml` writes a tree out.
"""
