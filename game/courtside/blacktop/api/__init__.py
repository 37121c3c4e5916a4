"""What `courtside.blacktop` offers: a thin layer over the desk's model, which speaks of players by name."""

from courtside.base.errors import IllegalError, InputError
from courtside.blacktop.api.match import Match
from courtside.blacktop.api.results import Awards, Message, Odds, Question, Round
from courtside.blacktop.bots import BOTS
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player

__all__ = [
    "BOTS",
    "Action",
    "Awards",
    "IllegalError",
    "InputError",
    "Location",
    "Match",
    "Message",
    "Odds",
    "Order",
    "Player",
    "Question",
    "Round",
]
