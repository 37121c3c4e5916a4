"""The round board's model: a scoresheet, the round in view, and the versions that Undo goes back through.

Each board is a saved document of its own, and its id is in the tab's address. So nothing that opens can
displace another, and no secret of a match need be in the address bar.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from courtside.base import codec, fields, links, names
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.undo import Log
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Location, Team, neighbours, step
from courtside.blacktop.scoresheet import LARGEST_ADJUSTMENT, Adjustable, Scoresheet
from courtside.ui.blacktop.sandbox.examples import EXAMPLE
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import SETTING
from courtside.ui.kit.store import Document, Kind, Summary

MOST = 999
"""The largest count that can be typed, or come in a link."""
COUNTS: tuple[Adjustable, ...] = ("balls", "points", "garnets")
SAVED, UNTOUCHED = "my-", "example"
"""In an address: what comes before a saved board's id, and the example. Any other word is a packed script."""
KEPT = "Your last board is saved, and Undo goes back to it."
_LAST = f"{SETTING}round"
_VERSIONS_KEPT = 100
_LONGEST_LINKED_NAME = 200
"""More than can be typed, since a script's names may be longer, and its board has a link too."""
_UNTOUCHED_KEPT = 10


def reaching(sheet: Scoresheet, number: int) -> Scoresheet:
    """With empty rounds added, if it ends before round `number`."""
    while sheet.played < number:
        sheet = sheet.with_round()
    return sheet


def with_orders(sheet: Scoresheet, number: int, orders: Sequence[Order]) -> Scoresheet:
    return _keeping_directions(sheet, sheet.corrected(number, orders), number + 1)


def placed(sheet: Scoresheet, number: int, seat: int, location: Location) -> Scoresheet:
    """With a player standing elsewhere as round `number` begins."""
    return _keeping_directions(sheet, sheet.with_value(number - 1, seat, "location", location), number)


def _keeping_directions(old: Scoresheet, new: Scoresheet, first: int) -> Scoresheet:
    """From round `first` on, a move that was legal goes the same way round the ring from its new location."""

    def turned(order: Order, was: Location, now: Location) -> Order:
        if order.move is None or order.move not in neighbours(was):
            return order
        return replace(order, move=step(order.move, RING.index(now) - RING.index(was)))

    for number in range(first, new.played + 1):
        was, now = ([p.location for p in each.standings[number - 1].players] for each in (old, new))
        if was != now:
            new = new.corrected(number, tuple(map(turned, new.orders_of(number), was, now)))
    return new


def beginning_at(sheet: Scoresheet, first: int) -> Scoresheet:
    """The same rounds, counted from `first`."""
    shift = first - 1 - sheet.start.played
    if sheet.played + shift > ROUNDS:
        raise IllegalError(f"the board has {len(sheet.orders)} rounds, which would run past round {ROUNDS}")
    return replace(
        sheet,
        start=replace(sheet.start, played=first - 1),
        rule_changes=tuple(replace(each, after=each.after + shift) for each in sheet.rule_changes),
        adjustments=tuple(replace(each, after=each.after + shift) for each in sheet.adjustments),
    )


def read_link(data: Json) -> Scoresheet:
    """A script whose names and counts the board can show."""
    sheet = Scoresheet.from_json(data)
    for name in (*sheet.roster.names, *sheet.roster.team_names):
        names.read_name(name, "a name in the link", _LONGEST_LINKED_NAME)
    counts: list[tuple[str, int]] = [
        (what, getattr(player, what)) for player in sheet.start.players for what in COUNTS
    ]
    counts += [("rack", sheet.start.rack), *(("buy", each.buy) for orders in sheet.orders for each in orders)]
    for what, count in counts:
        fields.count(count, f"{what} in the link", most=MOST)
    return sheet


@lru_cache(maxsize=16)
def _unpacked(packed: str) -> Scoresheet:
    return Scoresheet.from_json(links.unpack(packed))


class Version(NamedTuple):
    """The board after one change, made in round `number`. Packed, a hundred of them are quick to save."""

    packed: str
    number: int
    by_hand: bool = False
    secret: bool = False
    """It came from a match in play."""

    @staticmethod
    def of(sheet: Scoresheet, number: int, *, by_hand: bool = False, secret: bool = False) -> "Version":
        return Version(links.pack(sheet.to_json()), number, by_hand, secret)

    @property
    def sheet(self) -> Scoresheet:
        return _unpacked(self.packed)


