"""A player's seat, at `seat/<packed>`. All that it knows of the match comes from its link.

screen    the player's turn, with the deadline and the match around it
order     giving the order, by copying its line
team      the link that only shows, and the teammates' links that are pooled
saves     what is kept in the player's browser
"""
