"""What a whole site offers.

`proposing` makes a `proposal` for each kind of `lists` and of `details`, has `joining` unite a list with the pages that
it links to, and keeps those that have some `worth`.
"""
