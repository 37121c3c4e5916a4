"""A refereed match, from the host's side. Everything here is pure.

scoresheet  what was played: orders, adjustments, rule changes and the ending
match       a scoresheet, with what the host has put in for each round
bot_seats   the orders of the seats that bots play
steps       each thing that the host can do to a match
applying    how each step is checked and carried out
record      the saved log of steps, with undo and redo
reports     the messages for Discord
changes     what a correction changes, and what another house rule would
replay      a scoresheet as JSON, for a link or a file
export      a scoresheet as CSV
"""
