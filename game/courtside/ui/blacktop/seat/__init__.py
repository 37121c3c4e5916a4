"""A player's seat: live, or at `seat/<packed>` with all that it knows in its link.

screen    the player's turn, with the deadline and the match around it
live      a seat that a referee keeps up to date, with Lock in and its receipt
following opening a live link: a seat's, or the scoreboard's
order     giving the order, by copying its line
team      the link that only shows, and the teammates' links that are pooled
saves     what is kept in the player's browser
"""
