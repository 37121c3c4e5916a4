"""Laying one player's messages over one another, oldest first, to get their order and what is in doubt."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, product
from typing import NamedTuple, cast

from courtside.blacktop.reading.grammar import Claim, Said
from courtside.blacktop.reading.inbox import PARTS, ByHand, Choice, Part, Value, value_label
from courtside.blacktop.reading.layouts import Kind, Line
from courtside.blacktop.reading.merging.messages import Sent
from courtside.blacktop.reading.merging.questions import SKIP, Questions, asides_key, excerpt, problem
from courtside.blacktop.reading.results import Context, Source
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order
from courtside.blacktop.rules.state import RING, Location, neighbours

_NONE = "none"
_ANSWERS: dict[str, Value] = {str(value): value for value in (*Action, *Location, *range(100))} | {
    _NONE: None
}
_Offer = tuple[str, list[tuple[int, str]]]
"""A button's label, and its answers, each with the place of its doubt in the question."""


class Given(NamedTuple):
    part: Part
    value: Value
    source: Source


def source(sent: Sent, line: Line) -> Source:
    return Source(sent.paste.id, line.number, excerpt(line.text))


class _Open(NamedTuple):
    """A doubt about one part. Those of the same `question` are asked together."""

    question: tuple[str, int, str]
    sent: Sent
    line: Line
    claim: Claim
    unlikely: bool  # It is more likely a remark than an order.

    @property
    def key(self) -> str:
        return f"{self.sent.key}:{self.line.number}:{self.claim.part}"


