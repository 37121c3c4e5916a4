"""What `courtside.matchups` offers: a thin layer over the rules, the bots and the solver."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.markup import Html, el
from courtside.matchups import bots, rules, script
from courtside.matchups.bots import Level
from courtside.matchups.drawing import card
from courtside.matchups.rules import Cycle, Result, Side, codes, parse_token
from courtside.matchups.solver import thinking

__all__ = ["Bot", "Cycle", "Game", "IllegalError", "InputError", "Level", "Result", "Side", "Solution"]


@dataclass(frozen=True)
class Solution:
    """`value` is your expected result: 1 for a win, 0.5 for a tie. It is `exact` if no guess lies beneath it.

    `you` and `bot` are each side's best mix, as a chance for each token. `values` has what each of your
    tokens is worth against that mix of the bot's.
    """

    value: float
    exact: bool
    you: dict[str, float]
    bot: dict[str, float]
    values: dict[str, float]


class Game:
    """A game of Match-Ups between `you` and `bot`, each a lineup such as "OP3,OA2,OS1,DP2,DA1".

    Pairs are always (you, bot). A pick is a token's code, or its slot counted from 0.
    A `bench` of 3 is Streetball.
    """

    def __init__(
        self, you: str | Sequence[str], bot: str | Sequence[str], *, cycle: str = "standard", bench: int = 4
    ) -> None:
        yours, theirs = (lineup if isinstance(lineup, str) else list(lineup) for lineup in (you, bot))
        start, _ = script.read_script(
            {"you": yours, "bot": theirs, "house_rules": {"cycle": cycle, "bench": bench}}
        )
        self._positions = [start]
        self._plays: list[script.Picks] = []

    @property
    def position(self) -> rules.Position:
        return self._positions[-1]

    @property
    def scores(self) -> tuple[int, int]:
        return self.position.scores

    @property
    def result(self) -> Result | None:
        """From your side, or None while the game goes on."""
        return self.position.result

    @property
    def plays(self) -> list[tuple[str, str]]:
        yours, theirs = self.position.lineups
        return [(yours[mine].code, theirs[other].code) for mine, other in self._plays]

    def available(self, side: str | Side = "you") -> list[str]:
        """The tokens that are not benched."""
        side = _side(side)
        return [self.position.lineups[side][slot].code for slot in self.position.available(side)]

    def play(self, you: str | int, bot: str | int) -> None:
        picks = self._slot(Side.YOU, you), self._slot(Side.BOT, bot)
        self._positions.append(rules.play(self.position, *picks))
        self._plays.append(picks)

    def undo(self) -> None:
        if not self._plays:
            raise IllegalError("there is nothing to undo")
        del self._positions[-1], self._plays[-1]

    def solve(self, seconds: float = 2) -> Solution:
        """Think for at most about this long."""
        position = self.position
        view = thinking.solve(position, thinking.read_seconds(seconds))
        mixes: tuple[dict[str, float], dict[str, float]] = ({}, {})
        for side in Side:
            for token, chance in zip(position.lineups[side], view.mixes[side], strict=True):
                if chance > 0:
                    mixes[side][token.code] = mixes[side].get(token.code, 0) + chance
        worths = zip(position.lineups[Side.YOU], view.values(), strict=True)
        values = {token.code: value for token, value in worths if value is not None}
        return Solution(view.value, view.exact, *mixes, values)

    def to_script(self) -> Json:
        """The JSON that `courtside matchups run` and `solve` read."""
        return script.write_script(self._positions[0], self._plays)

    @classmethod
    def from_script(cls, value: Json) -> "Game":
        game = cls.__new__(cls)
        start, game._plays = script.read_script(value)
        game._positions = script.replay(start, game._plays)
        return game

    def __repr__(self) -> str:
        yours, theirs = map(codes, self.position.lineups)
        return f"<Game {yours} v {theirs}: {self._standing()}>"

    def _repr_html_(self) -> str:
        rows = [self._row(side) for side in (Side.BOT, Side.YOU)]
        return el("table", el("caption", self._standing().capitalize()), rows, style="font-family:sans-serif")

    def _standing(self) -> str:
        stage = f"a {self.result}" if self.result else f"play {self.position.played + 1}"
        return f"you {self.scores[0]}, bot {self.scores[1]}, {stage}"

    def _row(self, side: Side) -> Html:
        cells = [
            el(
                "td",
                el("div", card(token), style=f"width:5.5em;opacity:{0.35 if wait else 1}"),
                el("small", f"benched for {wait}" if wait else token.code),
                style="text-align:center",
            )
            for token, wait in zip(self.position.lineups[side], self.position.benches[side], strict=True)
        ]
        return el("tr", el("th", side.name.title(), scope="row"), cells)

    def _slot(self, side: Side, pick: str | int) -> int:
        if not isinstance(pick, str):
            return fields.count(pick, "a slot")
        token, lineup = parse_token(pick), self.position.lineups[side]
        slots = [slot for slot, held in enumerate(lineup) if held == token]
        if not slots:
            whose = "your" if side is Side.YOU else "the bot's"
            raise IllegalError(f"{token.code} is not in {whose} lineup, {codes(lineup)}")
        return min(slots, key=self.position.benches[side].__getitem__)


class Bot:
    """One of the page's opponents. The Legend thinks for `seconds`, so only the others repeat with a `seed`."""

    def __init__(self, level: str = "legend", *, seed: int | None = None, seconds: float = 1) -> None:
        self.level, self.seconds = fields.one_of(level, "level", Level), thinking.read_seconds(seconds)
        self._rng = Random(seed)

    def lineup(self, cycle: str = "standard", bench: int = 4) -> str:
        return codes(
            bots.bot_lineup(self.level, script.read_house({"cycle": cycle, "bench": bench}), self._rng)
        )

    def pick(self, game: Game, side: str | Side = "bot") -> str:
        """Its token for the next play. It is not told the other side's."""
        position, side = game.position, _side(side)
        if position.result:
            raise IllegalError("the game is over")
        if self.level is Level.LEGEND and len(position.choices(side)) > 1:
            mix = thinking.solve(position, self.seconds).mixes[side]
        else:
            mix = bots.quick_mix(self.level, position, side)
        return position.lineups[side][bots.draw(mix, self._rng.random())].code

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"


def _side(side: str | Side) -> Side:
    return side if isinstance(side, Side) else Side[fields.one_of(side, "side", ("you", "bot")).upper()]
