"""The door Play: a match against bots, and the scout's notebook."""
