"""The tables that `analyze` fills."""
