"""Building a lineup: its five slots, the lineups kept under a name, and the scouting report."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, Handler, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import sentence
from courtside.matchups.bots import Level
from courtside.matchups.drawing import card, spoken
from courtside.matchups.profile import Profile, Program, Slots, filled, ownership_fault, program_fault
from courtside.matchups.rules import (
    KINDS,
    LINEUP_SIZE,
    Cycle,
    Lineup,
    Token,
    codes,
    lineup_fault,
    parse_lineup,
    parse_token,
)
from courtside.ui.kit import forms
from courtside.ui.kit.house_rules import CYCLE
from courtside.ui.kit.jobs import Job, Progress
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Document
from courtside.ui.kit.widgets import (
    button,
    disclosure,
    icon_button,
    notice,
    percent,
    progress,
    segmented,
    stat,
)
from courtside.ui.matchups.cards import card_strip, what_beats_what
from courtside.ui.matchups.words import plain

EVERYTHING: Program = dict.fromkeys(KINDS, LINEUP_SIZE)
LONGEST_NAME = 40
RATE_SECONDS = 4
SUGGEST_SECONDS = 8
MOST_RIVALS = 9


def level_choice(level: Level, on_choose: Handler) -> Html:
    return segmented("Opponent", {each: each.title() for each in Level}, level, on_choose)


def cycle_choice(cycle: Cycle, on_choose: Handler) -> Html:
    return disclosure(
        "house-rule",
        "House rule" if cycle is Cycle.STANDARD else f"House rule: {CYCLE.options[cycle].label}",
        segmented(CYCLE.title, {each: CYCLE.options[each].label for each in Cycle}, cycle, on_choose),
        what_beats_what(cycle),
    )


class LineupEditor:
    """Five slots and the cards that can go into them, by drag, tap or keyboard.

    `read` gives the slots and the Program as they are now; `write` takes the new slots.
    """

    def __init__(
        self, page: Page, read: Callable[[], tuple[Slots, Program]], write: Callable[[Slots], None]
    ) -> None:
        self._page, self._read, self._write = page, read, write
        self._coming_in: Token | None = None
        """A spare card that was tapped while the slots were full."""

    def tap_spare(self, code: str) -> None:
        slots, program = self._read()
        token = parse_token(code)
        if None in slots:
            self.drop(slots.index(None), code)
        else:
            _check_owned(token, (*slots, token), program)
            self._coming_in = None if token == self._coming_in else token

    def tap_slot(self, slot: int) -> None:
        if self._coming_in:
            self.drop(slot, self._coming_in.code)
        else:
            self.take_out(str(slot))

    def drop(self, slot: int, dragged: str) -> None:
        """`dragged` is a token's code, or the number of another slot."""
        self._coming_in = None
        current, program = self._read()
        slots = list(current)
        if dragged.isdigit():
            slots[slot], slots[int(dragged)] = slots[int(dragged)], slots[slot]
        else:
            slots[slot] = token = parse_token(dragged)
            _check_owned(token, tuple(slots), program)
            self._page.announce(f"Slot {slot + 1}: {spoken(token)}.")
        self._write(tuple(slots))

    def take_out(self, dragged: str) -> None:
        self._coming_in = None
        if dragged.isdigit():
            slots = self._read()[0]
            self._write(tuple(None if slot == int(dragged) else token for slot, token in enumerate(slots)))

    def view(self, fault: str | None) -> Html:
        slots, program = self._read()
        used = filled(slots)
        spare = [
            self._spare(token, program[token] - used.count(token), program is not EVERYTHING)
            for token in KINDS
            if token in program
        ]
        if self._coming_in:
            words, tone = f"Tap the card that {self._coming_in.name} replaces.", "asking"
        elif fault:
            words, tone = sentence(plain(fault)), "bad-text"
        else:
            words, tone = "Tap or drag a card to swap it in.", "muted"
        return el(
            "div.editor-of-five",
            el(
                "div.slots",
                [self._slot(*each) for each in enumerate(slots)],
                role="group",
                aria_label="Lineup",
            ),
            el("p.lineup-verdict", words, cls=tone, role="status", id="verdict"),
            el("div.spares", spare, on_drop=call(self.take_out), role="group", aria_label="Tokens to add"),
        )

    def _slot(self, slot: int, token: Token | None) -> Html:
        deed = "Replace in" if self._coming_in else "Take out of"
        return el(
            "button.slot",
            el("span.sr-only", f"{deed} slot {slot + 1}:" if token else "Empty slot"),
            card(token) if token else el("span", slot + 1),
            type="button",
            id=f"slot-{slot}",
            cls=None if token else "empty",
            drag=token and str(slot),
            on_drop=call(self.drop, slot),
            on_click=call(self.tap_slot, slot),
        )

    def _spare(self, token: Token, left: int, counted: bool) -> Html:
        return el(
            "button.slot",
            el("span.sr-only", "Add" if left > 0 else "None left of"),
            card(token),
            counted and left > 1 and el("span.copies", f"×{left}"),
            type="button",
            id=f"spare-{token.code}",
            cls=left < 1 and "spent",
            aria_pressed=token == self._coming_in,
            drag=token.code,
            repeats=True,
            on_click=call(self.tap_spare, token.code),
        )


def _check_owned(token: Token, slots: Slots, program: Program) -> None:
    if fault := ownership_fault([token] * slots.count(token), program):
        raise IllegalError(plain(fault))


