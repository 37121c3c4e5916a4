"""The scout: what a team's own results give away about its opponents.

`notebook` is what the players were told, `tracking` what follows from it, and `report` says so in words.
`views` fills a notebook in from the referee's own views.
"""
