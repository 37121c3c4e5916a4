"""This tab's end of a live match. It lasts until another is joined, and a relay has all that it had to say."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Protocol, TypeVar

from courtside.base.errors import InputError

if TYPE_CHECKING:
    from courtside.live.exchange import Party
    from courtside.live.relays import Line, Relays

P = TypeVar("P", bound="Party")

NO_LIBRARY = "Going live needs a connection the first time. Go online and try again."


class Network(Protocol):
    def connect(self, then: "Callable[[Line | None], object]") -> None:
        """Fetch the library that signs and encrypts, and answer with a line of its own, or None."""

    def hold(self, name: str, steal: bool, then: Callable[[bool], object]) -> Callable[[], object]:
        """Queue for a lock that one tab has at a time. `then` hears each time whether this tab has it.

        The result lets go.
        """


class Live:
    def __init__(self, site: str) -> None:
        self.network: Callable[[], Network]
        self.site = site
        """Where live links lead: this site, as other devices reach it."""
        self.key = ""
        self.failure = ""
        self.in_another_tab = False
        self._party: Party | None = None
        self._attempt: object = None
        self._let_go: Callable[[], object] | None = None
        self._parting: dict[str, tuple[Party, Callable[[], object] | None]] = {}
        """The ends that were left with something unsent, each with its lock."""

    @property
    def relays(self) -> "Relays | None":
        return self._party.relays if self._party else None

    def party(self, key: str, kind: type[P]) -> P | None:
        """None until it has been joined and made."""
        return self._party if key == self.key and isinstance(self._party, kind) else None

    def join(
        self, key: str, make: "Callable[[Line], Party]", *, one_tab: bool = False, afresh: bool = False
    ) -> None:
        """Nothing changes if `key` is joined already, unless `afresh`, which also takes it from another tab."""
        if key == self.key and not (afresh or self.failure):
            return
        if self._party:
            self._parting[self.key] = self._party, self._let_go
            self._party = self._let_go = None
        self.leave()
        self._part_from(key)
        self.key = key
        if one_tab:
            self._let_go = self.network().hold(key, afresh, partial(self._has_turn, key, make))
        else:
            self._connect(make)

    def leave(self) -> None:
        self._stop()
        if self._let_go:
            self._let_go()
        self.key, self.failure, self.in_another_tab, self._let_go = "", "", False, None

    def update(self) -> None:
        """After every event. A party whose match has been deleted has no more to say."""
        try:
            if self._party:
                self._party.update()
        except InputError as error:
            self._stop()
            self.failure = str(error)
        for key, (party, _) in list(self._parting.items()):
            with suppress(InputError):
                party.hurry()
                party.update()
                if not party.delivered and not party.relays.stopped:
                    continue
            self._part_from(key)

    def _part_from(self, key: str) -> None:
        if key in self._parting:
            party, let_go = self._parting.pop(key)
            party.relays.stop()
            if let_go:
                let_go()

    def going_away(self) -> None:
        """A page that is hidden may never run again, so what is being gathered goes out with the next update."""
        if self._party:
            self._party.hurry()

    def came_back(self) -> None:
        """A phone that was locked has lost its sockets without being told."""
        if self._party:
            self._party.relays.refresh()

    def _has_turn(self, key: str, make: "Callable[[Line], Party]", ours: bool) -> None:
        if key == self.key:
            self._stop()
            self.in_another_tab = not ours
            if ours:
                self._connect(make)
        else:
            self._part_from(key)

    def _connect(self, make: "Callable[[Line], Party]") -> None:
        attempt = self._attempt = object()

        def connected(line: "Line | None") -> None:
            if attempt is self._attempt:
                try:
                    self._party, self.failure = (make(line), "") if line else (None, NO_LIBRARY)
                except InputError as error:
                    self.failure = str(error)

        self.network().connect(connected)

    def _stop(self) -> None:
        party, self._party, self._attempt = self._party, None, None
        if party:
            party.relays.stop()
