"""What a match answers with."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from courtside.base import fields
from courtside.base.fields import Json
from courtside.blacktop.bots import Strategy
from courtside.blacktop.drawing import Scene, court_svg, outcome_scene
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.reading import Choice, Problem
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.state import Roster, State, Team
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.simulate import Simulation, play_games, report, summarise


class Message(NamedTuple):
    """Text that fits one Discord message. `to` is the one player who may see it, or None for everyone."""

    to: str | None
    text: str


@dataclass(frozen=True)
class Question:
    """A pasted line that is not clear. The likeliest of the `choices` is first."""

    player: str | None
    line: str
    text: str
    choices: tuple[str, ...]
    _problem: Problem = field(repr=False)

    @staticmethod
    def of(problem: Problem, roster: Roster) -> "Question":
        player = None if problem.seat is None else roster.names[problem.seat]
        labels = tuple(choice.label for choice in problem.choices)
        return Question(player, problem.text, problem.message, labels, problem)

    def choice(self, label: str) -> Choice:
        return self._problem.choices[self.choices.index(label)]


@dataclass(frozen=True)
class Round:
    """A resolved round. Its `story` and its picture tell everyone's secrets, so they are for the host."""

    number: int
    score: tuple[int, int]
    rack: int
    story: tuple[str, ...] = field(repr=False)
    _scene: Scene = field(repr=False, compare=False)

    @staticmethod
    def of(sheet: Scoresheet, number: int) -> "Round":
        played, roster = sheet.rounds[number], sheet.roster
        story = (
            f"{location}: {line.text}"
            for location, lines in explain.by_location(played, roster).items()
            for line in lines
        )
        scene = outcome_scene(played, roster, sheet.rules_after(number - 1).clockwise)
        return Round(number, score_of(played.after), played.after.rack, tuple(story), scene)

    def __str__(self) -> str:
        return "\n".join(self.story)

    def _repr_svg_(self) -> str:
        return picture(self._scene)


@dataclass(frozen=True)
class Awards:
    """`tokens` are those held after any gifts, and `garnets` those earned.

    `candidate` is the Elimination Candidate. It is None until the `voters`, or failing them the host,
    have chosen among several `candidates`.
    """

    tokens: dict[str, int]
    garnets: dict[str, int]
    candidates: tuple[str, ...]
    voters: tuple[str, ...]
    candidate: str | None

    @staticmethod
    def of(sheet: Scoresheet) -> "Awards | None":
        ending, names = sheet.ending, sheet.roster.names
        if not ending:
            return None
        return Awards(
            {name: held for name, held in zip(names, ending.tokens, strict=True) if held},
            dict(zip(names, ending.awards.garnets, strict=True)),
            tuple(names[seat] for seat in ending.awards.candidates),
            tuple(names[seat] for seat in ending.awards.voters),
            None if ending.candidate is None else names[ending.candidate],
        )


def score_of(state: State) -> tuple[int, int]:
    return state.score(Team.A), state.score(Team.B)


def picture(scene: Scene) -> str:
    """With a width, or a notebook stretches it across the page."""
    return court_svg(scene).replace("<svg ", '<svg width="480" ', 1)


@dataclass(frozen=True)
class Odds:
    """The chances that team A wins, that team B does, and of a tie. `summary` has every estimate."""

    a: float
    b: float
    tie: float
    summary: Json = field(repr=False)

    def __str__(self) -> str:
        return "\n".join(report(self.summary))


def odds(match: HostedMatch, a: Strategy | Json, b: Strategy | Json, games: int, seed: int) -> Odds:
    """The orders that the open round has so far are kept, and the bots fill in the rest."""
    sheet, orders = match.sheet, match.read().orders
    first, second = (read_playbook(bot) if isinstance(bot, dict) else bot for bot in (a, b))
    simulation = Simulation(
        sheet, (first, second), fields.count(games, "games"), fields.count(seed, "seed", -fields.LARGEST)
    )
    if match.started:
        simulation = replace(simulation, fixed=(orders,))
    else:
        simulation = replace(simulation, starts=tuple(order.move for order in orders))
    summary = summarise(simulation, play_games(simulation, range(simulation.games)))
    a_wins, b_wins, tie = (summary["chances"][side]["value"] for side in ("A", "B", "tie"))
    return Odds(a_wins, b_wins, tie, summary)
