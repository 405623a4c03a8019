"""Learning templates from the values that a user gives."""
