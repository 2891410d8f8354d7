"""The tables, in a package of their own so that a browser fetches them only when needed."""
