"""A pass over the live site. The `visitor` fetches a URL, and `intake` archives, mines and follows its answer."""
