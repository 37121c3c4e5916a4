"""A player's seat, at `seat/<packed>`. All that it knows of the match comes from its link.

screen    where the player stands, the score and their earlier rounds
order     giving the order, by copying its line
team      the link that only shows, and the teammates' links that are pooled
scouting  the scout, which is imported when it is asked for
saves     what is kept in the player's browser
"""
