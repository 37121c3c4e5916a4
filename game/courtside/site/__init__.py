"""Fetching the runtime, building the static site and serving it."""
