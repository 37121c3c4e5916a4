"""The one odds panel: bots play the rest of the match many times over, and again after every change."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from courtside.base import codec, fields, links
from courtside.base.fields import LARGEST, Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.blacktop.bots import BOTS
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS, SEATS, Location, State, Team
from courtside.blacktop.scoresheet import NO_ORDERS, Scoresheet
from courtside.blacktop.simulate import (
    BOTS_PICK,
    Simulation,
    read_simulation,
    sample_game,
    table_csv,
    write_simulation,
)
from courtside.blacktop.simulate.games import read_strategy
from courtside.ui.blacktop.parts.frame import location_field
from courtside.ui.blacktop.parts.house_rules import option_of
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.sandbox import figures
from courtside.ui.blacktop.sandbox.replay import open_replay
from courtside.ui.blacktop.sandbox.strategies import strategy_field
from courtside.ui.kit import forms
from courtside.ui.kit.charts import share_bar
from courtside.ui.kit.forms import Field, FilledForm, Form
from courtside.ui.kit.house_rules import BLACKTOP
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, notice, panel, percent, progress, segmented

_GAMES = (400, 1000, 2000, 5000, 10_000, 100_000)
_ENOUGH = 50
"""Until so many games are played, the figures are shown faintly."""
_PAUSE_SECONDS = 0.3
_PAGES = ("Players", "Margins", "Court", "Replays", "Options")

_Strategy = Annotated[Any, read_strategy]
_Starts = tuple[Location | None, ...]


def _eight(starts: _Starts) -> _Starts:
    fields.sequence(list(starts), "starts", len(SEATS))
    return starts


@dataclass(frozen=True)
class Choices:
    """What the user has chosen in the panel. `compare` names the house rules that a second set switches."""

    bots: tuple[_Strategy, _Strategy] = ("strong", "strong")
    games: Annotated[int, codec.Between(1)] = _GAMES[0]
    seed: Annotated[int, codec.Between(-LARGEST)] = 0
    one_round: bool = False
    starts: Annotated[_Starts, _eight] | None = None
    """With these, a whole match is played, from its pre-game round."""
    compare: tuple[Annotated[str, lambda name: fields.one_of(name, "house rule", OPTIONS)], ...] = ()
    second: bool = False
    """The court and the replays are under the second set."""


class Question(NamedTuple):
    """What a screen asks about: the round after `sheet` with these orders, or else a `playbook`'s whole match."""

    sheet: Scoresheet
    orders: tuple[Order, ...] = NO_ORDERS
    secret: bool = False
    playbook: Playbook | None = None


def _flipped(rules: HouseRules, *names: str) -> HouseRules:
    for name in names:
        rules = rules.switched(name, next(other for other in OPTIONS[name] if other != getattr(rules, name)))
    return rules


def _decides(question: Question, choices: Choices) -> bool:
    """Whether the orders leave nothing to chance."""
    last = choices.one_round or question.sheet.played == ROUNDS - 1
    return last and not choices.starts and all(order.action and order.move for order in question.orders)


def _simulation(question: Question, choices: Choices) -> Simulation:
    sheet, starts = question.sheet, choices.starts or (BOTS_PICK if question.playbook else None)
    fixed = () if starts or _decides(question, choices) else (question.orders,)
    if starts:
        sheet = Scoresheet(
            sheet.title, sheet.roster, sheet.rules, State() if sheet.start.played else sheet.start
        )
    bots = question.playbook or choices.bots[0], choices.bots[1]
    versus = _flipped(sheet.rules, *choices.compare) if choices.compare else None
    one_round = choices.one_round and not starts
    return Simulation(sheet, bots, choices.games, choices.seed, starts, fixed, one_round, versus)


def _differences(choices: Choices) -> Json:
    usual = codec.encode(Choices())
    return {key: value for key, value in codec.encode(choices).items() if value != usual[key]}


def open_old_link(page: Page, packed: str = "", side: str = "") -> Screen:
    """Old links to the odds lead to the round board, with this panel open."""
    data = links.unpack(packed) if packed else write_simulation(Simulation(starts=BOTS_PICK))
    if "bots" not in data:
        return Elsewhere(page, f"round/{links.pack(data | {'odds': {}})}")
    old = read_simulation(data)
    choices = Choices(
        old.bots, old.games, old.seed, old.one_round, old.starts, figures.compared(old), bool(side)
    )
    sheet = old.sheet.with_round(old.fixed[0] if old.fixed else NO_ORDERS)
    if old.starts:  # A whole match has no one position, so the board shows how its first game begins.
        sheet = sample_game(old, 0).up_to(1)
    return Elsewhere(page, f"round/{links.pack(sheet.to_json() | {'odds': _differences(choices)})}")