class NamedLineups:
    def __init__(self, page: Page, document: Document[Profile], use: Callable[[Slots], None]) -> None:
        self._page, self._document, self._use = page, document, use
        self._form = forms.Form(page, f"{document.key}:lineup", self._fields, self._name)

    def _fields(self) -> dict[str, forms.Field]:
        return {"name": forms.name("Name for this lineup", "", LONGEST_NAME)}

    def _name(self, values: forms.Values) -> str:
        name: str = values["name"]
        profile = self._document.value
        with forms.about("name"):
            if name in profile.lineups:
                raise InputError(f"you already have a lineup named {isolate(name)}")
            if fault := lineup_fault(filled(profile.slots)):
                raise IllegalError(plain(fault))
        return name

    def save(self, name: str) -> None:
        self._put(name, filled(self._document.value.slots), len(self._document.value.lineups))
        self._page.say(f"Saved {isolate(name)}.")

    def _put(self, name: str, lineup: Lineup, place: int) -> None:
        def put(profile: Profile) -> Profile:
            if profile.lineups.get(name, lineup) != lineup:
                raise InputError(f"you have another lineup named {isolate(name)}")
            named = list(profile.lineups.items())
            named.insert(place, (name, lineup))
            return replace(profile, lineups=dict(named))

        self._document.change(put)

    def use(self, lineup: Lineup) -> None:
        self._use(lineup)
        self._page.focus("play")

    def delete(self, name: str, lineup: Lineup, place: int) -> None:
        def without(profile: Profile) -> Profile:
            return replace(
                profile, lineups={kept: each for kept, each in profile.lineups.items() if kept != name}
            )

        self._document.change(without)
        self._page.say(f"Deleted {isolate(name)}.", undo=call(self._put, name, lineup, place))

    def view(self) -> Html:
        rows = [
            el(
                "div.named",
                el("strong", el("bdi", name)),
                card_strip(lineup),
                button("Use", call(self.use, lineup), aria_label=f"Use {name}"),
                icon_button("trash", f"Delete {name}", call(self.delete, name, lineup, place), once=True),
            )
            for place, (name, lineup) in enumerate(self._document.value.lineups.items())
        ]
        typed = self._form.read()
        form = typed.form(
            call(self.save), typed.field("name"), typed.button("Save", kind=""), cls="name-form"
        )
        return disclosure("named-lineups", "Named lineups", form, rows, open=self._form.edited)


class Scouting:
    """How the lineup fares against the bot's, and the best one in the Program. It waits to be unfolded."""

    def __init__(self, page: Page, document: Document[Profile], use: Callable[[Slots], None]) -> None:
        self._page, self._document, self._use = page, document, use
        self._unfolded = False
        self._suggestion: Job | None = None

    def _job(self, name: str, **request: object) -> Job:
        profile = self._document.value
        request |= {"level": profile.level, **profile.house._asdict()}
        return Job(f"matchups.{name}", request, then=self._announce)

    def _announce(self, answer: Json) -> None:
        self._page.announce(f"Scouting report ready: {percent(answer['value'])}.")

    @property
    def _rating(self) -> Job:
        lineup = sorted(filled(self._document.value.slots), key=KINDS.index)
        return self._job("rate_lineup", lineup=codes(lineup), seconds=RATE_SECONDS)

    @property
    def _search(self) -> Job:
        program = {token.code: copies for token, copies in self._document.value.program.items()}
        return self._job("suggest_lineup", program=program, seconds=SUGGEST_SECONDS)

    def jobs(self) -> Iterator[Job]:
        if self._unfolded and not self._document.value.fault:
            yield self._rating
        if self._suggestion == self._search:
            yield self._search

    def unfold(self) -> None:
        self._unfolded = True

    def suggest(self) -> None:
        if fault := program_fault(self._document.value.program):
            raise IllegalError(plain(fault))
        self._suggestion = self._search

    def accept(self, lineup: str) -> None:
        self._use(parse_lineup(lineup))
        self._page.say("That lineup is now in your slots.")

    def view(self) -> Html:
        summary = el("summary", "Scouting report", on_click=call(self.unfold))
        return el("details", summary, el("div.stack", self._unfolded and self._report()), id="scouting")

    def _report(self) -> Child:
        rating, search = self._page.jobs[self._rating], self._page.jobs[self._search]
        profile, trouble = self._document.value, rating.failure or search.failure
        level, rules = profile.level.title(), " in Streetball" * profile.house.streetball
        again = el("div", button("Try again", call(self._page.jobs.retry)))
        return (
            trouble and notice(el("p", trouble), again, tone="bad"),
            stat(
                f"Your chance against the {level}'s lineups{rules}",
                percent(rating.answer["value"]) if rating.answer else "–",
                "An estimate, with best play on both sides. A tie counts half.",
            ),
            _progress(rating, "Rating the lineup"),
            rating.answer
            and disclosure("rivals", f"The {level}'s likeliest lineups", _rivals(rating.answer["against"])),
            _progress(search, "Searching your Program"),
            self._advice(search.answer, search.done)
            if search.answer and self._suggestion == search.job
            else button("Suggest the best lineup", call(self.suggest), icon="hint"),
        )

    def _advice(self, advice: Json, done: bool) -> Child:
        words = "The best found in your Program" if done else "Best so far"
        return [
            el("p", el("strong", f"{words}: {percent(advice['value'])}")),
            card_strip(parse_lineup(advice["lineup"])),
            button("Use this lineup", call(self.accept, advice["lineup"]), icon="check"),
        ]


def _progress(work: Progress, label: str) -> Child:
    return work.running and progress(label, (work.answer or {}).get("progress", 0))


def _rivals(against: list[Json]) -> Iterator[Html]:
    for rival in sorted(against, key=lambda rival: -rival["weight"])[:MOST_RIVALS]:
        chance = el("p", el("strong", percent(rival["value"])), " for you")
        yield el("div.listed", card_strip(parse_lineup(rival["lineup"])), chance)
