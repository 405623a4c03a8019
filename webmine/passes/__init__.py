"""The life of a pass over a site: fetch, finish, publish. Each step can be killed and resumed."""
