"""A match against bots: a scoresheet with bots in the other seats, its guided first rounds, and a look back at it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, NamedTuple

from courtside.base import fields
from courtside.base.codec import Between, Format, Time
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.blacktop.bots import BOTS, Strategy, bot_orders
from courtside.blacktop.rules.awards import Awards, decide
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order, legal_actions
from courtside.blacktop.rules.state import ROUNDS, SEATS, TEAM_SIZE, Roster, State, Team, opening
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.scout.knowledge import Knowledge

ROSTER = Roster(("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"), ("Your team", "Opponents"))
EASY_SIDE = "partners"
_NO_ORDERS = (Order(),) * TEAM_SIZE
_MARKER = Team.B.seats[0]
"""The opponent who follows the player through the guided rounds."""


class Lesson(NamedTuple):
    """What the player does in a guided round, and what the opponents and the teammates who stand there do."""

    action: Action
    opponents: Action
    teammates: Action


LESSONS = {
    1: Lesson(Action.SHOOT, Action.ASSIST, Action.JUMP),
    2: Lesson(Action.SWIPE, Action.SHOOT, Action.JUMP),
    3: Lesson(Action.SHOOT, Action.JUMP, Action.JUMP),
}
"""By round: a basket, a steal, and a shot that is blocked."""


def _known_bot(bot: Strategy) -> Strategy:
    return fields.one_of(bot, "bot", BOTS) if isinstance(bot, str) else bot


@dataclass(frozen=True, slots=True)
class Practice:
    """The whole truth, which a screen may show only once it is `over`. Until then it shows what is `known`.

    The player takes `seat` of team A, or with None all four. Teammates who `confer` tell what they know and plan.
    `draft` has the player's orders for the open round, and for a teammate the Assist that they were asked for.
    """

    opponents: Annotated[Strategy, _known_bot] = "strong"
    teammates: Annotated[Strategy, _known_bot] = "strong"
    seat: Annotated[int, Between(0, TEAM_SIZE - 1)] | None = 0
    confer: bool = True
    seed: int = 0
    sheet: Scoresheet = Scoresheet("", ROSTER, HouseRules(), State())  # noqa: RUF009 (it is frozen)
    draft: tuple[Order, ...] = _NO_ORDERS
    pre_game: bool = False
    guided: bool = False
    when: Time = 0

    def __post_init__(self) -> None:
        if self.sheet.start != opening([player.location for player in self.sheet.start.players]):
            raise InputError("a practice match must begin from the pre-game round")
        if self.pre_game and self.sheet.orders:
            raise InputError("a practice match that has rounds cannot be in its pre-game round")
        if len(self.draft) != TEAM_SIZE:
            raise InputError(f"the draft needs {TEAM_SIZE} orders, not {len(self.draft)}")

    @property
    def mine(self) -> range:
        return Team.A.seats if self.seat is None else range(self.seat, self.seat + 1)

    @property
    def open_round(self) -> int:
        return 0 if self.pre_game else self.sheet.played + 1

    @property
    def over(self) -> bool:
        return self.sheet.played == ROUNDS

    @property
    def lesson(self) -> Lesson | None:
        return LESSONS.get(self.open_round) if self.guided and self.seat is not None else None

    @property
    def known(self) -> Knowledge:
        others = [seat for seat in Team.A.seats if self.confer and seat not in self.mine]
        roster = replace(self.sheet.roster, team_names=("Us", "Them"))
        return replace(Knowledge.of(self.sheet, [*self.mine, *others]), roster=roster, pre_game=self.pre_game)

    @property
    def plans(self) -> dict[int, Order]:
        """What the bot teammates say that they will do, given the draft. They keep their word."""
        return _teammates(self) if self.confer else {}

    def anew(self, seed: int) -> "Practice":
        """With the same sides and rules."""
        sheet = Scoresheet("", ROSTER, self.sheet.rules, State())
        return replace(self, seed=seed, sheet=sheet, draft=_NO_ORDERS, pre_game=True, guided=False)

    def with_orders(self, orders: Mapping[int, Order]) -> "Practice":
        """An Assist that was asked for lapses when the player no longer shoots."""
        draft = [orders.get(seat, order) for seat, order in enumerate(self.draft)]
        if self.seat is not None and draft[self.seat].action is not Action.SHOOT:
            draft = [order if seat == self.seat else Order() for seat, order in enumerate(draft)]
        return replace(self, draft=tuple(draft))

    def locked_in(self) -> "Practice":
        """After the open round, played with the draft as it stands."""
        if self.over:
            raise IllegalError("the match is over")
        orders = dict(enumerate(self.draft)) | _teammates(self) | _opponents(self)
        given = [orders[seat] for seat in SEATS]
        sheet = self.sheet.corrected(0, given) if self.pre_game else self.sheet.with_round(given)
        return replace(self, sheet=sheet, draft=_NO_ORDERS, pre_game=False)


def _beside_player(practice: Practice, team: Team, action: Action) -> dict[int, Order]:
    players = practice.sheet.state.players
    here = players[practice.mine[0]].location
    beside = (seat for seat in team.seats if players[seat].location is here and seat not in practice.mine)
    return {seat: Order(action if action in legal_actions(players[seat]) else Action.JUMP) for seat in beside}


@lru_cache(maxsize=2)  # Each drawing of the screen asks again.
def _teammates(practice: Practice) -> dict[int, Order]:
    heard = dict(enumerate(practice.draft)) if practice.confer else {}
    if lesson := practice.lesson:
        heard |= _beside_player(practice, Team.A, lesson.teammates)
    seats = [seat for seat in Team.A.seats if seat not in practice.mine]
    return bot_orders(
        practice.sheet, seats, practice.seed, practice.teammates, heard, pre_game=practice.pre_game
    )


def _opponents(practice: Practice) -> dict[int, Order]:
    """Only in the guided rounds, which say so, are they told anything of the player."""
    lesson = practice.lesson
    heard = _beside_player(practice, Team.B, lesson.opponents) if lesson else {}
    if practice.guided and practice.open_round < max(LESSONS):
        heard[_MARKER] = replace(heard.get(_MARKER, Order()), move=practice.draft[practice.mine[0]].move)
    sheet, seed = practice.sheet, practice.seed
    return bot_orders(sheet, Team.B.seats, seed, practice.opponents, heard, pre_game=practice.pre_game)


FORMAT = Format("courtside-practice", Practice, (dict,))
"""Version 2 added only fields that have defaults."""


def write_practice(practice: Practice) -> Json:
    """The scoresheet's keys stand beside the others, so that the file is also a script and a replay."""
    saved = FORMAT.write(practice)
    sheet: Json = saved.pop("sheet")
    return sheet | saved


