"""A practice match against bots, what its player may see of it, and its JSON. The player is on team A."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.blacktop.bots import BOTS, Intent, Strategy, team_histories, team_orders, team_starts
from courtside.blacktop.formats import Script, read_order, read_script, write_order, write_script
from courtside.blacktop.playbook import Playbook, read_playbook, write_playbook
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import (
    DEFAULT_START,
    ROUNDS,
    TEAM_SIZE,
    Location,
    Roster,
    State,
    Team,
    opening,
)
from courtside.blacktop.scout.old_advice import explained
from courtside.blacktop.scout.notebook import TEAM_NAMES, Moment, Notebook
from courtside.blacktop.scout.views import notebook_from

FORMAT, VERSION = "courtside-practice", 1
ROSTER = Roster(("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"), TEAM_NAMES)
_NO_ORDERS = (Order(),) * TEAM_SIZE
_histories = lru_cache(maxsize=4)(team_histories)  # Teammates plan again at every click.


@dataclass(frozen=True, slots=True)
class Practice:
    """The whole truth, which a screen may show only once it is `over`; until then it shows `told`.

    The player takes `seat`, or with None coaches all four. Teammates who `confer` tell the player what
    they know and plan. `draft` has the orders being given; until `tipped_off`, their moves are the starts.
    """

    opponents: Strategy = "strong"
    teammates: Strategy = "strong"
    seat: int | None = 0
    confer: bool = True
    seed: int = 0
    script: Script = Script(ROSTER, HouseRules(), State())  # noqa: RUF009 (it is frozen)
    draft: tuple[Order, ...] = _NO_ORDERS

    @property
    def mine(self) -> range:
        return Team.A.seats if self.seat is None else range(self.seat, self.seat + 1)

    @property
    def sharing(self) -> range:
        return Team.A.seats if self.confer else self.mine

    @property
    def over(self) -> bool:
        return len(self.script.rounds) == ROUNDS


def with_orders(practice: Practice, orders: Mapping[int, Order]) -> Practice:
    draft = (
        orders.get(seat, order) if seat in practice.mine else order
        for seat, order in enumerate(practice.draft)
    )
    return replace(practice, draft=tuple(draft))


def _starts(practice: Practice) -> dict[int, Location]:
    picks = {seat: practice.draft[seat].move or DEFAULT_START for seat in practice.mine}
    return team_starts(practice.teammates, Team.A, practice.seed, picks)


def starts(practice: Practice) -> dict[int, Location]:
    """Where the player's seats will start, and the teammates who say so."""
    return {seat: start for seat, start in _starts(practice).items() if seat in practice.sharing}


@lru_cache(maxsize=1)  # Locking in uses the plans that are on show.
def _teammates(practice: Practice) -> dict[int, Intent]:
    """They plan round the player's draft, if they confer."""
    if practice.seat is None:
        return {}
    heard = {practice.seat: practice.draft[practice.seat]} if practice.confer else {}
    histories, rules = _histories(practice.script, Team.A), practice.script.rules
    intents = team_orders(practice.teammates, histories, rules, practice.seed, heard)
    if not isinstance(practice.teammates, Playbook):  # A bot's own odds would contradict the scout's.
        now, orders = tuple(views[-1] for views in histories), [intent.order for intent in intents.values()]
        intents = explained(now, orders, rules.clockwise)
    return {seat: intent for seat, intent in intents.items() if seat != practice.seat}


def plans(practice: Practice) -> dict[int, Intent]:
    """What the bot teammates say that they will do, given the draft. They keep their word."""
    return _teammates(practice) if practice.confer else {}


def tipped_off(practice: Practice) -> Practice:
    """After the pre-game round."""
    picks = _starts(practice) | team_starts(practice.opponents, Team.B, practice.seed)
    script = replace(practice.script, start=opening(list(picks.values())))
    return replace(practice, script=script, draft=_NO_ORDERS)


def locked_in(practice: Practice) -> Practice:
    """After the next round, played with the draft as it stands."""
    theirs = _histories(practice.script, Team.B)
    bots = _teammates(practice) | team_orders(
        practice.opponents, theirs, practice.script.rules, practice.seed
    )
    orders = dict(enumerate(practice.draft)) | {seat: plan.order for seat, plan in bots.items()}
    script = replace(practice.script, rounds=(*practice.script.rounds, tuple(orders.values())))
    return replace(practice, script=script, draft=_NO_ORDERS)


def told(practice: Practice) -> list[Moment]:
    """All that the player has learned, after the pre-game round and each round since."""
    histories = _histories(practice.script, Team.A)
    return list(zip(*(histories[seat] for seat in practice.sharing), strict=True))


def notebook_of(practice: Practice) -> Notebook:
    """The scout's notebook, filled in from `told`. A player who scouts alone is its first member."""
    script, histories = practice.script, _histories(practice.script, Team.A)
    shared = [histories[seat] for seat in practice.sharing]
    return replace(notebook_from(script.roster, script.rules.clockwise, shared), seed=practice.seed)


def write_practice(practice: Practice) -> Json:
    """A script with more keys, so `blacktop run` reads it too."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "opponents": _write_bot(practice.opponents),
        "teammates": _write_bot(practice.teammates),
        "seat": practice.seat,
        "confer": practice.confer,
        "seed": practice.seed,
        "draft": [write_order(order) for order in practice.draft],
    } | write_script(practice.script)


def _write_bot(bot: Strategy) -> str | Json:
    return write_playbook(bot) if isinstance(bot, Playbook) else bot


def _read_bot(saved: Json, key: str) -> Strategy:
    with at(key):
        bot = saved.get(key)
        return read_playbook(bot) if isinstance(bot, dict) else fields.one_of(bot, "bot", BOTS)


def read_practice(value: object) -> Practice:
    saved = fields.record(value, "a practice match")
    fields.format_version(saved, FORMAT, VERSION)
    script = read_script(saved)
    if script.start != opening([player.location for player in script.start.players]):
        raise InputError("a practice match must begin from the pre-game round")
    return Practice(
        _read_bot(saved, "opponents"),
        _read_bot(saved, "teammates"),
        fields.count(saved["seat"], "seat", most=TEAM_SIZE - 1) if "seat" in saved else None,
        fields.flag(saved.get("confer"), "confer"),
        fields.count(saved.get("seed"), "seed"),
        script,
        tuple(map(read_order, fields.sequence(saved.get("draft"), "draft", TEAM_SIZE))),
    )