@dataclass(frozen=True)
class SavedBoard:
    log: Log[Version]
    when: codec.Time = 0
    before: str | None = None
    """The id of the board that was in use before this one, to which the last Undo leads."""

    @property
    def worked_on(self) -> bool:
        return any(version.by_hand for version in self.log.entries)


def _from_version_1(data: Json) -> Json:
    """It was a script, with the values that had been typed over each later round's."""
    sheet = Scoresheet.from_json(data)
    edits = codec.decode(list[tuple[int, int | None, Adjustable, Any]], data.get("edits"), "edits")
    for index, seat, what, value in sorted(edits, key=lambda edit: edit[0]):
        if index >= len(sheet.orders) or seat not in ((None,) if what == "rack" else SEATS):
            raise InputError("an edit is of a round or a player that the board does not have")
        value = fields.one_of(value, what, Location) if what == "location" else fields.count(value, what)
        sheet = sheet.with_value(sheet.start.played + index, seat, what, value)
    number = sheet.start.played + fields.count(data.get("at"), "at", most=len(sheet.orders) - 1) + 1
    version = Version.of(sheet, number, by_hand=fields.flag(data.get("worked_on"), "worked_on"))
    return {"log": codec.encode(Log((version,)))}


_FORMAT = codec.Format("courtside-round", SavedBoard, (_from_version_1,))


def _read(value: object) -> SavedBoard:
    """Earlier versions are unpacked only when Undo comes to them."""
    board = _FORMAT.read(value)
    _check_now(board)
    return board


def _check_now(board: SavedBoard) -> None:
    _check_round(board.log.now.sheet, board.log.now.number)


def _check_round(sheet: Scoresheet, number: object) -> int:
    return fields.count(number, "the round to show", sheet.start.played + 1, ROUNDS)


def _summary(board: SavedBoard) -> Summary:
    sheet = board.log.now.sheet
    first, last = sheet.start.played + 1, max(sheet.played, sheet.start.played + 1)
    rounds = f"Round {last}" if first == last else f"Rounds {first} to {last}"
    score = "–".join(str(sheet.state.score(team)) for team in Team)
    title = f"Round board: {sheet.title or ' v '.join(map(names.isolate, sheet.roster.team_names))}"
    return Summary(title, f"{rounds} · {score}", board.when or None)


BOARD: Kind[SavedBoard] = Kind(
    "round",
    _FORMAT.name,
    _read,
    _FORMAT.text,
    describe=_summary,
    route=f"round/{SAVED}{{id}}",
    proof=_check_now,
    precious=lambda _board: False,
)


def last_board(page: Page) -> Document[SavedBoard] | None:
    """The one that was last worked on. The only board of an earlier release has no id."""
    with suppress(InputError):
        return page.store.peek(BOARD, codec.decode(str, fields.document(page.saves.get(_LAST) or '""'), "it"))
    return None


def _add(page: Page, board: SavedBoard) -> Document[SavedBoard]:
    """As new boards come, older ones go if nothing was ever entered on them."""
    last = last_board(page)
    for key in page.saves.named(f"{BOARD.name}:")[-2 * _UNTOUCHED_KEPT : -_UNTOUCHED_KEPT]:
        with suppress(InputError):
            old = page.store.peek(BOARD, key.partition(":")[2])
            if old is not last and not old.value.worked_on:
                page.store.discard(old)
    return page.store.add(BOARD, board)


def put_aside(page: Page, sheet: Scoresheet, number: int, *, secret: bool) -> str:
    """Save a copy of `sheet`, and give the word that stands for it in an address."""
    last = last_board(page)
    board = SavedBoard(
        Log((Version.of(sheet, number, secret=secret),)), int(page.now()), last.id if last else None
    )
    return SAVED + _add(page, board).id


def open_board(
    page: Page,
    sheet: Scoresheet,
    number: int,
    orders: Sequence[Order] | None = None,
    *,
    odds: bool = False,
    secret: bool | None = None,
) -> None:
    """Go to round `number` on a copy of `sheet`, with these `orders` in it. The pre-game's are starts.

    Unless it is said, the board is taken to be `secret` while its match is not over.
    """
    secret = not sheet.state.over if secret is None else secret
    if sheet.start.over:
        raise IllegalError("this match has no round to show")
    sheet = reaching(sheet, number)
    if orders is not None:
        sheet = sheet.corrected(number, orders)
    number = max(number, sheet.start.played + 1)
    page.go(f"round/{put_aside(page, sheet, number, secret=secret)}/{number}{'/odds' * odds}")
    if last_board(page):
        page.say(KEPT)


