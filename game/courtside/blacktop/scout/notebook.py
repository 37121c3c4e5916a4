"""What a player, and the teammates who share, were told round by round (B13), and its JSON.

A notebook's own team is always team A, and its first member is the one who keeps it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError, at
from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.blacktop.court import Clockwise, Location, neighbours, shot_value
from courtside.blacktop.knowledge import PlayerView, PublicView
from courtside.blacktop.orders import BALL_PRICE, Action, Order, settle
from courtside.blacktop.script import read_order, write_order
from courtside.blacktop.state import (
    DEFAULT_GARNETS,
    DEFAULT_START,
    OPENING_RACK,
    ROUNDS,
    TEAM_SIZE,
    Player,
    Roster,
)

FORMAT, VERSION = "courtside-notebook", 1
MOST_GARNETS, MOST_COUNT = 99, 999
TEAM_NAMES = ("Your team", "Opponents")

Moment = tuple[PlayerView, ...]
"""The views of the teammates who share, after the same round."""


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    start: Location = DEFAULT_START
    garnets: int = DEFAULT_GARNETS
    shares: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """A member's order in one round, and their totals after it."""

    order: Order
    points: int
    balls: int


@dataclass(frozen=True, slots=True)
class Sheet:
    """One round's results, with an entry or None for each member."""

    rack: int
    ours: int
    theirs: int
    entries: tuple[Entry | None, ...]


@dataclass(frozen=True, slots=True)
class Notebook:
    """`garnets` is the most that any other player brought. The scout does not read the `draft`."""

    name: str = ""
    members: tuple[Member, ...] = (Member("P1", shares=True), Member("P2"), Member("P3"), Member("P4"))
    clockwise: Clockwise = Clockwise.RIGHT_FIRST
    garnets: int = DEFAULT_GARNETS
    seed: int = 0
    sheets: tuple[Sheet, ...] = ()
    draft: Sheet | None = None

    def roster(self) -> Roster:
        """Raises InputError if a name is empty or taken."""
        opponents = (f"Opponent {number}" for number in range(1, TEAM_SIZE + 1))
        return Roster((*(member.name for member in self.members), *opponents), TEAM_NAMES)


def opening_moment(notebook: Notebook) -> Moment:
    return tuple(
        PlayerView(seat, PublicView(0, OPENING_RACK, (0, 0)), Player(member.start, garnets=member.garnets))
        for seat, member in enumerate(notebook.members)
        if member.shares
    )


def moment_after(notebook: Notebook, before: Moment, sheet: Sheet) -> Moment:
    """What a sheet says, whether or not it can be true. A member with no entry keeps their totals."""
    public = PublicView(before[0].public.played + 1, sheet.rack, (sheet.ours, sheet.theirs))
    views = []
    for view in before:
        entry = sheet.entries[view.seat] or Entry(Order(), view.me.points, view.me.balls)
        did = settle(view.me, entry.order, notebook.clockwise)
        me = Player(did.move, entry.balls, entry.points, view.me.garnets - BALL_PRICE * did.buy)
        views.append(PlayerView(view.seat, public, me, did))
    return tuple(views)


def moments(notebook: Notebook) -> list[Moment]:
    """After the pre-game round, and after each sheet."""
    found = [opening_moment(notebook)]
    for sheet in notebook.sheets:
        found.append(moment_after(notebook, found[-1], sheet))
    return found


def sheet_of(moment: Moment) -> Sheet:
    entries: list[Entry | None] = [None] * TEAM_SIZE
    for view in moment:
        order = Order(view.did.action, view.did.move, view.did.buy) if view.did else Order()
        entries[view.seat] = Entry(order, view.me.points, view.me.balls)
    return Sheet(moment[0].public.rack, *moment[0].public.scores, tuple(entries))


def check_sheet(notebook: Notebook, before: Moment, sheet: Sheet) -> None:
    """Refuse a sheet with a slip that can be named. Tracking finds the subtler ones."""
    for fault in _faults(notebook, before, sheet):
        raise IllegalError(fault)