class OddsPanel:
    """Its screen passes on its `jobs`, and keeps what is `chosen` in the address each time `on_choose` is called."""

    def __init__(
        self, page: Page, question: Callable[[], Question], chosen: Json, on_choose: Callable[[], object]
    ) -> None:
        self._page, self._question, self._on_choose = page, question, on_choose
        self._choices = codec.decode(Choices, chosen, "the odds")
        self._form = Form(page, "odds", self._fields, dict)
        self._game = Form(page, "odds-game", self._game_field, lambda values: values["game"] - 1)
        self._shown, self._layer, self._team = _PAGES[0], "points", Team.A
        self._stopped: Simulation | None = None
        self._last: tuple[Json, Simulation] | None = None
        """The latest whole answer, which stays in view, faintly, until the next begins to come."""

    @property
    def simulation(self) -> Simulation:
        return _simulation(self._question(), self._choices)

    def chosen(self) -> Json:
        return _differences(self._choices)

    def jobs(self) -> list[Job]:
        simulation = self.simulation
        if simulation == self._stopped:
            return []
        others = (self._job(rival) for rival in self._rivals().values() if rival != simulation)
        return [replace(self._job(simulation), then=partial(self._finished, simulation)), *others]

    def _job(self, simulation: Simulation) -> Job:
        return Job("blacktop.simulate", write_simulation(simulation), pause=_PAUSE_SECONDS)

    def _rivals(self) -> dict[str, Simulation]:
        """A playbook is tried against every bot."""
        simulation = self.simulation
        bots = BOTS if self._question().playbook else ()
        return {bot: replace(simulation, bots=(simulation.bots[0], bot)) for bot in bots}

    def _finished(self, simulation: Simulation, summary: Json) -> None:
        self._last = summary, simulation
        odds = (
            f"{name} {percent(summary['chances'][team]['value'])}"
            for team, name in summary["team_names"].items()
        )
        self._page.announce(f"{plural(summary['games'], 'game')} played. {', '.join(odds)}.")

    def _choose(self, what: str, value: Any) -> None:
        self._choices = replace(self._choices, **{what: value})
        self._on_choose()

    def _choose_item(self, what: str, place: int, value: object) -> None:
        items = list(getattr(self._choices, what))
        items[place] = value
        self._choose(what, tuple(items))

    def _choose_whole_match(self, whole: bool) -> None:
        self._choose("starts", BOTS_PICK if whole else None)

    def _turn_to(self, what: str, value: object) -> None:
        setattr(self, what, value)

    def _stop(self) -> None:
        self._stopped = self.simulation

    def _run_again(self) -> None:
        self._stopped = None
        self._page.jobs.retry()

    def _export(self) -> None:
        if summary := self._page.jobs[self._job(self.simulation)].answer:
            self._page.download("courtside-simulation.csv", table_csv(summary))

    def _replay(self, index: int) -> None:
        game = sample_game(self.simulation, index, self._choices.second)
        open_replay(self._page, game, secret=self._question().secret)

    def _game_field(self) -> dict[str, Field]:
        return {"game": forms.number("Game number", 1, self._choices.games, 1)}

    def _fields(self) -> dict[str, Field]:
        choices, sheet = self._choices, self._question().sheet

        def switched(names: tuple[str, ...]) -> str:
            other = _flipped(sheet.rules, *names)
            return (
                ", ".join(f"{BLACKTOP[n].title}: {option_of(other, n).label.lower()}" for n in names)
                or "Nothing"
            )

        def choose(what: str) -> Callable[[Any], None]:
            return partial(self._choose, what)

        sets = {" ".join(names): names for names in ((), *((name,) for name in BLACKTOP), choices.compare)}
        sizes = {str(games): f"{games:,}" for games in sorted({*_GAMES, choices.games})}
        labels = {word: switched(names) for word, names in sets.items()}
        found = {
            "games": Field("Games", choices.games, int, choose("games"), sizes),
            "compare": Field(
                "Compare with", " ".join(choices.compare), sets.__getitem__, choose("compare"), labels
            ),
            "seed": forms.number("Seed", choices.seed, LARGEST, -LARGEST, apply=choose("seed")),
            "one-round": Field("Play only this round", choices.one_round, apply=choose("one_round")),
            "whole": Field("Play a whole new match", bool(choices.starts), apply=self._choose_whole_match),
        }
        for place, (team, bot) in enumerate(zip(Team, choices.bots, strict=True)):
            pick = partial(self._choose_item, "bots", place)
            found[team] = strategy_field(self._page, sheet.roster.team_name(team), bot, pick)
        for seat, start in enumerate(choices.starts or ()):
            fix = partial(self._choose_item, "starts", seat)
            found[f"start-{seat}"] = location_field(sheet.roster.names[seat], start, "Bot's pick", apply=fix)
        return found

    def view(self) -> Html:
        question, simulation, filled = self._question(), self.simulation, self._form.read()
        run = self._page.jobs[self._job(simulation)]
        known = (run.answer, simulation) if run.answer else self._last
        faint = not run.answer or (run.running and run.answer["games"] < _ENOUGH)
        pages = segmented(
            "The odds show", {name: name for name in _PAGES}, self._shown, call(self._turn_to, "_shown")
        )
        sides = [Team.B] if question.playbook else list(Team)
        return panel(
            "Against the bots"
            if question.playbook
            else "Odds of a match"
            if simulation.starts
            else "Odds from here",
            el("div.choices", map(filled.field, (*sides, "games", "compare"))),
            run.failure and notice(run.failure, tone="bad", role="alert"),
            self._trial(),
            el("div.stack", known and figures.headline(*known), cls=faint and "stale"),
            el("p.muted.small", self._method(question)),
            pages,
            self._options(question, filled)
            if self._shown == "Options" or "seed" in filled.faults
            else el("div.stack", known and self._details(*known), cls=faint and "stale"),
            actions=self._progress(run.answer["games"] if run.answer else 0, run.done, bool(run.failure)),
            cls="odds",
            id="odds",
        )

    def _progress(self, played: int, done: bool, failed: bool) -> Child:
        games = self._choices.games
        runs = [self._page.jobs[job] for job in self.jobs()]
        if any(run.running for run in runs):
            share = sum(run.answer["games"] for run in runs if run.answer) / (games * len(runs))
            return progress("Games played", share), button("Cancel", call(self._stop), id="run", once=True)
        if (
            failed
            or not done
            or not all(self._page.jobs[self._job(each)].done for each in self._rivals().values())
        ):
            stopped = el("small", f"Stopped at {played:,} of {games:,}")
            return stopped, button("Run again", call(self._run_again), id="run", once=True)
        return button("Export CSV", call(self._export), kind="quiet", icon="download", once=True)

    def _method(self, question: Question) -> str:
        if question.playbook or self._choices.starts:
            return "Each game is a whole match, from the pre-game round."
        if _decides(question, self._choices):
            return "These orders leave nothing to chance, so bots play this round their own way."
        return f"Bots give any missing orders{'' if self._choices.one_round else ' and play to the end'}."

    def _trial(self) -> Child:
        def row(bot: str, simulation: Simulation) -> Html:
            summary = self._page.jobs[self._job(simulation)].answer
            score = (share_bar(summary["chances"]), figures.figure(summary["score"]["A"])) if summary else "…"
            return el("li", el("span", BOTS[bot].title, title=BOTS[bot].description), score)

        rows = [row(*rival) for rival in self._rivals().items()]
        return bool(rows) and (el("p.muted.small", "Your score, a tie counting half:"), el("ul.trial", rows))

    def _options(self, question: Question, filled: FilledForm[Any]) -> Html:
        starts = [filled.field(key) for key in filled.fields if key.startswith("start-")]
        spans = () if question.playbook else ("whole",) if starts else ("one-round", "whole")
        return el("div.stack", map(filled.field, spans), el("div.choices", starts), filled.field("seed"))

    def _details(self, summary: Json, simulation: Simulation) -> Iterator[Child]:
        if self._shown == "Players":
            yield figures.players(summary, simulation)
            return
        if self._shown == "Margins":
            yield figures.margins(summary, simulation)
            return
        second = self._choices.second and bool(summary["versus"])
        if summary["versus"]:
            label, sets = (
                "Under the house rules",
                dict(zip((False, True), figures.set_names(simulation), strict=True)),
            )
            yield setting(label, segmented(label, sets, second, call(self._choose, "second")))
        side = summary["versus"] if second else summary
        if self._shown == "Court":
            rules = (second and simulation.versus) or simulation.sheet.rules
            pick_layer, pick_team = call(self._turn_to, "_layer"), call(self._turn_to, "_team")
            yield figures.heat(
                side, simulation.sheet.roster, rules, (self._layer, pick_layer), (self._team, pick_team)
            )
            return
        samples = list(side["samples"])
        if versus := summary["versus"]:  # The games that the rules change are worth seeing under either.
            samples += [each for each in versus["samples"] if each["kind"] in versus["changes"]]
        games, game = {each["title"]: each["index"] for each in samples}, self._game.read()
        yield el(
            "div.samples", (button(title, call(self._replay, n), icon="play") for title, n in games.items())
        )
        yield game.form(call(self._replay), game.field("game"), game.button("Open", kind=""), cls="any-game")
