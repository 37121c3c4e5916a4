"""The host's desk. `hosted` has a saved match, `frame` has what its screens share, and `ui.site.routes` lists them."""
