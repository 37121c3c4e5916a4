"""A room's screen: the lobby, and then the game, under a word on whatever holds the room up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pkgutil import resolve_name

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import sentence
from courtside.live.room import LASTS_HOURS, OWNER, Invite, Person, RoomView, expired
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.relays import relay_list, relay_status
from courtside.ui.kit.widgets import (
    Tone,
    action_bar,
    badge,
    button,
    heading,
    icon_button,
    link_button,
    notice,
    panel,
)
from courtside.ui.rooms.door import JOIN_TITLE, NAME_FIELD, name_form, remember_name
from courtside.ui.rooms.ends import GAMES, ROOM, End, Guest, Owner, Television, keep_invite, kept_rooms

PATIENCE = 12
"""Seconds for which a note or a deadline may go unanswered before the owner is said not to answer."""


class Playing(Screen):
    """A game's part of a room, made once there is a view for this reader, who may be a television (`told.you` is
    empty). It is given every event. Its `view` is drawn, and it takes keys, once the room has started."""

    def __init__(self, page: Page, end: End) -> None:
        super().__init__(page)
        self.end = end

    @property
    def told(self) -> RoomView:
        assert self.end.told
        return self.end.told

    def check(self) -> None:
        """Raise InputError unless the game's view can be shown. It comes from another person's browser."""

    def choices(self) -> Child:
        """What a member can choose in the lobby."""
        return None

    def tag(self, person: Person) -> Child:
        """What the lobby shows beside a name."""
        return None

    def due(self) -> float | None:
        """When, by the owner's clock, the owner's page will act unasked."""
        return None


@lru_cache(maxsize=1)
def _qr_code(link: str) -> Html:
    import segno  # The page fetches it for those who show a code.

    rows = [list(row) for row in segno.make_qr(link).matrix_iter()]
    path = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    box = f"0 0 {len(rows)} {len(rows)}"
    return el("svg", el("path", d=path), viewBox=box, role="img", aria_label="The invite, as a QR code")


def _held_up(words: Child, *buttons: Child, tone: Tone = "warn") -> Html:
    return notice(el("div.row.spread", el("p.grow", words), buttons), tone=tone, role="alert")


class _RoomScreen(Screen):
    immersive = True
    shows_code = True

    def __init__(self, page: Page, end: End) -> None:
        super().__init__(page)
        self.end, self.title = end, f"{end.kind.title} room"
        self.game: Playing | None = None
        self._code_ready = self._code_failed = self._was_started = False
        self._fault = ""
        self._people: tuple[Person, ...] = ()
        self._unanswered: dict[object, float] = {}
        """What the owner's page has yet to answer, and since when."""
        if not self._expired:
            end.join()
            if self.shows_code:
                self._fetch_code()

    @property
    def _expired(self) -> bool:
        return expired(self.end.opened, self.page.now() + self.end.ahead)

    @property
    def _inside(self) -> bool:
        """Whether the room has a place for this reader."""
        return bool(self.end.told and not self.end.told.closed and not self._expired)

    @property
    def _started(self) -> Playing | None:
        return self.game if self.game and self.game.told.started else None

    def keep_up(self) -> None:
        self.end.keep_up()
        try:
            if inside := self._inside:
                self.game = self.game or resolve_name(self.end.kind.screen)(self.page, self.end)
                self.game.check()
            self._fault = ""
        except InputError as error:
            inside, self._fault = False, str(error)
        if inside and self.game:
            self.game.keep_up()
            self._follow(self.game.told)
        elif self.game:
            self.game.close()
            self.game = None
        self._watch_for_answers()

    def _follow(self, told: RoomView) -> None:
        for person in told.people if self._people else ():
            if person not in self._people:
                self.page.announce(f"{person.name} has joined.")
        if told.started != self._was_started:
            self.page.close_dialog()
            self.page.focus("top", top=True)
        self._people, self._was_started = told.people, told.started

    def _watch_for_answers(self) -> None:
        """There are no heartbeats, so an owner who has gone with no last word shows only by not answering."""
        now, relays = self.page.now(), self.end.relays
        awaited: dict[object, float] = {note.number: now for note in self.end.unheard if note.left}
        if not self.end.owns and self._started and (due := self._started.due()):
            awaited["deadline", due] = max(now, due - self.end.ahead)
        if not relays or relays.unreachable:
            awaited = {}
        for what, since in awaited.items():
            if what not in self._unanswered:
                self.page.after(since + PATIENCE - now, self.keep_up)
        self._unanswered = {what: self._unanswered.get(what, since) for what, since in awaited.items()}

    def jobs(self) -> Iterable[Job]:
        return self.game.jobs() if self.game else ()

    def moment(self) -> object:
        return self._started and (self._started.moment(),)

    def key(self, key: str) -> bool:
        return bool(self._started and self._started.key(key))

    def visibility_changed(self) -> None:
        if self.game:
            self.game.visibility_changed()

    def saves_changed(self, key: str) -> None:
        if self.game:
            self.game.saves_changed(key)

    def close(self) -> None:
        if self.game:
            self.game.close()

    def _fetch_code(self) -> None:
        def fetched() -> None:
            self._code_ready = True

        def failed(_cause: str) -> None:
            self._code_failed = True

        self._code_failed = False
        self.page.load_library("qr", fetched, failed)

    def view(self) -> Child:
        if self._expired:
            return self._refusal("This room has expired", f"A room lasts {LASTS_HOURS} hours.")
        if self._fault:
            words = f"What the owner's page sent cannot be read ({self._fault}). You may both need to reload."
            return self._refusal("This room cannot be shown", words, button("Reload", call(self.page.reload)))
        if self.end.told and self.end.told.closed:
            return self._refusal("This room is closed", f"{self._owner} closed it.")
        if not self.game:
            return self._outside()
        body = self.game.view() if self._started else self._lobby(self.game)
        return [el("div.room-troubles", self._troubles()), body, el("div.row.centre.room-foot", self._foot())]

    @property
    def _owner(self) -> str:
        return isolate(self.end.told.people[0].name) if self.end.told else "The room's owner"

    def _refusal(self, title: str, words: Child, *ways: Child) -> Html:
        ways = (*ways, link_button("Open a room of your own", "room"))
        return el("div.room-door", heading(title), panel(None, el("p", words), el("div.row", ways)))

    def _outside(self) -> Child:
        relays = self.end.relays
        return el(
            "div.room-door",
            heading("Finding the room…", lead="This page fills in by itself."),
            self._troubles(),
            panel(None, relay_list(relays)) if relays else None,
        )

    def _troubles(self) -> Iterator[Child]:
        told, relays, now = self.end.told, self.end.relays, self.page.now()
        if failure := self.page.live.failure:
            yield _held_up(sentence(failure), button("Try again", call(self.end.join)), tone="bad")
        elif relays and relays.unreachable:
            yield _held_up([el("strong", "Out of touch. "), "No relay answers. This page keeps trying."])
        elif told and told.away:
            yield self._gone("is away")
        elif any(now >= since + PATIENCE - 1 for since in self._unanswered.values()):
            yield self._gone("does not answer")

    def _gone(self, how: str) -> Html:
        words = el("strong.owner-gone", f"{self._owner} {how}. ")
        return _held_up([words, "The room goes on when their page is back."])

    def link(self, way: str) -> str:
        invite = self.end.invite
        return f"{self.page.live.site}#/room/{way}/{self.end.game}/{invite.packed()}" if invite else ""

    def _copy(self, way: str, what: str) -> None:
        self.page.copy(self.link(way), what=what, share=True)

    def _lobby(self, game: Playing) -> Html:
        told = game.told
        rows = (
            el(
                "li",
                el("bdi", person.name),
                (person.id == told.you and badge("You")) or (person.id == OWNER and badge("Owner")),
                el("span.grow"),
                game.tag(person),
                self._beside(person),
            )
            for person in told.people
        )
        people = panel(
            "Players",
            el("ul.room-people", rows, aria_label="Players"),
            actions=el("span.muted", f"{len(told.people)} of {self.end.kind.most}"),
        )
        return el(
            "div.room",
            heading(self.title, relay_status(self.page, self.end.relays)),
            el("div.split", self._invitation(), el("div.stack", people, told.you and game.choices())),
            self._bar(told),
            cls="owns" if self.end.owns else "" if told.you else "television",
        )

    def _invitation(self) -> Html:
        link, code = self.link("join"), None
        if self._code_failed:
            code = button("Show the QR code", call(self._fetch_code))
        elif self.shows_code:
            code = el("div.qr-code", link and self._code_ready and _qr_code(link))
        field = el("input", value=link, readonly=True, placeholder="Making the link…")
        copy = button("Copy", call(self._copy, "join", "the invite link"), icon="copy", disabled=not link)
        return panel(
            None,
            code,
            el("div.invite-link", el("div.field", el("label", el("span", "Invite link"), field)), copy),
            cls="invitation",
        )

    def _foot(self) -> Iterator[Child]:
        if self.end.kind.most > 2 and not self.bare and (link := self.link("watch")):
            yield el("a.button.quiet", icon("eye"), "Show on a television", href=link, target="_blank")

    def _beside(self, person: Person) -> Child:
        return None

    def _bar(self, told: RoomView) -> Child:
        return action_bar(f"{self._owner} starts the match when everyone is in.")


