"""The round board: one round of Chaos Blacktop to play with, whose outcome follows every change."""
