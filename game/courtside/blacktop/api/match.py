"""A refereed match. Each change is a step in the desk's own log, so the desk opens its file."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from random import SystemRandom

from courtside.base import fields
from courtside.base.codec import decode
from courtside.base.errors import IllegalError, InputError, at
from courtside.base.fields import Json, shown
from courtside.base.files import check_size, json_text
from courtside.base.text import listed, plural
from courtside.blacktop.api.results import Awards, Message, Odds, Question, Round, odds, picture, score_of
from courtside.blacktop.drawing import Scene, pieces_of
from courtside.blacktop.formats import read_order, read_script
from courtside.blacktop.hosting import posts, steps, stories
from courtside.blacktop.hosting.match import HostedMatch, new_person, round_name, with_names
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.reading import PARTS, Reading, local_clock_changes
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import SEATS, Player
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.scout.advice import SAMPLES_A_SECOND, advise
from courtside.blacktop.scout.knowledge import Goal, Knowledge
from courtside.blacktop.seats import read_site

_YEAR = 366 * 24 * 3600
_LONGEST_THOUGHT = 60
_NOTHING = Reading((Order(),) * len(SEATS), (), (), (), (), (), ())


class Match:
    """A match of Chaos Blacktop, as its host has it. It begins with round 0, in which a move is a start.

    `garnets` gives what any player brings, if not 3, and `usernames` the other names under which they
    write. `bots` names the seats that bots play; whoever knows the `seed` can foretell their orders.
    """

    def __init__(
        self,
        team_a: Sequence[str],
        team_b: Sequence[str],
        *,
        team_names: tuple[str, str] = ("Team A", "Team B"),
        title: str = "",
        house_rules: Mapping[str, str] | None = None,
        garnets: Mapping[str, int] | None = None,
        usernames: Mapping[str, Collection[str]] | None = None,
        hosts: Collection[str] = (),
        bots: Collection[str] = (),
        seed: int | None = None,
    ) -> None:
        sheet = read_script(
            {
                "teams": {"A": _names(team_a), "B": _names(team_b)},
                "team_names": dict(
                    zip("AB", fields.sequence(_names(team_names), "team_names", 2), strict=True)
                ),
                "house_rules": dict(house_rules or {}),
                "position": {"players": {name: {"garnets": held} for name, held in (garnets or {}).items()}},
            }
        )
        roster, rng = sheet.roster, SystemRandom()
        aliases = {roster.seat(name): _names(others) for name, others in (usernames or {}).items()}
        match = HostedMatch(
            sheet,
            bots=frozenset(map(roster.seat, _names(bots))),
            seed=rng.getrandbits(48) if seed is None else seed,
        )
        match = with_names(match, title, roster, (aliases.get(s, ()) for s in SEATS), _names(hosts))
        self._record = Record.new(match.identified(rng), time.time())

    @property
    def round(self) -> int | None:
        """The round that is taking orders, or None once the match is over."""
        return self._record.match.open_round

    @property
    def over(self) -> bool:
        return self.round is None

    @property
    def score(self) -> tuple[int, int]:
        return score_of(self._sheet.state)

    @property
    def rack(self) -> int:
        return self._sheet.state.rack

    @property
    def players(self) -> dict[str, Player]:
        return dict(zip(self._sheet.roster.names, self._sheet.state.players, strict=True))

    @property
    def rounds(self) -> dict[int, Round]:
        """Those that have been played, by number."""
        return {number: Round.of(self._sheet, number) for number in self._sheet.rounds}

    @property
    def awards(self) -> Awards | None:
        return Awards.of(self._sheet)

    @property
    def orders(self) -> dict[str, Order]:
        """The open round's, as they stand."""
        pairs = zip(self._sheet.roster.names, self._reading().orders, strict=True)
        return {name: order for name, order in pairs if order != Order()}

    @property
    def missing(self) -> list[str]:
        """Those of whom nothing has been heard in the open round."""
        return [self._sheet.roster.names[seat] for seat in self._reading().missing]

    @property
    def questions(self) -> list[Question]:
        return [Question.of(problem, self._sheet.roster) for problem in self._reading().problems]

    def order(self, player: str, action: str | None = None, move: str | None = None, buy: int = 0) -> None:
        """Give a player's whole order, in place of any other."""
        number, seat = self._open(), self._seat(player)
        order = read_order({"action": action, "move": move, "buy": buy})
        if number == 0 and (order.action or order.buy):
            raise IllegalError("the pre-game round takes only a move, which is where the player starts")
        self._do(steps.ByHand(number, tuple((seat, part, getattr(order, part)) for part in PARTS)))

    def paste(self, text: str, *, by: str | None = None) -> list[Question]:
        """Read orders as the desk does, and give the open `questions`. Text `by` a player counts for no other."""
        number, now, text = self._open(), int(time.time()), fields.string(text, "the paste")
        if by is None:
            offset, changes = time.localtime(now).tm_gmtoff // 60, local_clock_changes(now - _YEAR, now)
            self._do(steps.Paste(number, text, offset, clock_changes=changes))
        else:
            seat, inbox = self._seat(by), self._record.match.window(number).inbox
            # Times are whole seconds, and a message that repeats both text and time would count once.
            later = (paste.sent + 1 for paste in inbox.pastes if paste.onto == seat and paste.sent)
            self._do(steps.Paste(number, text, 0, seat, sent=max([now, *later])))
        return self.questions

    def answer(self, question: Question, choice: str) -> None:
        """Settle a question with one of its `choices`."""
        if question not in self.questions:
            raise IllegalError("that question is no longer open")
        if choice not in question.choices:
            raise InputError(
                f"{shown(choice)} is not a choice; use {listed(map(shown, question.choices), 'or')}"
            )
        self._do(steps.Choose.of(self._open(), question.choice(choice)))

    def resolve(self, *, force: bool = False) -> None:
        """Play the open round, with the defaults for what is missing. With `force`, so is what is unclear."""
        number, reading = self._open(), self._reading()
        if reading.problems and not force:
            unsettled = plural(len(reading.problems), "question")
            raise IllegalError(f"{unsettled} must be answered first, or resolve with force=True")
        self._do(steps.Resolve(number, reading.orders))

    def messages(self, *, site: str = "") -> list[Message]:
        """What to send at this point. Given the address of a Courtside `site`, they link to it."""
        match, sandbox, site = self._record.match, self._record.sandbox, site and read_site(site)
        if match.started:
            written = posts.after_round(match, match.sheet.played, sandbox=sandbox, site=site)
            written += posts.final(match, sandbox=sandbox, site=site)
        else:
            written = posts.opening(match, sandbox=sandbox, site=site)
            written += posts.invitations(match, sandbox=sandbox, site=site)
            written += posts.departures(match, None, sandbox=sandbox)
        return self._addressed(written)

    def rules_post(self) -> list[Message]:
        """The whole game as this match plays it, for everyone."""
        return self._addressed(stories.rules_post(self._record.match, sandbox=self._record.sandbox))

    def recap(self) -> list[Message]:
        """The story of a match that is over, for everyone."""
        return self._addressed(
            stories.recap(self._sheet, self._record.match.departures, sandbox=self._record.sandbox)
        )

    def quit(self, player: str, *, substitute: str | None = None, bot: bool = False) -> None:
        """A player leaves (B20). A `substitute` takes the seat, or else a `bot` or the defaults play it."""
        seat, rng = self._seat(player), SystemRandom()
        if substitute is None:
            self._do(steps.Leave(seat, "bot" if bot else "defaults", seed=rng.getrandbits(48)))
        elif bot:
            raise InputError("a seat goes to a substitute or to a bot, not to both")
        else:
            self._do(steps.Leave(seat, "substitute", substitute, person=new_person(rng)))

    def vote(self, voter: str, candidate: str | None) -> None:
        """A winner's vote among several candidates. None abstains."""
        choice = None if candidate is None else self._seat(candidate)
        self._do(steps.Decide.of(self._ending().vote(self._seat(voter), choice)))

    def pick(self, candidate: str) -> None:
        """The host's choice, when nobody votes or the vote is split."""
        self._do(steps.Decide.of(self._ending().pick(self._seat(candidate))))

    def give(self, giver: str, receiver: str) -> None:
        """Pass on a Token of Life."""
        self._do(steps.Decide.of(self._ending().give(self._seat(giver), self._seat(receiver))))

    def undo(self) -> None:
        """Take back the last change, whatever it was."""
        self._record = self._record.undo()

    def redo(self) -> None:
        self._record = self._record.redo()

    def advice(self, player: str, goal: str = "survive", seconds: float = 1.0) -> Order:
        """An order for the open round, from what that player alone may know. `goal` is survive, token or team.

        `seconds` is turned into a count of play-outs, so that the same knowledge always gives the same order.
        """
        number, seat = self._open(), self._seat(player)
        if not 0 <= decode(float, seconds, "seconds") <= _LONGEST_THOUGHT:
            raise InputError(f"seconds must be from 0 to {_LONGEST_THOUGHT}, not {shown(seconds)}")
        known = replace(Knowledge.of(self._sheet, [seat]), pre_game=not number)
        samples = max(1, round(seconds * SAMPLES_A_SECOND))
        *_, found = advise(known, fields.one_of(goal, "goal", Goal), samples)
        return found.order

    def simulate(
        self, a: str | Json = "strong", b: str | Json = "strong", *, games: int = 1000, seed: int = 0
    ) -> Odds:
        """Play the rest of the match many times. Each team is one of BOTS, or a playbook's JSON."""
        return odds(self._record.match, a, b, games, seed)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the desk's own file, which holds every secret. It is written whole or not at all."""
        target = Path(path).resolve()
        draft = target.with_name(f"{target.name}.part")
        try:
            draft.write_text(self._record.to_text(), encoding="utf-8")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Match":
        with at(str(path)):
            check_size(Path(path).stat().st_size)
            record = Record.from_json(fields.document(json_text(Path(path).read_bytes(), "a saved match")))
        match = cls.__new__(cls)
        match._record = record
        return match

    def __repr__(self) -> str:
        stage = "over" if self.round is None else f"{round_name(self.round)} is open"
        return f"<Match {self._sheet.title!r}: {self.score[0]}-{self.score[1]}, {stage}>"

    def _repr_svg_(self) -> str:
        sheet = self._sheet
        return picture(Scene(sheet.roster, sheet.rules.clockwise, pieces_of(sheet.state), sheet.state.rack))

    @property
    def _sheet(self) -> Scoresheet:
        return self._record.match.sheet

    def _seat(self, name: str) -> int:
        return self._sheet.roster.seat(fields.string(name, "a player's name"))

    def _open(self) -> int:
        if self.round is None:
            raise IllegalError("the match is over")
        return self.round

    def _ending(self) -> Ending:
        if not self._sheet.ending:
            raise IllegalError("the match is not over")
        return self._sheet.ending

    def _reading(self) -> Reading:
        return _NOTHING if self.over else self._record.match.read(self._record.sent.values())

    def _addressed(self, written: list[posts.Post]) -> list[Message]:
        names = self._sheet.roster.names
        return [Message(None if post.seat is None else names[post.seat], post.text) for post in written]

    def _do(self, step: steps.Step) -> None:
        self._record = self._record.do(step, time.time())


def _names(names: Collection[str]) -> list[str]:
    """One name may stand for a list of one, and is never taken letter by letter."""
    return [names] if isinstance(names, str) else [fields.string(name, "a name") for name in names]
