"""How the lineup fares against the bot's, and the best one in the Program. The worker works both out."""

from collections.abc import Callable, Iterator

from courtside.base.errors import IllegalError
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.matchups.profile import Profile, Slots, filled
from courtside.matchups.program import program_fault
from courtside.matchups.rules import codes, parse_lineup
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Document
from courtside.ui.kit.widgets import button, disclosure, notice, percent, progress, stat
from courtside.ui.matchups.cards import card_strip
from courtside.ui.matchups.words import plain

RATE_SECONDS = 4
SUGGEST_SECONDS = 8
MOST_RIVALS = 9


class Scouting:
    """It asks nothing until it is first unfolded."""

    def __init__(self, page: Page, document: Document[Profile], use: Callable[[Slots], None]) -> None:
        self._page, self._document, self._use = page, document, use
        self._wanted = False
        self._question: object = None
        self._jobs: dict[str, int] = {}
        self._answers: dict[str, Json] = {}
        self._trouble = ""

    @property
    def _profile(self) -> Profile:
        return self._document.value

    def unfold(self) -> None:
        self._wanted = True
        self.follow()

    def follow(self) -> None:
        """Start again whenever the lineup, the Program or the opponent is another."""
        profile = self._profile
        lineup = sorted(token.code for token in filled(profile.slots))
        question = (lineup, profile.level, profile.house, profile.program)
        if self._wanted and question != self._question:
            self._question = question
            self.rate()

    def rate(self) -> None:
        for ticket in self._jobs.values():
            self._page.cancel(ticket)
        self._jobs, self._answers, self._trouble = {}, {}, ""
        if not self._profile.fault:
            self._ask("rate_lineup", lineup=codes(filled(self._profile.slots)), seconds=RATE_SECONDS)

    def suggest(self) -> None:
        if fault := program_fault(self._profile.program):
            raise IllegalError(plain(fault))
        program = {token.code: copies for token, copies in self._profile.program.items()}
        self._ask("suggest_lineup", program=program, seconds=SUGGEST_SECONDS)

    def accept(self, lineup: str) -> None:
        self._use(parse_lineup(lineup))
        self._page.say("That lineup is now in your slots.")

    def _ask(self, job: str, **request: object) -> None:
        def update(answer: Json, last: bool) -> None:
            self._answers[job] = answer
            if last:
                del self._jobs[job]
                self._page.announce(f"Scouting report ready: {percent(answer['value'])}.")

        def fail(cause: str) -> None:
            del self._jobs[job]
            self._trouble = cause

        request |= {"level": self._profile.level, **self._profile.house._asdict()}
        self._page.cancel(self._jobs.get(job))
        self._jobs[job] = self._page.run_job(f"matchups.{job}", request, update, fail)

    def view(self) -> Html:
        summary = el("summary", "Scouting report", on_click=call(self.unfold))
        return el("details", summary, el("div.stack", self._wanted and self._report()), id="scouting")

    def _report(self) -> Child:
        rating, advice = self._answers.get("rate_lineup"), self._answers.get("suggest_lineup")
        level = self._profile.level.title()
        return (
            self._trouble
            and notice(el("p", self._trouble), el("div", button("Try again", call(self.rate))), tone="bad"),
            stat(
                f"Your chance against the {level}'s lineups",
                percent(rating["value"]) if rating else "–",
                "With best play on both sides; a tie counts half.",
            ),
            self._progress("rate_lineup", "Rating the lineup"),
            rating and disclosure("rivals", f"The {level}'s likeliest lineups", _rivals(rating["against"])),
            self._progress("suggest_lineup", "Searching your Program"),
            self._advice(advice)
            if advice
            else button("Suggest the best lineup", call(self.suggest), icon="hint"),
        )

    def _progress(self, job: str, label: str) -> Child:
        return job in self._jobs and progress(label, self._answers.get(job, {}).get("progress", 0))

    def _advice(self, advice: Json) -> Child:
        words = "Best so far" if "suggest_lineup" in self._jobs else "The best found in your Program"
        return [
            el("p", el("strong", f"{words}: {percent(advice['value'])}")),
            card_strip(parse_lineup(advice["lineup"])),
            button("Use this lineup", call(self.accept, advice["lineup"]), icon="check"),
        ]


def _rivals(against: list[Json]) -> Iterator[Html]:
    for rival in sorted(against, key=lambda rival: -rival["weight"])[:MOST_RIVALS]:
        chance = el("p", el("strong", percent(rival["value"])), " for you")
        yield el("div.listed", card_strip(parse_lineup(rival["lineup"])), chance)
