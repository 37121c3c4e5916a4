"""The exchange between a referee and those who follow it, with no game and no browser in it.

`relays` keeps the connections, and `exchange` says what passes over them. docs/developers/live.md has the design.
"""
