"""Random rounds, and what the table "After the round" should say of them."""

from random import Random

from courtside.base import links
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.resolve import resolve
from courtside.blacktop.rules.state import RING, Player, Roster, State, neighbours
from courtside.blacktop.scoresheet import Scoresheet

ROSTER = Roster(("Marcus", "Marcy", "Alexander_the_Great", "Alexander_the_Grey", "<b>&", "Zoë", "שלום", "H"))


def random_script(seed):
    """Crowded, with missing and illegal orders, and from one to three rounds long."""
    rng = Random(seed)
    spots = rng.sample(RING, rng.randint(1, 4))
    players = (
        Player(rng.choice(spots), rng.randint(0, 4), rng.randint(0, 20), rng.randint(0, 9)) for _ in range(8)
    )
    start = state = State(tuple(players), rng.randint(0, 9), rng.randint(0, 5))
    rules, rounds = HouseRules().switched("clockwise", rng.choice(["right-first", "left-first"])), []
    for _ in range(rng.randint(1, 3)):
        moves = ([*neighbours(player.location) * 3, None, rng.choice(RING)] for player in state.players)
        actions = [*Action, Action.SHOOT, None]
        rounds.append(
            tuple(Order(rng.choice(actions), rng.choice(m), rng.choice([0, 0, 1, 3])) for m in moves)
        )
        state = resolve(state, rounds[-1], rules).after
    return Scoresheet("", ROSTER, rules, start, tuple(rounds))


def round_route(sheet):
    return f"round/{links.pack(sheet.to_json())}"


def rows(tab):
    cells = [e.text for e in tab.elements if e.tag in ("th", "td")]
    first = cells.index("Garnets") + 1
    return [cells[at : at + 5] for at in range(first, first + 40, 5)]


def expected_rows(script):
    pairs = zip(script.roster.names, script.state.players, strict=True)
    return [[name, p.location, str(p.balls), str(p.points), str(p.garnets)] for name, p in pairs]