def read_practice(value: object) -> Practice:
    saved = fields.mapping(value, "a practice match")
    return FORMAT.read({**saved, "sheet": saved})


def _fate(awards: Awards, seat: int) -> str:
    """The words that follow "you would"."""
    if seat in awards.tokens:
        return f"earn {plural(awards.tokens[seat], 'Token')} of Life"
    if seat in awards.candidates:
        return (
            "face the vote for Elimination Candidate"
            if awards.candidates[1:]
            else "be the Elimination Candidate"
        )
    return "be safe, with no Token"


def _worth(awards: Awards, seat: int) -> float:
    return awards.tokens.get(seat, 0) - (seat in awards.candidates) / len(awards.candidates)


def how_close(sheet: Scoresheet, seat: int) -> list[str]:
    """The fewest points of the player's own that would have made the end better for them, and worse."""
    awards, lines = sheet.awards, []
    assert awards

    def with_points(change: int) -> Awards:
        return decide(
            [total + change * (each == seat) for each, total in enumerate(awards.points)], sheet.rules
        )

    more, fewer = range(1, 3 * ROUNDS), range(-1, -awards.points[seat] - 1, -1)
    for changes, word, sign in ((more, "more", 1), (fewer, "fewer", -1)):
        for change in changes:
            if sign * (_worth(other := with_points(change), seat) - _worth(awards, seat)) > 0:
                points = "point" if abs(change) == 1 else "points"
                lines.append(f"With {abs(change)} {word} {points}, you would {_fate(other, seat)}.")
                break
    return lines


class Verdict(NamedTuple):
    round: int
    words: str


def _other_actions(sheet: Scoresheet, seat: int) -> Iterator[tuple[int, Action, Awards]]:
    """How the match ends if one action of the player's is changed, and every other order stands."""
    for number, played in sheet.rounds.items():
        orders = list(sheet.orders_of(number))
        for action in legal_actions(played.before.players[seat]):
            if action is not played.orders[seat].action:
                orders[seat] = replace(orders[seat], action=action)
                awards = sheet.corrected(number, orders).awards
                assert awards
                yield number, action, awards


def turning_round(sheet: Scoresheet, seat: int) -> Verdict:
    """Where another action would have bettered the player's fate most; else spoilt it most; else moved their points."""
    awards = sheet.awards
    assert awards

    def weight(case: tuple[int, Action, Awards]) -> tuple[float, float, int, int]:
        number, _, other = case
        gain = _worth(other, seat) - _worth(awards, seat)
        return max(gain, 0), abs(gain), abs(other.points[seat] - awards.points[seat]), number

    number, action, other = max(_other_actions(sheet, seat), key=weight)
    played = sheet.rounds[number]
    did = f"You chose {played.orders[seat].action.title()} in {played.before.players[seat].location}"
    gain, points = _worth(other, seat) - _worth(awards, seat), other.points[seat] - awards.points[seat]
    if _fate(other, seat) != _fate(awards, seat):
        verdict, end = "." if gain > 0 else ", and that was right.", f"you would {_fate(other, seat)}"
    else:
        verdict, end = ".", f"you would end on {plural(awards.points[seat] + points, 'point')}"
    return Verdict(number, f"{did}{verdict} With {action.title()}, and every other order as it was, {end}.")