class Draft:
    """One player's order so far."""

    def __init__(self, seat: int, context: Context, questions: Questions) -> None:
        self.seat, self._context, self._questions = seat, context, questions
        self.parts: dict[Part, Given] = {}
        self.given: dict[str, list[Given]] = {}  # By message.
        self.found = False
        self._open: dict[Part, list[_Open]] = {}
        self._sheets: set[int] = set()  # The pastes that had a row of theirs.

    @property
    def order(self) -> Order:
        action, move, buy = map(self.value, PARTS)
        return Order(cast(Action | None, action), cast(Location | None, move), cast(int, buy or 0))

    def value(self, part: Part) -> Value:
        return self.parts[part].value if part in self.parts else None

    def set_by_hand(self, entry: ByHand) -> None:
        self._put(Given(entry.part, entry.value, Source(entry.id, 0, "Entered by hand")), "")
        self.found = any(map(self.value, PARTS))

    def add(self, sent: Sent, answered: bool) -> None:
        """With `answered`, the host has settled some part of it, which holds whatever the grammar now says."""
        post, decisions = sent.post, self._questions.decisions
        if post.kind is Kind.ROW:
            named = any(claim.doubt or claim.values[0] for _, said in sent.read.said for claim in said.claims)
            if not (named or post.stamp or sent.paste.id in self._sheets):
                return  # A sheet lists everybody, whether or not they have sent anything.
            self._sheets.add(sent.paste.id)
            self.parts, self._open = {}, {}
        lines = sent.read.said
        if answered and post.kind is not Kind.ROW:
            read = dict(lines)
            lines = [(line, read.get(line, Said())) for line in post.lines]
        question, asked = (sent.key, 0, ""), set(PARTS)
        for line, said in lines:
            if line.whole and said.is_clear:
                self.parts, self._open = {}, {}
            if self._context.pre_game and any(part != "move" and value for part, value in said.given.items()):
                self._questions.warn(sent, "only a starting location is read in the pre-game round", line)
                said = said._replace(offhand=True)  # It may be the first round's order, sent ahead.
            claims = {claim.part: claim for claim in self._claims(said)}
            if not asked.isdisjoint(claims):  # A doubt that runs over several lines is one question.
                question, asked = (sent.key, line.number, ""), set()
            asked.update(claims)
            origin = None
            for part in PARTS if answered else claims:
                claim = claims.get(part)
                key = f"{sent.key}:{line.number}:{part}" if answered else ""
                if claim and claim.slang and key not in decisions:
                    key = f"word:{claim.slang}"
                if key in decisions and (decisions[key] == SKIP or decisions[key] in _ANSWERS):
                    self._settled(sent, line, part, claim.doubt if claim else "", key)
                elif claim and claim.doubt:
                    unlikely = bool(said.unread or said.offhand) and not said.corrects
                    own = question if said.unread else (sent.key, line.number, part)
                    self._open.setdefault(part, []).append(_Open(own, sent, line, claim, unlikely))
                    self.found = True
                elif claim:
                    origin = origin or source(sent, line)
                    self._put(Given(part, claim.values[0], origin), sent.key)

    def _put(self, given: Given, message: str) -> None:
        self.parts[given.part], self.found = given, True
        self.given.setdefault(message, []).append(given)
        self._open.pop(given.part, None)

    def _settled(self, sent: Sent, line: Line, part: Part, why: str, key: str) -> None:
        answer = self._questions.decisions[key]
        if answer != SKIP:
            self._put(Given(part, _ANSWERS[answer], source(sent, line)), sent.key)
        label = "Ignored" if answer == SKIP else value_label(part, _ANSWERS[answer])
        self._questions.settle(problem(sent, line, why or "this was not clear", ()), label, key)

    def _claims(self, said: Said) -> Iterable[Claim]:
        """What the line says, in the light of the round and of the order so far."""
        if not self._context.pre_game:
            is_plain = not (said.adds or said.starts or said.offhand)
            return said.claims if is_plain else (self._weighed(claim, said) for claim in said.claims)
        moves = [self._weighed(claim, said) for claim in said.claims if claim.part == "move"]
        likely = tuple(dict.fromkeys([*said.standing, *(value for claim in moves for value in claim.values)]))
        is_settled = not said.standing or (moves and len(likely) == 1)
        return moves if is_settled else [Claim("move", likely, "this may be where they start")]

    def _weighed(self, claim: Claim, said: Said) -> Claim:
        if claim.doubt:
            return claim
        context, (part, (value,), _, _) = self._context, claim
        kept = self.value(part) or (0 if part == "buy" and self.parts else None)
        if said.adds and kept and isinstance(kept, int) and isinstance(value, int):
            return Claim(part, (kept + value, value), f"this may be on top of the {kept} already ordered")
        if part == "move" and said.starts and not context.pre_game and (context.standing or context.round):
            return claim._replace(doubt="this is a starting location, and the pre-game round is over")
        if said.offhand and kept not in (None, value):
            return claim._replace(doubt="this may be a remark, and not a change of order")
        return claim

    def ask(self) -> None:
        """Raise the doubts that no later message has ended."""
        questions: dict[tuple[str, int, str], list[_Open]] = {}
        for each in (each for part in PARTS for each in self._open.get(part, ())):
            questions.setdefault(each.question, []).append(each)
        aside = bool(self.value("move") and (self.value("action") or self._context.pre_game))
        offers = cache(self._offers)
        for doubts in questions.values():
            first, keys = min(doubts, key=lambda each: each.line.number), [each.key for each in doubts]
            is_remark = aside and first.unlikely and (len(doubts) == 1 or first.line.quoted)
            any_value = bool(first.question[2]) and not first.unlikely
            offered = offers(tuple(each.claim[:2] for each in doubts), any_value, is_remark)
            choices = [Choice(label, tuple((keys[n], a) for n, a in answers)) for label, answers in offered]
            if slang := first.claim.slang:
                always = f"“{slang}” is always {value_label(first.claim.part, first.claim.values[0])}"
                choices.insert(1, Choice(always, ((f"word:{slang}", str(first.claim.values[0])),)))
            asked = problem(first.sent, first.line, first.claim.doubt, choices, aside)
            if aside and (key := asides_key(asked.entry, self.seat)) in self._questions.decisions:
                self._questions.settle(asked, "Dismissed, with any like it", key)
            else:
                self._questions.problems.append(asked)

    def _offers(
        self, doubts: tuple[tuple[Part, tuple[Value, ...]], ...], any_value: bool, is_remark: bool
    ) -> list[_Offer]:
        """The likeliest is first. A part with no likely value is left for a question of its own."""
        parts = [part for part, _ in doubts]
        likely = [
            [value for value in values if value in self._legal(part, values)] for part, values in doubts
        ]
        if any_value or not any(likely):
            likely[0] = [*dict.fromkeys([*likely[0], *self._legal(*doubts[0])])]
        offers = []
        for reading in islice(product(*(values or [None] for values in likely)), len(Location)):
            answers = [(n, value) for n, value in enumerate(reading) if value is not None]
            label = ", ".join(value_label(parts[n], value) for n, value in answers)
            offers.append((label, [(n, str(value)) for n, value in answers]))
        kept = ", ".join(value_label(part, self.value(part)) for part in parts if self.value(part))
        if kept and doubts in ((("action", ()),), (("move", ()),)):
            offers.append((value_label(parts[0], None), [(0, _NONE)]))
        ignore = (f"Keep {kept}" if kept else "Ignore it", [(n, SKIP) for n in range(len(parts))])
        return [ignore, *offers] if is_remark else [*offers, ignore]

    def _legal(self, part: Part, likely: tuple[Value, ...]) -> Sequence[Value]:
        context, seat = self._context, self.seat
        if part == "action":
            return [a for a in Action if a is not Action.SHOOT or not context.balls or context.balls[seat]]
        if part == "move":
            return neighbours(context.standing[seat]) if context.standing and not context.pre_game else RING
        counts = sorted({0, 1, 2, 3, *(count for count in likely if isinstance(count, int))})
        return [n for n in counts if not context.garnets or n * BALL_PRICE <= context.garnets[seat]]