def _faults(notebook: Notebook, before: Moment, sheet: Sheet) -> Iterator[str]:
    after = moment_after(notebook, before, sheet)
    for was, now in zip(before, after, strict=True):
        name, entry = notebook.members[was.seat].name, sheet.entries[was.seat]
        if entry is None or now.did is None:
            yield f"nothing is entered for {name}"
        elif entry.order.move not in (None, *neighbours(was.me.location)):
            yield f"{name}: {entry.order.move} is not next to {was.me.location}"
        else:
            yield from (f"{name}: {fault}" for fault in _own_faults(was.me, now.did.action, now.me))

    best = max(map(shot_value, Location))
    shared = sum(now.me.points - was.me.points for was, now in zip(before, after, strict=True))
    ours, theirs = before[0].public.scores
    least, most = ours + shared, ours + shared + best * (TEAM_SIZE - len(before))
    if not least <= sheet.ours <= most:
        span = least if least == most else f"{least} to {most}"
        yield f"the players' points put your team's total at {span}, not {sheet.ours}"
    if not theirs <= sheet.theirs <= theirs + best * TEAM_SIZE:
        yield f"the opponents' total cannot go from {theirs} to {sheet.theirs} in one round"


def _own_faults(was: Player, action: Action, now: Player) -> Iterator[str]:
    points, balls = now.points - was.points, now.balls - was.balls
    doing = f"{'an' if action is Action.ASSIST else 'a'} {action.title()} in {was.location}"
    worth = {Action.SHOOT: shot_value(was.location), Action.JUMP: 1}.get(action, 0)
    if points not in (0, worth):
        scores = f"0 or {worth}" if worth else "nothing"
        yield f"{doing} scores {scores}, so the points cannot go from {was.points} to {now.points}"
    gains = action is Action.SWIPE or (action is Action.JUMP and was.location is Location.PAINT)
    least = -1 if action is Action.SHOOT else 0
    if balls < least or (balls > least and not gains):
        left = ("at least " if gains else "") + plural(was.balls + least, "ball")
        yield f"{doing} leaves {left} in hand, not {now.balls}"


def write_notebook(notebook: Notebook) -> Json:
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": notebook.name,
        "members": [
            {"name": who.name, "start": who.start, "garnets": who.garnets, "shares": who.shares}
            for who in notebook.members
        ],
        "clockwise": notebook.clockwise,
        "garnets": notebook.garnets,
        "seed": notebook.seed,
        "rounds": [_write_sheet(sheet) for sheet in notebook.sheets],
        "draft": notebook.draft and _write_sheet(notebook.draft),
    }


def _write_sheet(sheet: Sheet) -> Json:
    entries = [
        entry and {"order": write_order(entry.order), "points": entry.points, "balls": entry.balls}
        for entry in sheet.entries
    ]
    return {"rack": sheet.rack, "ours": sheet.ours, "theirs": sheet.theirs, "entries": entries}


def read_notebook(value: object) -> Notebook:
    """Entries that contradict each other are read as they are, so that they can be corrected."""
    saved = fields.record(value, "a notebook")
    fields.format_version(saved, FORMAT, VERSION)
    members = tuple(map(_read_member, fields.sequence(saved.get("members"), "members", TEAM_SIZE)))
    if not members[0].shares:
        raise InputError("the first member keeps the notebook, and must share")
    rounds = fields.sequence(saved.get("rounds"), "rounds")
    sheets = []
    for number, sheet in enumerate([*rounds, saved["draft"]] if "draft" in saved else rounds, 1):
        with at(f"round {number}"):
            if number > ROUNDS:
                raise InputError(f"a match has only {ROUNDS} rounds")
            sheets.append(_read_sheet(sheet))
    draft = sheets.pop() if "draft" in saved else None
    notebook = Notebook(
        fields.string(saved.get("name", ""), "name"),
        members,
        fields.one_of(saved.get("clockwise"), "clockwise", Clockwise),
        fields.count(saved.get("garnets"), "garnets", most=MOST_GARNETS),
        fields.count(saved.get("seed", 0), "seed"),
        tuple(sheets),
        draft,
    )
    notebook.roster()
    return notebook


def _read_member(value: object) -> Member:
    member = fields.record(value, "a member")
    return Member(
        fields.string(member.get("name"), "a member's name"),
        fields.one_of(member.get("start"), "start", Location),
        fields.count(member.get("garnets"), "garnets", most=MOST_GARNETS),
        fields.flag(member.get("shares"), "shares"),
    )


def _counts(given: Json, keys: Sequence[str]) -> list[int]:
    return [fields.count(given.get(key), key, most=MOST_COUNT) for key in keys]


def _read_sheet(value: object) -> Sheet:
    sheet = fields.record(value, "a round")
    rack, ours, theirs = _counts(sheet, ("rack", "ours", "theirs"))
    entries = fields.sequence(sheet.get("entries"), "entries", TEAM_SIZE)
    return Sheet(rack, ours, theirs, tuple(None if item is None else _read_entry(item) for item in entries))


def _read_entry(value: object) -> Entry:
    entry = fields.record(value, "an entry")
    return Entry(read_order(entry.get("order")), *_counts(entry, ("points", "balls")))
