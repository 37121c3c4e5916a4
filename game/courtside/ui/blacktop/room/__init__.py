"""Blacktop in a room.

screen  the lobby's choices, a live seat, the vote and the television, each drawn from its reader's view alone
umpire  on the owner's page: resolving each round, the clock, and the owner's own controls
"""
