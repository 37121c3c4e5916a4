"""Laying the posts that count over one another, oldest first, to get each player's order."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from courtside.base.text import plural
from courtside.blacktop.court import Location, neighbours
from courtside.blacktop.orders import Action
from courtside.blacktop.reading.arrivals import Arrival, Rank
from courtside.blacktop.reading.claims import Claim
from courtside.blacktop.reading.inbox import PARTS, ByHand, Inbox, Part, Value, value_label
from courtside.blacktop.reading.ledger import Ledger, excerpt, options
from courtside.blacktop.reading.posts import Line
from courtside.blacktop.reading.results import Context, Problem, Source

_NONE, _SKIP = "none", "skip"
BY_HAND = "Entered by hand"


@dataclass(frozen=True, slots=True)
class Given:
    part: Part
    value: Value
    source: Source


@dataclass(slots=True)
class Draft:
    """One player's order so far."""

    parts: dict[Part, Given] = field(default_factory=dict)
    doubts: dict[Part, list[Problem]] = field(default_factory=dict)
    found: bool = False
    rows: set[int] = field(default_factory=set)  # The pastes that had a row of theirs.

    def put(self, given: Given) -> None:
        self.parts[given.part] = given
        self.doubts.pop(given.part, None)

    def value(self, part: Part) -> Value:
        return self.parts[part].value if part in self.parts else None


class Merger:
    def __init__(self, context: Context, ledger: Ledger) -> None:
        self.context, self.ledger = context, ledger
        self.drafts = [Draft() for _ in context.players]
        self.given: dict[str, list[Given]] = {}

    def merge(self, inbox: Inbox, arrivals: list[Arrival], by_hand: dict[int, Rank]) -> None:
        steps: list[tuple[Rank, Arrival | ByHand]] = [(a.rank, a) for a in arrivals if a.is_live]
        steps += [(by_hand[entry.id], entry) for entry in inbox.entries if isinstance(entry, ByHand)]
        for _, step in sorted(steps, key=lambda step: step[0]):
            if step.seat is None or step.seat not in range(len(self.drafts)):
                continue
            draft = self.drafts[step.seat]
            if isinstance(step, ByHand):
                draft.put(Given(step.part, step.value, Source(step.id, 0, BY_HAND)))
                draft.found = any(draft.value(part) for part in PARTS)
            else:
                self._apply(step, draft)
        for draft in self.drafts:
            self.ledger.problems += (problem for doubts in draft.doubts.values() for problem in doubts)

    def _apply(self, arrival: Arrival, draft: Draft) -> None:
        post = arrival.post
        if post.is_row:
            blank = not any(claim.value or claim.doubt for claim in post.lines[0].said.claims)
            if blank and post.stamp is None and arrival.paste.id not in draft.rows:
                return  # A sheet lists everybody, whether or not they have sent anything.
            draft.rows.add(arrival.paste.id)
            draft.parts, draft.doubts = {}, {}
        for line in post.lines:
            for claim in self._claims(arrival, line, draft):
                self._weigh(arrival, line, claim, draft)

    def _claims(self, arrival: Arrival, line: Line, draft: Draft) -> Iterator[Claim]:
        """What the line says, in the light of the round and of the order so far."""
        said, context = line.said, self.context
        if context.pre_game:
            yield from (claim for claim in said.claims if claim.part == "move")
            if any(claim.part != "move" and claim.value for claim in said.claims):
                self.ledger.warn(arrival, line, "only a starting location is read in the pre-game round")
            if said.standing and not any(claim.part == "move" for claim in said.claims):
                yield Claim("move", None, "this may be where they start", said.standing, aside=True)
            return
        for claim in said.claims:
            bought = draft.value("buy")
            if claim.part == "buy" and said.adds and isinstance(bought, int) and isinstance(claim.value, int):
                doubt = f"this may be on top of the {plural(bought, 'ball')} already ordered"
                yield Claim("buy", None, doubt, (bought + claim.value, claim.value)) if bought else claim
            elif claim.part == "move" and said.starts and claim.value and (context.standing or context.round):
                doubt = "this is a starting location, and the pre-game round is over"
                yield Claim("move", None, doubt, (claim.value,), aside=True)
            else:
                yield claim

    def _weigh(self, arrival: Arrival, line: Line, claim: Claim, draft: Draft) -> None:
        part, value = claim.part, claim.value
        if claim.doubt:
            key = f"{arrival.key}:{line.number}:{part}"
            answers = self._answers(arrival, claim, draft)
            choices = options(key, ((label, answer) for answer, (label, _) in answers.items()))
            if problem := self.ledger.question(arrival, line, claim.doubt, key, choices):
                draft.doubts.setdefault(part, []).append(problem)
                draft.found = True
                if not claim.aside:
                    draft.parts.pop(part, None)
                return
            if self.ledger.decisions[key] == _SKIP:
                return
            value = answers[self.ledger.decisions[key]][1]
        given = Given(part, value, Source(arrival.paste.id, line.number, excerpt(line.text)))
        self.given.setdefault(arrival.key, []).append(given)
        draft.put(given)
        draft.found = True

    def _answers(self, arrival: Arrival, claim: Claim, draft: Draft) -> dict[str, tuple[str, Value]]:
        """The label and value of each answer to a doubt, likeliest first."""
        values: list[Value] = list(claim.likely)
        if claim.part == "action":
            values += Action
        elif claim.part == "buy":
            values += (0, 1, 2, 3)
        else:
            standing, seat = self.context.standing, arrival.seat
            legal = (
                neighbours(standing[seat])
                if standing and seat is not None and not self.context.pre_game
                else ()
            )
            values = [*sorted(values, key=lambda place: place not in legal), *legal, *Location]
        answers = {str(value): (value_label(claim.part, value), value) for value in values}
        if claim.part != "buy":
            answers[_NONE] = (value_label(claim.part, None), None)
        kept = draft.value(claim.part)
        skip = {
            _SKIP: (f"Ignore it, and keep {value_label(claim.part, kept)}" if kept else "Ignore it", None)
        }
        return skip | answers if claim.aside and kept else answers | skip


def preview(arrival: Arrival) -> list[Given]:
    """What a post that does not count would give."""
    return [
        Given(claim.part, claim.value, Source(arrival.paste.id, line.number, excerpt(line.text)))
        for line in arrival.post.lines
        for claim in line.said.claims
        if not claim.doubt
    ]
