"""From a tree to text blocks.

`pruning` takes out what no reader sees, and `walk` cuts the rest into an `outline`. `marks` says what a box's tag and
class suggest, and `cues` what a block's opening words do.
"""
