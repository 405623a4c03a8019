"""Step 3: choose the candidates whose results on unlabelled pages look most like the samples.

`fields` makes the choice for one field. `trials` runs candidates and remembers the results. `likeness` scores a result
by its `surroundings` and its form (`forms`), with `evidence` of which texts and names are the layout's own. Where only
position tells values apart, `positions` makes a missing one give null, by lining up rows in `slots`.
"""
