"""Real matches, and the notebooks that their players would keep."""

from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import RING, ROUNDS, Clockwise, Location, Team, opening
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.scout.notebook import Entry, Member, Notebook, Results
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
    return Scoresheet("", NEW_MATCH.roster, HouseRules(), start, tuple(orders))


def any_match(chance):
    """Missing and illegal orders, purchases and cuts, crowds, rich and poor players, either clockwise."""
    places = chance.choice([RING, RING, RING[:1], RING[:3:2], RING[:2]])
    purses = chance.choice([[0], [3], [0, 2, 3, 7], [12]])
    start = opening([chance.choice(places) for _ in range(8)], [chance.choice(purses) for _ in range(8)])
    actions = [*Action, None, Action.JUMP, Action.SHOOT]
    rounds = tuple(
        tuple(
            Order(chance.choice(actions), chance.choice([None, *RING]), chance.choice([0] * 8 + [1, 1, 3]))
            for _ in range(8)
        )
        for _ in range(ROUNDS)
    )
    return Scoresheet("", NEW_MATCH.roster, HouseRules(chance.choice(list(Clockwise))), start, rounds)


def kept(sheet, sharing=(0, 1, 2, 3)):
    """Team A's notebook, with the orders as they were given, less any move that was refused."""
    players = sheet.start.players
    members = tuple(
        Member(name, players[seat].location, players[seat].garnets, seat in sharing)
        for seat, name in enumerate(sheet.roster.names[:4])
    )
    rounds = []
    for given, played in zip(sheet.orders, sheet.rounds.values(), strict=True):
        after, entries = played.after, [None] * 4
        for seat in sharing:
            order, player = given[seat], after.players[seat]
            move = order.move if order.move is player.location else None
            entries[seat] = Entry(Order(order.action, move, order.buy), player.points, player.balls)
        rounds.append(Results(after.rack, after.score(Team.A), after.score(Team.B), tuple(entries)))
    garnets = max(player.garnets for seat, player in enumerate(players) if seat not in sharing)
    return Notebook("", members, sheet.rules, garnets, tuple(rounds))
