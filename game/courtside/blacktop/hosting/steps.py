"""The steps of a match's log. A step is the JSON that is saved, so doing one and loading one are the same.

The functions here write steps, and `apply` checks one and carries it out.
"""

from collections.abc import Mapping, Sequence

from courtside.base.fields import Json
from courtside.blacktop import formats
from courtside.blacktop.formats import write_order
from courtside.blacktop.hosting.applying import Done as Done
from courtside.blacktop.hosting.applying import apply as apply
from courtside.blacktop.hosting.applying import order_words as order_words
from courtside.blacktop.hosting.discord import without_secrets
from courtside.blacktop.hosting.match import Match
from courtside.blacktop.reading import (
    PARTS,
    Choice,
    ClockChanges,
    Part,
    Value,
    write_timing,
)
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.house_rules import HouseRules, write_house_rules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import SEATS
from courtside.blacktop.scoresheet import Adjustment


def create(match: Match) -> Json:
    """The first step of every log. Inboxes are left behind."""
    sheet = {"sheet": formats.write_replay(match.sheet), "started": match.started}
    return {"step": "create", **sheet, **_people(match), "length": match.round_length}


def _people(match: Match) -> Json:
    bots = {"bots": sorted(match.bots), "seed": match.seed}
    return {"usernames": match.usernames, "hosts": match.hosts, **bots}


def set_up(match: Match) -> Json:
    """Take the names, usernames, bots and starting garnets of `match`."""
    sheet = match.sheet
    return {
        "step": "set-up",
        "title": sheet.title,
        "teams": sheet.roster.team_names,
        "names": sheet.roster.names,
        **_people(match),
        "garnets": [player.garnets for player in sheet.start.players],
    }


def paste(
    number: int,
    text: str,
    utc_offset: int,
    onto: int | None = None,
    label: str = "",
    sent: int | None = None,
    clock_changes: ClockChanges = (),
) -> Json:
    source = {"utc_offset": utc_offset, "onto": onto, "label": label, **write_timing(sent, clock_changes)}
    return {"step": "paste", "round": number, **source, "text": without_secrets(text)}


def slip(number: int, seat: int, text: str, sent: int) -> Json:
    """What a player's order slip said at the time `sent`. It counts for their seat alone."""
    return paste(number, text, 0, seat, "Slip", sent)


def by_hand(number: int, parts: Sequence[tuple[int, Part, Value]]) -> Json:
    """Each of `parts` is a seat, a part of its order, and a value."""
    return {"step": "by-hand", "round": number, "parts": parts}


def whole_orders(
    number: int, orders: Sequence[Order], given: Sequence[Order] = (Order(),) * len(SEATS)
) -> Json:
    """Set by hand each part of `orders` that is not as `given`."""
    parts = [(seat, part, getattr(orders[seat], part)) for seat in SEATS for part in PARTS]
    return by_hand(
        number, [(seat, part, value) for seat, part, value in parts if value != getattr(given[seat], part)]
    )


def remove(number: int, entry: int) -> Json:
    return {"step": "remove", "round": number, "entry": entry}


def choose(number: int, choice: Choice) -> Json:
    return {"step": "choose", "round": number, "label": choice.label, "decisions": dict(choice.decisions)}


def schedule(number: int, opened: int | None, deadline: int | None, length: int | None = None) -> Json:
    """The open round's times. A `length` in seconds sets the deadline of each later round; 0 sets none."""
    return {"step": "schedule", "round": number, "opened": opened, "deadline": deadline, "length": length}


def resolve(number: int, orders: Sequence[Order]) -> Json:
    """The orders are kept as they were read, so that a later reader can never change a result."""
    return {"step": "resolve", "round": number, "orders": [write_order(order) for order in orders]}


def correct(number: int, orders: Mapping[int, Order], note: str) -> Json:
    changed = [[seat, write_order(order)] for seat, order in sorted(orders.items())]
    return {"step": "correct", "round": number, "orders": changed, "note": note}


def adjust(adjustment: Adjustment) -> Json:
    return {"step": "adjust", **formats.write_adjustment(adjustment)}


def change_rules(rules: HouseRules, note: str = "") -> Json:
    return {"step": "change-rules", "house_rules": write_house_rules(rules), "note": note}


def decide(ending: Ending) -> Json:
    return {"step": "decide", **formats.write_ending(ending)}