class BoardInUse:
    """One tab's board. `source` is its word in the address; the example or a link is saved when it is changed.

    `on_saved` hears that it has become another document.
    """

    def __init__(self, page: Page, source: str, number: str | None, on_saved: Callable[[], object]) -> None:
        self._page, self.source, self._on_saved = page, source, on_saved
        self._document: Document[SavedBoard] | None = None
        if source.startswith(SAVED):
            self._document = page.store.open(BOARD, source.removeprefix(SAVED))
            self.saved = self._document.value
        else:
            data = EXAMPLE.to_json() if source == UNTOUCHED else links.unpack(source)
            sheet, last = read_link(data), last_board(page)
            shown = _check_round(sheet, data.get("shown", max(sheet.played, sheet.start.played + 1)))
            self.saved = SavedBoard(Log((Version.of(sheet, shown),)), before=last.id if last else None)
        self._typing: object = None
        self.entered = self.saved.log.now.sheet
        """The scoresheet as it is saved. Rounds that were only looked at are not in it."""
        self.show(self.saved.log.now.number if number is None else _check_round(self.entered, number))

    @property
    def secret(self) -> bool:
        return self.saved.log.now.secret

    @property
    def earlier_board(self) -> Document[SavedBoard] | None:
        with suppress(InputError):
            if self.saved.before is not None:
                return self._page.store.peek(BOARD, self.saved.before)
        return None

    def show(self, number: int) -> None:
        """Looking at a round changes nothing."""
        self.number, self.sheet, self._typing = number, reaching(self.entered, number), None

    def link(self) -> Json:
        return self.sheet.to_json() | ({} if self.number == self.sheet.played else {"shown": self.number})

    def change(self, sheet: Scoresheet, typing: object = None, number: int | None = None) -> None:
        """A run of changes with the same `typing`, which names a field, is undone as one."""
        if sheet == self.sheet:
            return
        if any(
            isinstance(each.value, int) and abs(each.value) > LARGEST_ADJUSTMENT for each in sheet.adjustments
        ):
            raise IllegalError(f"a count can be changed by at most {LARGEST_ADJUSTMENT}")
        log = self.saved.log
        version = Version.of(sheet, number or self.number, by_hand=True, secret=self.secret)
        amends = typing is not None and typing == self._typing
        self._keep(log.amend(version) if amends else log.add(version, _VERSIONS_KEPT), sheet)
        self.show(version.number)
        self._typing = typing

    def start_again(self, sheet: Scoresheet) -> None:
        """A board that was worked on stays saved, and this becomes a new one."""
        version = Version.of(sheet, sheet.played)
        if self._document and self.saved.worked_on:
            self.catch_up()
            self.saved, self._document = SavedBoard(Log((version,)), before=self._document.id), None
            self._keep(self.saved.log, sheet)
        else:
            self._keep(self.saved.log.add(version, _VERSIONS_KEPT), sheet)
        self.show(version.number)

    def undo(self) -> None:
        log = self.saved.log
        if log.undoable:
            self._turn_to(log.undo(), log.now.number)
        elif earlier := self.earlier_board:
            self._page.saves.put(_LAST, codec.dumps(earlier.id))
            self._page.go(earlier.route)

    def redo(self) -> None:
        if version := self.saved.log.redoable:
            self._turn_to(self.saved.log.redo(), version.number)

    def _turn_to(self, log: Log[Version], changed: int) -> None:
        """It shows the round whose change is undone or done again."""
        sheet = log.now.sheet
        number = _check_round(
            sheet, changed if sheet.start.played == self.entered.start.played else log.now.number
        )
        self._keep(log, sheet)
        self.show(number)

    def catch_up(self) -> None:
        """If another tab has changed this board, what this tab shows becomes a board of its own."""
        if self._document:
            self._page.store.load(self._document)
            if self._document.value.log.now.packed != self.saved.log.now.packed:
                self._become(self.saved)

    def _keep(self, log: Log[Version], sheet: Scoresheet) -> None:
        self.catch_up()
        board = replace(self.saved, log=log, when=int(self._page.now()))
        if self._document:
            self._document.change(lambda _stored: board)
        document = self._document or self._become(board)
        self.saved, self.entered = board, sheet
        if self._page.saves.get(_LAST) != (text := codec.dumps(document.id)):
            self._page.saves.put(_LAST, text)

    def _become(self, board: SavedBoard) -> Document[SavedBoard]:
        document = self._document = self._page.store.open(BOARD, _add(self._page, board).id)
        self.source = SAVED + document.id
        self._on_saved()
        return document