class OwnerScreen(_RoomScreen):
    def __init__(self, page: Page, id: str) -> None:
        self._end = Owner(page, id)
        super().__init__(page, self._end)

    @property
    def _inside(self) -> bool:
        return super()._inside and not self._end.elsewhere

    def going(self) -> None:
        self._end.set_away(True)

    def keep_up(self) -> None:
        if not self.page.hidden:
            self._end.set_away(False)
        super().keep_up()

    def close(self) -> None:
        super().close()
        self._end.set_away(True)

    def _outside(self) -> Child:
        here = button("Use it here", call(self._take_over), kind="primary", main=True)
        return self._refusal("This room is open in another tab", "One tab runs it at a time.", here)

    def _take_over(self) -> None:
        self._end.join(afresh=True)

    def _beside(self, person: Person) -> Child:
        label = f"Remove {person.name}"
        return person.id != OWNER and icon_button("close", label, call(self._ask_to_remove, person))

    def _ask_to_remove(self, person: Person) -> None:
        words = "They cannot join this room again from the same browser."
        self.page.confirm(f"Remove {isolate(person.name)}?", words, "Remove", call(self._remove, person.id))

    def _remove(self, id: str) -> None:
        self._end.room.change(lambda room: room.without(id))

    def _ask_to_close(self) -> None:
        self.page.confirm("Close the room?", "Its link stops working.", "Close it", call(self._close_room))

    def _close_room(self) -> None:
        self._end.room.change(lambda room: replace(room, closed=True))

    def _start(self) -> None:
        self._end.room.change(lambda room: room.start(self.page.now(), self.page.rng.getrandbits(48)))

    def _foot(self) -> Iterator[Child]:
        yield from super()._foot()
        yield button("Close the room", call(self._ask_to_close), kind="quiet", icon="close")

    def _bar(self, told: RoomView) -> Child:
        words = (
            "Waiting for a friend to join." if len(told.people) < 2 else "Nobody can join after the start."
        )
        return action_bar(words, button("Start", call(self._start), kind="primary", main=True, once=True))


