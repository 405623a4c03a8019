"""How things change: `series` over `periods` with their `forecast`, and `shifts` in the shares of terms and values."""
