"""What a player, and the teammates who share, were told round by round (B13), and its JSON.

A notebook's own team is always team A, and its first member is the one who keeps it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError, at
from courtside.base.fields import Json
from courtside.base.names import clean, isolate
from courtside.base.text import plural
from courtside.blacktop.formats import read_order, write_order
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, settle
from courtside.blacktop.rules.state import (
    DEFAULT_GARNETS,
    DEFAULT_START,
    OPENING_RACK,
    ROUNDS,
    TEAM_SIZE,
    Clockwise,
    Location,
    Player,
    Roster,
    neighbours,
    shot_value,
)

FORMAT, VERSION = "courtside-notebook", 2
MOST_GARNETS, MOST_COUNT = 99, 999
TEAM_NAMES = ("Your team", "Opponents")

Moment = tuple[PlayerView, ...]
"""The views of the teammates who shared the same round. One who missed the round before has no `did`."""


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
    """One round's results, with an entry for each member, or None for one who kept quiet.

    If the host `adjusted` anyone's points, the totals say nothing about the play.
    """

    rack: int
    ours: int
    theirs: int
    entries: tuple[Entry | None, ...]
    adjusted: bool = False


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
    """What a sheet says, whether or not it can be true. A keeper with no entry keeps their totals."""
    public = PublicView(before[0].public.played + 1, sheet.rack, (sheet.ours, sheet.theirs))
    keeper, known = before[0].me, {view.seat: view.me for view in before}
    entries = (sheet.entries[0] or Entry(Order(), keeper.points, keeper.balls), *sheet.entries[1:])
    views = []
    for seat, (member, entry) in enumerate(zip(notebook.members, entries, strict=True)):
        if not (entry and member.shares):
            continue
        if seat in known:
            did = settle(known[seat], entry.order, notebook.clockwise)
            location, garnets = did.move, known[seat].garnets - BALL_PRICE * did.buy
        else:
            did, location = None, entry.order.move or member.start
            earlier = (each.entries[seat] for each in notebook.sheets[: public.played - 1])
            garnets = max(0, member.garnets - BALL_PRICE * sum(each.order.buy for each in earlier if each))
        views.append(PlayerView(seat, public, Player(location, entry.balls, entry.points, garnets), did))
    return tuple(views)


def followed(before: Moment, after: Moment) -> list[tuple[PlayerView, PlayerView]]:
    """The two views of each teammate whose round is known from start to end."""
    return [(was, now) for was in before for now in after if was.seat == now.seat]


def moments(notebook: Notebook) -> list[Moment]:
    """After the pre-game round, and after each sheet."""
    found = [opening_moment(notebook)]
    for sheet in notebook.sheets:
        found.append(moment_after(notebook, found[-1], sheet))
    return found


def sheet_of(moment: Moment) -> Sheet:
    entries: list[Entry | None] = [None] * TEAM_SIZE
    for view in moment:
        order = Order(view.did.action, view.me.location, view.did.buy) if view.did else Order()
        entries[view.seat] = Entry(order, view.me.points, view.me.balls)
    return Sheet(moment[0].public.rack, *moment[0].public.scores, tuple(entries))


def check_sheet(notebook: Notebook, before: Moment, sheet: Sheet) -> None:
    """Refuse a sheet with a slip that can be named. Tracking finds the subtler ones."""
    for fault in _faults(notebook, before, sheet):
        raise IllegalError(fault)


def _faults(notebook: Notebook, before: Moment, sheet: Sheet) -> Iterator[str]:
    after, known = moment_after(notebook, before, sheet), {view.seat: view.me for view in before}
    for now in after:
        name, entry = isolate(notebook.members[now.seat].name), sheet.entries[now.seat]
        was = known.get(now.seat)
        if entry is None:
            yield f"nothing is entered for {name}"
        elif was is None or now.did is None:
            if not entry.order.move:
                yield f"say where {name} stands now"
        elif entry.order.move not in (None, *neighbours(was.location)):
            yield f"{name}: {entry.order.move} is not next to {was.location}"
        else:
            me = replace(now.me, points=was.points) if sheet.adjusted else now.me
            yield from (f"{name}: {fault}" for fault in _own_faults(was, now.did.action, me))
    if not sheet.adjusted:
        yield from _total_faults(before, after)


def _total_faults(before: Moment, after: Moment) -> Iterator[str]:
    best, pairs = max(map(shot_value, Location)), followed(before, after)
    (ours, theirs), (ours_now, theirs_now) = before[0].public.scores, after[0].public.scores
    least = ours + sum(now.me.points - was.me.points for was, now in pairs)
    most = least + best * (TEAM_SIZE - len(pairs))
    if not least <= ours_now <= most:
        span = least if least == most else f"{least} to {most}"
        yield f"the players' points put your team's total at {span}, not {ours_now}"
    if not theirs <= theirs_now <= theirs + best * TEAM_SIZE:
        yield f"the opponents' total cannot go from {theirs} to {theirs_now} in one round"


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
    totals = {"rack": sheet.rack, "ours": sheet.ours, "theirs": sheet.theirs}
    return totals | {"entries": entries, "adjusted": sheet.adjusted}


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
        clean(fields.string(saved.get("name", ""), "name")),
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
        clean(fields.string(member.get("name"), "a member's name")),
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
    read = tuple(None if item is None else _read_entry(item) for item in entries)
    return Sheet(rack, ours, theirs, read, fields.flag(sheet.get("adjusted", False), "adjusted"))


def _read_entry(value: object) -> Entry:
    entry = fields.record(value, "an entry")
    return Entry(read_order(entry.get("order")), *_counts(entry, ("points", "balls")))
