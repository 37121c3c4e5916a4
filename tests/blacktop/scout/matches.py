"""Real matches, and the notebooks that their players would keep."""

from courtside.blacktop.formats import Script, run
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Team, opening
from courtside.blacktop.scout.notebook import Entry, Member, Notebook, Sheet
from courtside.blacktop.simulate import NEW_MATCH


def match(starts, *rounds, garnets=3):
    """From words: `"Paint Deep-Mid ..."` for the starts, and `"shoot jump+1 ..."` for each round."""
    orders = [
        tuple(
            Order(Action(word.partition("+")[0]), buy=int(word.partition("+")[2] or 0))
            for word in line.split()
        )
        for line in rounds
    ]
    start = opening([Location(word) for word in starts.split()], [garnets] * 8)
    return Script(NEW_MATCH.roster, HouseRules(), start, tuple(orders))


def kept(script, sharing=(0, 1, 2, 3)):
    """Team A's notebook, with the orders as they were given, less any move that was refused."""
    players = script.start.players
    members = tuple(
        Member(name, players[seat].location, players[seat].garnets, seat in sharing)
        for seat, name in enumerate(script.roster.names[:4])
    )
    sheets = []
    for given, played in zip(script.rounds, run(script).rounds, strict=True):
        after, entries = played.after, [None] * 4
        for seat in sharing:
            order, player = given[seat], after.players[seat]
            move = order.move if order.move is player.location else None
            entries[seat] = Entry(Order(order.action, move, order.buy), player.points, player.balls)
        sheets.append(Sheet(after.rack, after.score(Team.A), after.score(Team.B), tuple(entries)))
    garnets = max(player.garnets for seat, player in enumerate(players) if seat not in sharing)
    return Notebook("", members, script.rules.clockwise, garnets, sheets=tuple(sheets))
