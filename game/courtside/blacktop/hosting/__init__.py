"""A refereed match, from the host's side. Everything here is pure.

match    a scoresheet, with the people in its seats and what has come in for each round
steps    each thing that the host can do to a match
record   the saved log of steps, with undo and redo
ledger   what live seats have sent, which no undo takes back
table    what each live follower may know, with its receipt
posts    the messages of each round, their links, and whether one that went out is still true
stories  the rules post and the recap
discord  webhooks, and a match's channels
changes  what a correction changes, and what another house rule would
export   a scoresheet as CSV
"""
