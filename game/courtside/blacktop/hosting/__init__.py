"""A refereed match, from the host's side. Everything here is pure.

scoresheet  what was played: orders, adjustments, rule changes and the ending
match       a scoresheet, with what the host has put in for each round
steps       each thing that the host can do to a match
applying    how each step is checked and carried out
record      the saved log of steps, with undo and redo
views       what its links carry: the scoreboard, and each player's seat
reports     the messages for Discord
resending   whether a message that went out is still true
changes     what a correction changes, and what another house rule would
replay      a scoresheet as JSON, for a link or a file
export      a scoresheet as CSV
"""
