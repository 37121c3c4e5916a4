"""A sample match: seven rounds played, and the last one's orders just pasted, with one line to settle."""

from random import Random

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import ROUNDS, Location, Roster, opening
from courtside.blacktop.scoresheet import Scoresheet

SAMPLE_ROSTER = Roster(("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"), ("Comets", "Wolves"))

_PLACES = {"".join(word[0] for word in location.split("-")): location for location in Location}
_STARTS = "MR P DL MR P MR DL P"
# An action and a move for each seat; a plus buys a ball.
_ROUNDS = (
    "shoot P, jump ML, shoot ML, assist DR, jump MR, jump P, swipe DM+, jump ML+",
    "jump MR+, jump DL+, jump P+, shoot MR+, shoot DR, jump MR, shoot DR, jump P",
    "shoot DR, shoot DM, jump MR, assist P, shoot MR, swipe DR, jump DM, jump MR",
    "shoot MR, jump DL, jump P, jump MR, swipe P, shoot DM, jump DL, shoot DR",
    "shoot P, shoot DM, jump ML, shoot DR, jump MR+, shoot DL+, shoot DM, jump DM",
    "jump ML, swipe DR, shoot DL, shoot DM, jump DR, shoot ML, assist DR, shoot DR",
    "shoot DL, jump MR, shoot DM, shoot DR, shoot DM, swipe DL, assist DM, shoot DM",
)
_PASTE = """\
Ana: Shoot, then go to Deep-Mid
Bo: jump -> DR
Cy: shooting, move to deep left
Di: **shoot** and go to mid right
Eli: swipe, deep left
Fay: jump, mid
Gus: assist / DL
Hal: swipe, Deep-Right
Eli: actually I'll shoot
"""


def _order(text: str) -> Order:
    action, move = text.split()
    return Order(Action(action), _PLACES[move.rstrip("+")], move.count("+"))


def sample_match(now: float) -> Record:
    start = opening([_PLACES[place] for place in _STARTS.split()])
    rounds = tuple(tuple(map(_order, line.split(","))) for line in _ROUNDS)
    sheet = Scoresheet("Sample game", SAMPLE_ROSTER, HouseRules(), start, rounds)
    record = Record.new(HostedMatch(sheet, started=True).identified(Random(now)), now, sandbox=True)
    return record.do(steps.Paste(ROUNDS, _PASTE, 0), now)
