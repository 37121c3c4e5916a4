"""Going live: this desk as the referee of its players' seats, their links, and catching up before a Resolve."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from courtside.base.codec import Format
from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import listed, sentence
from courtside.blacktop.hosting.ledger import Keys
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.table import BOARD, MatchTable
from courtside.blacktop.live import Pass
from courtside.blacktop.rules.state import SEATS
from courtside.live.exchange import Mark, Referee, new_secret
from courtside.live.relays import Line
from courtside.ui.blacktop.desk.hosted import Desk
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.kit.relays import relay_list, relay_status
from courtside.ui.kit.store import Kind
from courtside.ui.kit.widgets import button, notice, panel

_MARK = Format("courtside-mark", Mark)
MARK: Kind[Mark] = Kind("mark", _MARK.name, _MARK.read, _MARK.text, blank=Mark, secret=True)
"""It is in no file, so a match that has come from elsewhere publishes nothing until the host takes it over."""

_WHAT_RELAYS_SEE = (
    "Orders then travel encrypted through relays, which see IP addresses and when each message is sent, "
    "but no name, order or score."
)
_THIS_COMPUTER = re.compile(r"https?://(127\.|localhost\b|\[::1\])")


def _with_keys(record: Record) -> Record:
    """For everyone in the match. A substitute is a new person, and so has a key that nobody had before."""
    keys = record.keys or Keys(new_secret(), new_secret())
    fresh = {person: new_secret() for person in record.match.people if person not in keys.people}
    return replace(record, keys=replace(keys, people={**keys.people, **fresh})) if fresh else record


def _relinked(person: str, record: Record) -> Record:
    keys = _with_keys(record).keys
    assert keys
    ledger = record.ledger.with_account(person, record.ledger[person].relinked())
    return replace(record, keys=replace(keys, people={**keys.people, person: new_secret()}), ledger=ledger)


class DeskReferee(Referee):
    """It outlives the screen. Each screen of the match lends it its `desk`, so that orders are read only once."""

    def __init__(self, line: Line, desk: Desk, take_over: bool) -> None:
        self.desk, self._public_of = desk, cache(line.keys.public)
        table = self._match_table = MatchTable(
            lambda: self.desk.record,
            lambda change: self.desk.change(change),
            self._followers,
            lambda _record: self.desk.reader.if_ready,
        )
        mark = desk.page.store.peek(MARK, desk.key)
        super().__init__(line, self.secrets.referee, table, mark, take_over=take_over)

    @property
    def secrets(self) -> Keys:
        if not (keys := self.desk.record.keys):
            raise InputError("this match is no longer live")
        return keys

    def update(self) -> None:
        if not self.deposed:
            self.desk.refresh()
            if self._public_of(self.secrets.referee) != self.public:
                raise InputError("this match has been replaced by a version with other links")
            if any(person not in self.secrets.people for person in self.desk.match.people):
                self.desk.change(_with_keys)
        super().update()

    def keep_out(self, readers: Sequence[str]) -> None:
        followers, people = self._followers(), self.desk.match.people
        seats = sorted(people.index(followers[each]) for each in readers if followers[each] in people)
        for seat in seats:
            self.desk.change(partial(_relinked, people[seat]))
        if seats:
            names = listed(isolate(self.desk.sheet.roster.names[seat]) for seat in seats)
            self.desk.page.warn(f"this copy had a link that no longer worked; send a new one to {names}")

    def least_part(self) -> int:
        return self._match_table.longest_view()

    def _followers(self) -> dict[str, str]:
        secrets = {BOARD: self.secrets.board, **self.secrets.people}
        return {self._public_of(secret): person for person, secret in secrets.items()}


class LiveDesk:
    """What a screen of the match shows and does about its being live."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._mark = desk.page.store.open(MARK, desk.key)
        self._unfolded = not desk.match.started
        self._taking_over = self._closed = self._tried = False
        self.catching_up = False

    @property
    def on(self) -> bool:
        return bool(self._desk.record.keys)

    @property
    def referee(self) -> DeskReferee | None:
        referee = self._page.live.party(self._desk.key, DeskReferee)
        return referee if referee and not referee.deposed else None

    def keep_up(self) -> None:
        live = self._page.live
        if not self.on:
            if live.key == self._desk.key:
                live.leave()
        elif referee := self.referee:
            referee.desk = self._desk
        elif self._mark.value.epoch and (live.key != self._desk.key or not self._tried):
            self._try_again()

    def close(self) -> None:
        self._closed = True

    def _make(self, line: Line) -> DeskReferee:
        """One press takes over once. If this tab gets its turn again later, it defers as any other would."""
        take_over, self._taking_over = self._taking_over, False
        return DeskReferee(line, self._desk, take_over)

    def _go_live(self) -> None:
        self._desk.change(_with_keys)
        self._unfolded = True
        self._take_over()
        self._page.focus("live", top=True)

    def _take_over(self) -> None:
        self._mark.change(lambda mark: mark if mark.epoch else Mark(epoch=1))
        self._taking_over = True
        self._page.live.join(self._desk.key, self._make, one_tab=True, afresh=True)

    def _try_again(self) -> None:
        """Each screen tries once by itself, since a match that was deleted may have been restored."""
        self._tried = True
        self._page.live.join(self._desk.key, self._make, one_tab=True)

    def catch_up(self, then: Callable[[bool], object]) -> None:
        """`then` hears whether the desk has all that the seats have left on the relays."""

        def done(caught_up: bool) -> None:
            self.catching_up = False
            if self._closed:
                self._page.warn("you left before the relays had answered, so nothing was resolved")
            else:
                then(caught_up and bool(self.referee))

        if not (referee := self.referee):
            then(not self.on)
        elif not self.catching_up:
            self.catching_up = True
            referee.relays.catch_up(done)

    @property
    def _elsewhere(self) -> str:
        """Why this tab does not referee, if only a press can change that."""
        live = self._page.live
        if live.key != self._desk.key:
            return "This match went live in another browser. Take over, and the seats follow this copy of it."
        if live.in_another_tab:
            return "Another tab is keeping the seats up to date."
        if live.party(self._desk.key, DeskReferee) and not self.referee:
            return "Another device has taken this match over. Take it back, and the seats follow this copy of it."
        return ""

    def status(self) -> Child:
        connecting = self.on and not self._elsewhere and not self._page.live.failure
        return connecting and relay_status(self._page, self._page.live.relays)

    def warning(self) -> Child:
        referee, way = self.referee, None
        if not self.on:
            return None
        if words := self._elsewhere:
            way = button("Take over here", call(self._take_over), once=True)
        elif words := self._page.live.failure:
            way = button("Try again", call(self._try_again), once=True)
        elif referee and referee.relays.unreachable:
            words = (
                "No relay answers, so the seats and this desk cannot hear each other. Pasting still works."
            )
        return words and notice(el("div.address", el("p", sentence(words)), way), tone="warn", role="alert")

    def panel(self) -> Child:
        if not self.on:
            words = el("p", el("strong", "One link for each player. "), el("small.muted", _WHAT_RELAYS_SEE))
            go = button("Go live", call(self._go_live), icon="link", once=True)
            return panel(None, el("div.go-live", words, go), id="live")
        fold = button(
            "Hide" if self._unfolded else "Show",
            call(self.unfold, not self._unfolded),
            kind="quiet",
            aria_expanded=self._unfolded,
            aria_label=f"{'Hide' if self._unfolded else 'Show'} the live links",
        )
        return panel("Live links", self._unfolded and self._links(), actions=fold, id="live")

    def unfold(self, unfolded: bool) -> None:
        self._unfolded = unfolded

    def _links(self) -> Iterator[Child]:
        match, referee = self._desk.match, self.referee
        if not referee:
            stopped = self._elsewhere or self._page.live.failure
            yield el("p.muted", "The links come from the tab that is live." if stopped else "Connecting…")
            return
        words = "Send each player their own, in private. It serves the whole match."
        local = [
            " These open only on this computer: for phones, start Courtside with ",
            el("code", "--lan"),
            ".",
        ]
        yield el("p.muted", words, bool(_THIS_COMPUTER.match(self._page.live.site)) and local)
        board = button(
            "Copy link", call(self._copy_board), icon="copy", aria_label="Copy link to the scoreboard"
        )
        yield el(
            "ul.outbox",
            (self._row(seat) for seat in SEATS if seat not in match.unmanned),
            el("li.outgoing", el("div", el("strong", "Scoreboard, for anyone")), board),
        )
        yield relay_list(referee.relays)

    def _row(self, seat: int) -> Html:
        person, name = self._desk.match.people[seat], self._desk.sheet.roster.names[seat]
        return el(
            "li.outgoing",
            el("div", player_tag(self._desk.sheet.roster, seat)),
            button(
                "New link", call(self._ask_to_relink, person), kind="quiet", aria_label=f"New link for {name}"
            ),
            button("Copy link", call(self._copy, person), icon="copy", aria_label=f"Copy link for {name}"),
        )

    def _name(self, person: str) -> str:
        if person not in (people := self._desk.match.people):
            raise InputError("that player is no longer in the match")
        return isolate(self._desk.sheet.roster.names[people.index(person)])

    def _link(self, route: str, key: Callable[[Keys], str]) -> str:
        """A live link leads to this site. The public copy that messages link to may use other relays."""
        if not (referee := self.referee):
            raise InputError("this tab is no longer live")
        return f"{self._page.live.site}#/{route}/{Pass(key(referee.secrets), referee.public).packed()}"

    def _copy(self, person: str) -> None:
        what = f"{self._name(person)}'s link"
        self._page.copy(self._link("live", lambda keys: keys.people[person]), what=what)

    def _copy_board(self) -> None:
        self._page.copy(self._link("watch", lambda keys: keys.board), what="the scoreboard's link")

    def _ask_to_relink(self, person: str) -> None:
        words = "The old link stops working and learns nothing more. An order that it locked in stands, so check it."
        title = f"A new link for {self._name(person)}?"
        self._page.confirm(title, el("p", words), "Make and copy it", call(self._relink, person))

    def _relink(self, person: str) -> None:
        self._desk.change(partial(_relinked, person))
        self._copy(person)
