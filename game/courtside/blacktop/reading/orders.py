"""Laying all that one player sent over one another, oldest first, to get their order and their one question.

An order is taken only while everything from it on is understood. Anything else is a doubt, and changes nothing
until the host has answered. An answer is a whole order, and holds for exactly the messages that the host was shown.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple, cast
from zlib import crc32

from courtside.blacktop.reading.grammar import Claim, Meaning
from courtside.blacktop.reading.inbox import (
    PARTS,
    ByHand,
    Choice,
    LockedIn,
    Part,
    Value,
    order_label,
    value_label,
)
from courtside.blacktop.reading.posts import Kind, Line
from courtside.blacktop.reading.results import Context, Problem, Source
from courtside.blacktop.reading.submissions import Submission
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order
from courtside.blacktop.rules.state import RING, Location, neighbours

Step = Submission | ByHand | LockedIn
Parts = dict[Part, Value]
_Likely = dict[Part, tuple[Value, ...]]

_SKIP = "skip"
_VALUES: dict[str, Value] = {str(value): value for value in (*Action, *Location, *range(100))} | {
    "none": None
}
_MOST_OFFERS, _MOST_SHOWN = 4, 20
_NOT_THE_SEATS = "the order locked in at their seat differs from the one that was pasted"


class Given(NamedTuple):
    part: Part
    value: Value
    source: Source
    by: Step | None  # With None, the host has answered for it.


@dataclass(slots=True)
class _Doubt:
    key: str
    source: Source
    why: str
    likely: _Likely = field(default_factory=dict)
    """What the words would give, for each part that no later order has settled."""
    talk: bool = False  # It is not understood, so no later order settles it.
    weighty: bool = False  # No answer is chosen beforehand.
    remark: bool = False  # It has only some of an order's words, among others.
    vague: bool = False  # It may mean more than `likely` shows.
    unclear: Claim | None = None  # It is only this, and the rest of its line is understood.
    named: int | None = None


class _Setting(NamedTuple):
    """What the lines of one message have in common."""

    is_ruled: bool  # The host has ruled on it, so what is understood of it counts.
    is_change: bool  # The player had given an order before it.
    has_talk: bool
    is_set_out: bool  # Its lines have a part each, and make a whole order together.
    doubts: int  # How many were raised before it.


def _order(parts: Mapping[Part, Value]) -> Order:
    action, move, buy = map(parts.get, PARTS)
    return Order(cast(Action | None, action), cast(Location | None, move), cast(int, buy or 0))


def _parts(order: Order) -> Parts:
    return {part: getattr(order, part) for part in PARTS}


def locked_source(locked: LockedIn) -> Source:
    return Source(0, 0, f"Locked in: {order_label(locked.order)}")


class Draft:
    """One player's order so far."""

    def __init__(self, seat: int, context: Context, decisions: Mapping[str, str]) -> None:
        self.seat, self._context, self._decisions = seat, context, decisions
        self.parts: dict[Part, Given] = {}
        self.given: dict[str, list[Given]] = {}  # By message.
        self.found = False
        self.settled: list[tuple[str, Problem, str]] = []  # A decision's key, question and answer.
        self._needed: set[Part] = {"move"} if context.pre_game else {"action", "move"}
        self._doubts: list[_Doubt] = []
        self._talk = False  # Some of the doubts are talk.
        self._begun = False  # They have given an order, clear or not.
        self.locked: LockedIn | None = None  # The last order from their seat that was taken.
        self._sent: list[LockedIn] = []
        # The messages that the host has taken, given an owner, or in an older save, settled a part of.
        self._ruled = {":".join(key.split(":")[:2]) for key in decisions if not key.endswith(":order")}
        self._said: list[Source] = []
        self._earlier: dict[Order, None] = {}  # The whole orders that have stood.
        self._entries: set[int] = set()  # Those that have given any part.
        self._sheets: set[int] = set()  # The pastes that had a row of theirs.
        self._last, self._seen = "", 0  # The latest step's key, and a checksum of all the steps.

    @property
    def order(self) -> Order:
        return _order({part: given.value for part, given in self.parts.items()})

    @property
    def doubted(self) -> set[str]:
        return {doubt.key for doubt in self._open()}

    def add(self, step: Step) -> None:
        if isinstance(step, Submission):
            key = step.key
            self._read(step)
        elif isinstance(step, ByHand):
            key = f"{step.id}:0.1"
            self._set_by_hand(step, key)
        else:
            key = step.key
            self._lock_in(step)
        if self.found:
            mark = str(step.number) if isinstance(step, LockedIn) else key  # The same after a change of seat.
            self._last, self._seen = f"{key}:order", crc32(mark.encode(), self._seen)
            self._apply_answer()
        if self._is_whole:
            self._earlier[self.order] = None

    def _value(self, part: Part) -> Value:
        """Buying nothing is the same as naming no purchase."""
        return (self.parts[part].value or None) if part in self.parts else None

    @property
    def _is_whole(self) -> bool:
        return all(map(self._value, self._needed))

    def _put(self, given: Given, key: str) -> None:
        self.parts[given.part], self.found, self._begun = given, True, True
        self.given.setdefault(key, []).append(given)
        self._entries.add(given.source.entry)

    def _doubt(self, doubt: _Doubt) -> None:
        self._doubts.append(doubt)
        self.found, self._talk = True, self._talk or doubt.talk

    def _end_doubts(self, parts: Iterable[Part], doubts: Iterable[_Doubt]) -> None:
        for doubt, part in product(doubts, parts):
            doubt.likely.pop(part, None)

    def _set_by_hand(self, entry: ByHand, key: str) -> None:
        old = self.parts.get(entry.part)
        self._end_doubts([entry.part], (doubt for doubt in self._doubts if doubt.source.entry < entry.id))
        self._put(Given(entry.part, entry.value, Source(entry.id, 0, "Entered by hand"), entry), key)
        if old and isinstance(old.by, Submission) and old.by.paste.id > entry.id and old.value != entry.value:
            why = f"this was sent before you set the {entry.part} by hand, and pasted after"
            self._doubt(_Doubt(old.by.key, old.source, why, {entry.part: (old.value,)}, weighty=True))
        # A whole order by hand answers for the talk that the host had in front of them.
        ids = [
            given.by.id if isinstance(given.by, ByHand) else 0
            for part in self._needed
            if (given := self.parts.get(part))
        ]
        if len(ids) == len(self._needed):
            self._doubts = [
                doubt for doubt in self._doubts if not (doubt.talk and doubt.source.entry < min(ids))
            ]
            self._talk = any(doubt.talk for doubt in self._doubts)
        self.found = bool(self._open()) or self.order != Order()

    def _lock_in(self, locked: LockedIn) -> None:
        source, parts, deadline = locked_source(locked), _parts(locked.order), self._context.deadline
        self._said.append(source)
        self._sent.append(locked)
        if locked.timing == "unwatched" and self._decisions.get(locked.key) != "take":
            is_late = deadline is not None and locked.at > deadline
            if is_late or self.order not in (Order(), locked.order):
                when = "after the deadline" if is_late else "in time, but only their own clock says so"
                likely: _Likely = {part: (value,) for part, value in parts.items()}
                self._doubt(
                    _Doubt(
                        locked.key,
                        source,
                        f"this came while the desk was closed, {when}",
                        likely,
                        weighty=True,
                    )
                )
                return
        self._end_doubts(PARTS, (doubt for doubt in self._doubts if not doubt.source.line))
        for old in self.parts.values():
            if isinstance(old.by, Submission) and (old.value or None) != (parts[old.part] or None):
                likely = {part: (self._value(part),) for part in PARTS}
                self._doubt(_Doubt(old.by.key, old.source, _NOT_THE_SEATS, likely, weighty=True))
                break
        self.locked = locked
        for part, value in parts.items():
            self._put(Given(part, value, source, locked), locked.key)

    def _read(self, each: Submission) -> None:
        if each.post.kind is Kind.ROW:
            named = any(claim.doubt or claim.values[0] for _, said in each.lines for claim in said.claims)
            if not (named or each.post.doubt or each.post.stamp or each.paste.id in self._sheets):
                return  # A sheet lists everybody, whether or not they have sent anything.
            self._sheets.add(each.paste.id)
        lines = [(line, self._settled(each, line, said)) for line, said in each.lines]
        named_parts = {claim.part for _, said in lines for claim in said.claims}
        parts_by_line = [[claim.part for claim in said.claims] for _, said in lines if said.claims]
        was_whole, purchase = self._is_whole, self.parts.get("buy")
        setting = _Setting(
            is_ruled=each.key in self._ruled and not (each.held and f"{each.key}:who" in self._decisions),
            is_change=self._begun,
            has_talk=any(said.unread for _, said in lines),
            is_set_out=sorted(parts_by_line) in ([["action"], ["move"]], [["action"], ["buy"], ["move"]]),
            doubts=len(self._doubts),
        )
        self._begun |= self._needed <= named_parts or any(
            said.claims and not said.unread for _, said in lines
        )
        for line, said in lines:
            source = each.source(line)
            if self._begun or self.found or said.claims:
                self._said.append(source)
            if said.unread:
                self._read_talk(each, source, said)
            elif said.standing and not named_parts and self._is_whole and not self._context.pre_game:
                why = "this may be where they stand, or where they want to go"
                self._doubt(_Doubt(each.key, source, why, {"move": said.standing}, talk=True))
            else:
                self._read_order(each, line, said, setting)
        if each.post.doubt:
            self._doubt(_Doubt(each.key, each.source(each.first), each.post.doubt, talk=True, weighty=True))
        is_new = self._needed <= {given.part for given in self.given.get(each.key, ())}
        is_kept = purchase is self.parts.get("buy") and "buy" not in named_parts
        may_be_stale = was_whole or (
            purchase and isinstance(purchase.by, Submission) and purchase.by.unproven
        )
        if is_new and purchase and purchase.value and is_kept and may_be_stale:
            why = f"this does not say whether they still {value_label('buy', purchase.value).lower()}"
            self._doubt(_Doubt(each.key, each.source(each.first), why, {"buy": (0,)}, weighty=True))

    def _read_order(self, each: Submission, line: Line, said: Meaning, setting: _Setting) -> None:
        """A line that is understood. Its parts are taken, or held together as one doubt."""
        source = each.source(line)
        is_ahead = self._context.pre_game and "action" in said.given
        is_offhand = is_ahead or (said.offhand and not setting.is_set_out)
        doubt = _Doubt(each.key, source, "", named=each.named)
        before = {part: self._kept(part) for part in PARTS}
        for claim in self._claims(each, line, said):
            why, kept = self._objection(each, line, said, claim, setting), before[claim.part]
            is_remark = is_offhand and kept is not None and (claim.doubt or claim.values != (kept,))
            if setting.is_ruled and all(given.by is not each for given in self.parts.values()):
                is_remark = False
            if why or claim.doubt or is_remark:
                doubt.likely[claim.part] = claim.values
                doubt.why = (
                    doubt.why or why or claim.doubt or "this may be a remark, and not a change of order"
                )
                doubt.weighty |= not is_remark or bool(each.held) or (said.bare and not said.idiom)
                doubt.vague |= bool(claim.doubt)
                doubt.unclear = None if why or is_remark else claim
            else:
                self._take(each, source, claim, setting)
        if doubt.likely:
            self._doubt(doubt)
        elif is_ahead:
            why = "the pre-game round takes only a starting location, so this may be for the first round"
            self._doubt(_Doubt(each.key, source, why, talk=True))

    def _kept(self, part: Part) -> Value:
        return self._value(part) or (0 if part == "buy" and self.parts else None)

    def _take(self, each: Submission, source: Source, claim: Claim, setting: _Setting) -> None:
        self._put(Given(claim.part, claim.values[0], source, each), each.key)
        if claim.values[0] is None:
            del self.parts[claim.part]
            self.given[each.key].pop()
        # A forged message must not put an end to a question.
        recent = enumerate(self._doubts[-_MOST_SHOWN:], max(0, len(self._doubts) - _MOST_SHOWN))
        ended = (doubt for n, doubt in recent if doubt.remark or n >= setting.doubts or not each.unproven)
        self._end_doubts([claim.part], ended)

    def _read_talk(self, each: Submission, source: Source, said: Meaning) -> None:
        """Talk before their first order is passed over, unless it may be that order."""
        likely = {claim.part: claim.values for claim in said.claims if claim.part in {*self._needed, "buy"}}
        if self._context.pre_game:
            likely.pop("buy", None)
        if self._begun or likely:
            is_hedged = said.hedged and (said.direct or (bool(likely) and not self._is_whole))
            is_rival = (
                self._is_whole
                and not said.hedged
                and all(len(likely.get(part, ())) == 1 for part in ("action", "move"))
            )
            weighty = (
                is_hedged or is_rival or (said.corrects and bool(self.parts)) or bool(each.held and likely)
            )
            why = each.held if each.held and likely else said.unread
            doubt = _Doubt(each.key, source, why, likely, self._begun, weighty, named=each.named)
            doubt.remark = not (self._needed <= likely.keys() or said.corrects)
            self._doubt(doubt)

    def _claims(self, each: Submission, line: Line, said: Meaning) -> list[Claim]:
        """What a line that is understood says, in the light of the round and of the order so far."""
        context, claims = self._context, {claim.part: claim for claim in said.claims}
        move, buy, bought = claims.get("move"), claims.get("buy"), self._value("buy")
        if context.pre_game:
            likely = tuple(dict.fromkeys([*said.standing, *(move.values if move else ())]))
            if said.standing and not (move and len(likely) == 1):
                return [Claim("move", likely, "this may be where they start")]
            return [move] if move else []
        if move and not move.doubt and said.starts and (context.standing or context.round):
            claims["move"] = move._replace(
                doubt="this is a starting location, and the pre-game round is over"
            )
        if (
            buy
            and not buy.doubt
            and said.adds
            and isinstance(bought, int)
            and isinstance(more := buy.values[0], int)
        ):
            claims["buy"] = Claim(
                "buy", (bought + more, more), f"this may be on top of the {bought} already ordered"
            )
        if each.post.kind is Kind.ROW or (line.whole and said.is_clear):  # It replaces the whole order.
            self.found = self.found or not each.held
            return [claims.get(part, Claim(part, (None,))) for part in PARTS]
        return [*claims.values()]

    def _objection(self, each: Submission, line: Line, said: Meaning, claim: Claim, setting: _Setting) -> str:
        """Why a part that is understood is not taken all the same."""
        old, deadline = self.parts.get(claim.part), self._context.deadline
        if setting.is_ruled:
            return ""
        if each.held and line.number >= each.held_from:
            return each.held
        if claim.doubt or (claim.values[0] or None) == self._value(claim.part):
            return ""
        replaces_own = bool(old and old.by is each and old.value)
        if self.locked:
            return _NOT_THE_SEATS
        if each.unproven and (setting.is_change or replaces_own):
            return "this changes their order, and another player could have typed it"
        if (self._talk or (setting.has_talk and setting.is_change)) and not said.corrects:
            return "this comes with words that are not understood"
        if replaces_own and each.post.kind is not Kind.GROUP and not said.corrects:
            return f"this message gives two of a part: {value_label(claim.part, self._value(claim.part))} as well"
        is_untimed = each.time is None and deadline is not None and each.paste.at > deadline
        if is_untimed and self._entries - {each.paste.id}:
            return "this has no time, was pasted after the deadline, and would change their order"
        return ""

    def _settled(self, each: Submission, line: Line, said: Meaning) -> Meaning:
        """The line, once the host has said what a word means, or in an older save, what each part of it is."""
        if not self._decisions:
            return said
        claims, is_answered = {claim.part: claim for claim in said.claims}, False
        for part in PARTS:
            claim, key = claims.get(part), f"{each.key}:{line.number}:{part}"
            if claim and claim.slang and not said.unread and key not in self._decisions:
                key = f"word:{claim.slang}"
            answer = self._decisions.get(key, "")
            if answer in _VALUES:
                claims[part] = Claim(part, (_VALUES[answer],))
            elif answer == _SKIP:
                claims.pop(part, None)
            else:
                continue
            why, is_answered = claim.doubt if claim else said.unread, True
            asked = Problem(each.key, *_spread(each.source(line)), self.seat, why, ())
            self.settled.append(
                (key, asked, "Ignored" if answer == _SKIP else value_label(part, _VALUES[answer]))
            )
        if is_answered:
            return said._replace(
                claims=tuple(claims.values()), unread="", adds=False, starts=False, standing=()
            )
        key = f"{each.paste.id}:asides:{self.seat}"
        if (
            key in self._decisions
            and self._is_whole
            and (not said.is_clear or (said.offhand and not said.bare))
        ):
            asked = Problem(each.key, *_spread(each.source(line)), self.seat, "this was not clear", ())
            self.settled.append((key, asked, "Dismissed, with any like it"))
            return said._replace(
                claims=tuple(c for c in said.claims if not (c.doubt or said.offhand)), unread=""
            )
        return said

    def _apply_answer(self) -> None:
        seen, *words = self._decisions.get(self._last, "").split(",")
        if seen != str(self._seen) or len(words) != len(PARTS) or not _VALUES.keys() >= {*words}:
            return
        parts = {part: _VALUES[word] for part, word in zip(PARTS, words, strict=True)}
        if asked := self.question():
            self.settled.append((self._last, asked, order_label(_order(parts))))
        for part, value in parts.items():
            old = self.parts.pop(part, None)
            if old and (old.value or None) == (value or None):
                self.parts[part] = old if isinstance(old.by, LockedIn) else old._replace(by=None)
            elif value:
                naming = (doubt for doubt in reversed(self._doubts) if value in doubt.likely.get(part, ()))
                doubt = next(naming, self._doubts[-1] if self._doubts else None)
                source = doubt.source if doubt else Source(0, 0, "Chosen by you")
                self._put(Given(part, value, source, None), doubt.key if doubt else "")
        self._doubts, self._talk = [], False
        self.locked = next((each for each in reversed(self._sent) if each.order == self.order), self.locked)

    def _open(self) -> list[_Doubt]:
        """The doubts that would make a difference."""
        return [
            doubt
            for doubt in self._doubts
            if doubt.talk
            or (doubt.vague and doubt.likely)
            or any(
                [value or None for value in values] != [self._value(part)]
                for part, values in doubt.likely.items()
            )
        ]

    def question(self) -> Problem | None:
        if not (doubts := self._open()):
            return None
        first = next((doubt for doubt in doubts if doubt.weighty), doubts[0])
        if len(doubts) == 1 and first.unclear and len(first.likely) == 1:
            choices = self._choices_of_part(first.unclear)
            chosen = "misspelt" in first.why and not self._value(first.unclear.part)
        else:
            choices, chosen = self._choices_of_order(doubts)
        for seat, key in islice({doubt.named: doubt.key for doubt in doubts}.items(), _MOST_OFFERS):
            if seat is not None and seat in range(len(self._context.players)):
                name = self._context.players[seat].name
                choices.insert(-1, Choice(f"It is {name}'s", ((f"{key}:who", str(seat)),)))
        said = self._said
        if len(said) > _MOST_SHOWN:
            gap = Source(first.source.entry, 0, f"… {len(said) - _MOST_SHOWN + 1:,} more lines …")
            said = [*said[:4], gap, *said[5 - _MOST_SHOWN :]]
        chosen = chosen and len(said) == len(self._said)
        return Problem(
            first.key, *_spread(first.source), self.seat, first.why, tuple(choices), tuple(said), chosen
        )

    def _choice(self, label: str, changes: Mapping[Part, Value]) -> Choice:
        words = (str(value or "none") for value in (_parts(self.order) | dict(changes)).values())
        return Choice(label, ((self._last, ",".join([str(self._seen), *words])),))

    def _choices_of_part(self, claim: Claim) -> list[Choice]:
        part, kept = claim.part, self._value(claim.part)
        legal = self._legal(part, claim.values)
        values = dict.fromkeys([*(value for value in claim.values if value in legal), *legal])
        choices = [self._choice(value_label(part, value), {part: value}) for value in values]
        if claim.slang:
            always = f"“{claim.slang}” is always {value_label(part, claim.values[0])}"
            choices.insert(1, Choice(always, ((f"word:{claim.slang}", str(claim.values[0])),)))
        if kept and not claim.values:
            choices.append(self._choice(value_label(part, None), {part: None}))
        return [*choices, self._choice(f"Keep {value_label(part, kept)}" if kept else "Ignore it", {})]

    def _choices_of_order(self, doubts: list[_Doubt]) -> tuple[list[Choice], bool]:
        """First the order that stands, with its gaps filled from the known words. Then what else they may mean."""
        standing, spelt, sure = _parts(self.order), dict[Part, Value](), set[Part]()
        for doubt in doubts if not self._is_whole else ():
            for part, values in self._options(doubt).items():
                if not standing[part] and part not in sure:
                    spelt[part] = values[0]
                    sure |= set() if doubt.remark else {part}
        offers = [_order(standing | spelt)]
        latest = standing | spelt
        for doubt in doubts:
            if not doubt.remark:
                latest |= {part: values[0] for part, values in self._options(doubt).items()}
        offers += [_order(latest), *self._readings(doubts, standing | spelt), *self._earlier]
        orders = [*dict.fromkeys([*islice(dict.fromkeys(offers), _MOST_OFFERS), self.order, Order()])]
        is_whole = all((standing | spelt)[part] for part in self._needed) and spelt.keys() <= sure
        choices = [self._choice(self._label(order), _parts(order)) for order in orders]
        return choices, is_whole and not any(doubt.weighty for doubt in doubts)

    def _label(self, order: Order) -> str:
        if order != self.order:
            return order_label(order)
        return "Ignore it" if order == Order() else f"Keep {order_label(order)}"

    def _readings(self, doubts: list[_Doubt], base: Parts) -> Iterator[Order]:
        for doubt in reversed(doubts[-_MOST_SHOWN:]):
            options = self._options(doubt)
            for values in islice(product(*options.values()), _MOST_OFFERS):
                yield _order(base | dict(zip(options, values, strict=True)))

    def _options(self, doubt: _Doubt) -> dict[Part, Sequence[Value]]:
        """Of several likely values, or those of a remark, only the legal ones."""
        options = {
            part: [
                v for v in values if (len(values) == 1 and not doubt.remark) or v in self._legal(part, values)
            ]
            for part, values in doubt.likely.items()
        }
        return {part: values for part, values in options.items() if values}

    def _legal(self, part: Part, likely: tuple[Value, ...]) -> Sequence[Value]:
        context, seat = self._context, self.seat
        if part == "action":
            return [a for a in Action if a is not Action.SHOOT or not context.balls or context.balls[seat]]
        if part == "move":
            return neighbours(context.standing[seat]) if context.standing and not context.pre_game else RING
        counts = sorted({0, 1, 2, 3, *(count for count in likely if isinstance(count, int))})
        return [n for n in counts if not context.garnets or n * BALL_PRICE <= context.garnets[seat]]


def _spread(source: Source) -> tuple[int, int, str]:
    return source.entry, source.line, source.text
