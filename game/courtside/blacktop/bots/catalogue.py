"""The built-in bots, by name."""

from collections.abc import Callable
from typing import NamedTuple

from courtside.base import fields
from courtside.blacktop.bots.huddle import Bot
from courtside.blacktop.bots.plain import Lockdown, Partners, Random, Rebounders, Snipers
from courtside.blacktop.bots.scripted import Scripted
from courtside.blacktop.bots.strong import Strong
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.state import Clockwise

Strategy = str | Playbook
"""Who decides for a team: a key of BOTS, or a playbook."""


class About(NamedTuple):
    title: str
    description: str


_CATALOGUE: dict[str, tuple[Callable[[], Bot], About]] = {
    "random": (Random, About("Random", "Any start, any legal action, any move. Never buys.")),
    "snipers": (Snipers, About("Snipers", "Hold out for threes, and run to the Paint to reload.")),
    "lockdown": (Lockdown, About("Lockdown", "Spread out near the basket, swipe, and shoot late.")),
    "rebounders": (Rebounders, About("Rebounders", "Jump for the rack, step out, shoot, and go back.")),
    "partners": (Partners, About("Partners", "Travel in pairs, and assist each other's shots.")),
    "strong": (Strong, About("Strong", "Reads the rack and the scores, plays as a team, and mixes it up.")),
}
BOTS = {name: about for name, (_, about) in _CATALOGUE.items()}


def bot_for(strategy: Strategy, clockwise: Clockwise) -> Bot:
    if isinstance(strategy, Playbook):
        return Scripted(strategy, clockwise)
    make, _ = _CATALOGUE[fields.one_of(strategy, "bot", BOTS)]
    return make()
