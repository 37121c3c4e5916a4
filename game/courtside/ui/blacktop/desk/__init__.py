"""The host's desk. `hosted` is a saved match, `frame` is what its screens share, and `ui.routes` lists them."""