class GuestScreen(_RoomScreen):
    shows_code = False

    def __init__(self, page: Page, id: str) -> None:
        self._end, self._name = Guest(page, id), name_form(page)
        self._at_own_address = False
        super().__init__(page, self._end)

    @property
    def _inside(self) -> bool:
        return super()._inside and bool(self.end.told and self.end.told.you)

    def keep_up(self) -> None:
        super().keep_up()
        # The invite's address would show the form again while a reload waits for Python.
        if self.game and not self._at_own_address:
            self._at_own_address = True
            self.page.remember(self._end.route)

    def _join(self, name: str) -> None:
        remember_name(self.page, name)
        self._end.knock(name)

    def _outside(self) -> Child:
        told, most = self.end.told, self.end.kind.most
        watch = most > 2 and link_button("Watch", self.link("watch").partition("#/")[2], icon="eye")
        if self._end.removed:
            return self._refusal("You were removed", f"{self._owner} removed you from this room.")
        if told and told.started:
            return self._refusal("This match has started", "Nobody takes a seat after the start.", watch)
        if told and len(told.people) >= most:
            return self._refusal("This room is full", f"It holds {most} people.", watch)
        filled, ours = self._name.read(), self.page.saves.get(ROOM.key(self.end.id)) is not None
        body = filled.form(call(self._join), filled.field("name", **NAME_FIELD), filled.button("Join"))
        if self._end.knocking:
            body = el("p", f"Joining… {self._owner} must have the room open.", role="status")
        back = link_button("Go back to it", ROOM.route_to(self.end.id))
        return el(
            "div.room-door",
            heading(JOIN_TITLE),
            panel(None, body),
            bool(told) and el("p.muted", f"This is {self._owner}'s {self.title}."),
            _held_up("You opened this room.", back, tone="") if ours else self._troubles(),
        )


def open_invite(page: Page, game: str, packed: str) -> Screen:
    kept_rooms(page)
    return GuestScreen(page, keep_invite(page, _known(game), Invite.unpacked(packed)))


def open_television(page: Page, game: str, packed: str) -> Screen:
    if GAMES[_known(game)].most == 2:
        raise InputError("a room for two cannot be watched")
    screen = _RoomScreen(page, Television(page, game, Invite.unpacked(packed)))
    screen.bare = True
    return screen


def _known(game: str) -> str:
    if game not in GAMES:
        raise InputError("the link is damaged or cut short; ask for it again")
    return game
