"""Laying one player's messages over one another, oldest first, to get their order and what is in doubt."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple, cast

from courtside.base.text import plural
from courtside.blacktop.court import Location, neighbours
from courtside.blacktop.orders import BALL_PRICE, Action, Order
from courtside.blacktop.reading.grammar import Doubt, Said
from courtside.blacktop.reading.inbox import PARTS, ByHand, Choice, Part, Value, value_label
from courtside.blacktop.reading.layouts import Kind, Line
from courtside.blacktop.reading.merging.messages import Sent
from courtside.blacktop.reading.merging.questions import SKIP, Questions, asides_key, excerpt, problem
from courtside.blacktop.reading.results import Context, Source

_NONE = "none"
_ANSWERS: dict[str, Value] = {str(value): value for value in (*Action, *Location, *range(100))} | {
    _NONE: None
}
_MOST_READINGS = 4


class Given(NamedTuple):
    part: Part
    value: Value
    entry: int
    line: Line | None = None  # None, if it was set by hand.

    @property
    def source(self) -> Source:
        line = self.line
        return (
            Source(self.entry, line.number, excerpt(line.text))
            if line
            else Source(self.entry, 0, "Entered by hand")
        )


class _Open(NamedTuple):
    """A doubt about one part. Those of the same `question` are asked together."""

    question: tuple[str, int, str]
    sent: Sent
    line: Line
    doubt: Doubt
    unlikely: bool  # It is more likely a remark than an order.

    @property
    def key(self) -> str:
        return f"{self.sent.key}:{self.line.number}:{self.doubt.part}"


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
        self._put(Given(entry.part, entry.value, entry.id), "")
        self.found = any(map(self.value, PARTS))

    def add(self, sent: Sent, answered: bool) -> None:
        """With `answered`, the host has settled some part of it, which holds whatever the grammar now says."""
        post, decisions = sent.post, self._questions.decisions
        if post.kind is Kind.ROW:
            named = any(said.doubts or any(value for _, value in said.given) for _, said in sent.read.said)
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
            claims = {claim.part: claim for claim in self._claims(sent, line, said)}
            if not asked.isdisjoint(claims):  # A doubt that runs over several lines is one question.
                question, asked = (sent.key, line.number, ""), set()
            asked |= claims.keys()
            for part in PARTS:
                claim = claims.get(part)
                key = f"{sent.key}:{line.number}:{part}" if answered else ""
                if key not in decisions and claim and f"word:{claim.slang}" in decisions:
                    key = f"word:{claim.slang}"
                if key in decisions and (decisions[key] == SKIP or decisions[key] in _ANSWERS):
                    self._settled(sent, line, part, claim.why if claim else "", key)
                elif claim and claim.why:
                    unlikely = bool(said.unread or said.offhand) and not said.corrects
                    own = question if said.unread else (sent.key, line.number, part)
                    self._open.setdefault(part, []).append(_Open(own, sent, line, claim, unlikely))
                    self.found = True
                elif claim:
                    self._put(Given(part, claim.likely[0], sent.paste.id, line), sent.key)

    def _put(self, given: Given, message: str) -> None:
        self.parts[given.part], self.found = given, True
        self.given.setdefault(message, []).append(given)
        self._open.pop(given.part, None)

    def _settled(self, sent: Sent, line: Line, part: Part, why: str, key: str) -> None:
        answer = self._questions.decisions[key]
        if answer != SKIP:
            self._put(Given(part, _ANSWERS[answer], sent.paste.id, line), sent.key)
        label = "Ignored" if answer == SKIP else value_label(part, _ANSWERS[answer])
        self._questions.settle(problem(sent, line, why or "this was not clear", ()), label, key)

    def _claims(self, sent: Sent, line: Line, said: Said) -> Iterator[Doubt]:
        """What the line says, in the light of the round and of the order so far. A clear part has no `why`."""
        context = self._context
        if context.pre_game and said.standing:
            yield Doubt("move", said.standing, "this may be where they start")
        yield from (doubt for doubt in said.doubts if doubt.part == "move" or not context.pre_game)
        for part, value in said.given:
            kept = self.value(part) or (0 if part == "buy" and self.parts else None)
            if context.pre_game and part != "move":
                if value:
                    self._questions.warn(sent, "only a starting location is read in the pre-game round", line)
            elif said.adds and isinstance(kept, int) and kept and isinstance(value, int):
                yield Doubt(
                    part,
                    (kept + value, value),
                    f"this may be on top of the {plural(kept, 'ball')} already ordered",
                )
            elif (
                part == "move"
                and said.starts
                and not context.pre_game
                and (context.standing or context.round)
            ):
                yield Doubt(part, (value,), "this is a starting location, and the pre-game round is over")
            elif said.offhand and kept not in (None, value):
                yield Doubt(part, (value,), "this may be a remark, and not a change of order")
            else:
                yield Doubt(part, (value,), "")

    def ask(self) -> None:
        """Raise the doubts that no later message has ended."""
        questions: dict[tuple[str, int, str], list[_Open]] = {}
        for part in PARTS:
            for each in self._open.get(part, ()):
                questions.setdefault(each.question, []).append(each)
        aside = bool(self.value("move") and (self.value("action") or self._context.pre_game))
        offers: dict[tuple[object, ...], list[tuple[str, tuple[str, ...]]]] = {}
        for doubts in questions.values():
            first = min(doubts, key=lambda each: each.line.number)
            alike = (first.unlikely, first.question[2], *(each.doubt[:2] for each in doubts))
            if alike not in offers:
                offers[alike] = self._offers(doubts)
            keys = [each.key for each in doubts]
            choices = [
                Choice(label, tuple(pair for pair in zip(keys, answers, strict=True) if pair[1]))
                for label, answers in offers[alike]
            ]
            if slang := first.doubt.slang:
                meant = first.doubt.likely[0]
                always = f"“{slang}” is always {value_label(first.doubt.part, meant)}"
                choices.insert(1, Choice(always, ((f"word:{slang}", str(meant)),)))
            asked = problem(first.sent, first.line, first.doubt.why, choices, aside)
            if aside and (key := asides_key(asked.entry, self.seat)) in self._questions.decisions:
                self._questions.settle(asked, "Dismissed, with any like it", key)
            else:
                self._questions.problems.append(asked)

    def _offers(self, doubts: list[_Open]) -> list[tuple[str, tuple[str, ...]]]:
        """Each button's label, and its answer to each doubt, if it has one. The likeliest is first."""
        parts = [each.doubt.part for each in doubts]
        legal = [self._legal(each.doubt) for each in doubts]
        likely = [
            [value for value in each.doubt.likely if value in values]
            for each, values in zip(doubts, legal, strict=True)
        ]
        if len(doubts) == 1 and (doubts[0].question[2] or not likely[0]):
            readings = [(value,) for value in dict.fromkeys([*likely[0], *legal[0]])]
        else:  # A part with no likely value is left for a question of its own.
            likely[0] = likely[0] if any(likely) else legal[0]
            readings = list(islice(product(*(values or [None] for values in likely)), _MOST_READINGS))
        offers = [
            (
                ", ".join(
                    value_label(part, v) for part, v in zip(parts, reading, strict=True) if v is not None
                ),
                tuple("" if value is None else str(value) for value in reading),
            )
            for reading in readings
        ]
        kept = ", ".join(value_label(part, self.value(part)) for part in parts if self.value(part))
        if kept and len(doubts) == 1 and parts != ["buy"] and not doubts[0].doubt.likely:
            offers.append((value_label(parts[0], None), (_NONE,)))
        ignore = (f"Keep {kept}" if kept else "Ignore it", (SKIP,) * len(doubts))
        is_remark = (
            doubts[0].unlikely
            and (len(doubts) == 1 or doubts[0].line.quoted)
            and self.value("action")
            and self.value("move")
        )
        return [ignore, *offers] if is_remark else [*offers, ignore]

    def _legal(self, doubt: Doubt) -> list[Value]:
        context, seat = self._context, self.seat
        if doubt.part == "action":
            return [a for a in Action if a is not Action.SHOOT or not context.balls or context.balls[seat]]
        if doubt.part == "move":
            return [
                *(
                    neighbours(context.standing[seat])
                    if context.standing and not context.pre_game
                    else Location
                )
            ]
        counts = sorted({0, 1, 2, 3, *(count for count in doubt.likely if isinstance(count, int))})
        return [
            count for count in counts if not context.garnets or count * BALL_PRICE <= context.garnets[seat]
        ]
