"""The scout: what a team's own results give away about its opponents.

`notebook` is what the players were told, typed in or taken from their `views`. `tracking` turns it into a
`belief`, and `report` puts that in words.
"""
