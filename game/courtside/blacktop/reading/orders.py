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
_VALUES: dict[str, Value] = {str(value): value for value in (*Action, *Location, *range(100))}
_VALUES["none"] = None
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
    weighty: bool = True  # No answer is chosen beforehand.
    remark: bool = False  # It has only some of an order's words, among others.
    vague: bool = False  # It may mean more than `likely` shows.
    unclear: Claim | None = None  # The one unclear part, where the rest of its line is understood.
    named: int | None = None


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
        self._earlier: dict[Order, None] = {}  # The whole orders that a later one has changed.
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
            self._read(step)
        elif isinstance(step, ByHand):
            self._set_by_hand(step)
        else:
            self._lock_in(step)
        if self.found:
            # The mark leaves out the seat, so that an answer survives a swap of seats.
            mark = str(step.number) if isinstance(step, LockedIn) else step.key
            self._last, self._seen = f"{step.key}:order", crc32(mark.encode(), self._seen)
            if self._last in self._decisions:
                self._apply_answer()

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

    def _set_by_hand(self, entry: ByHand) -> None:
        old = self.parts.get(entry.part)
        self._end_doubts([entry.part], (doubt for doubt in self._doubts if doubt.source.entry < entry.id))
        self._put(Given(entry.part, entry.value, Source(entry.id, 0, "Entered by hand"), entry), entry.key)
        if old and isinstance(old.by, Submission) and old.by.paste.id > entry.id and old.value != entry.value:
            why = f"this was sent before you set the {entry.part} by hand, and pasted after"
            self._doubt(_Doubt(old.by.key, old.source, why, {entry.part: (old.value,)}))
        # A whole order by hand answers for the talk that the host had in front of them.
        setters = [self.parts[part].by if part in self.parts else None for part in self._needed]
        since = min(setter.id if isinstance(setter, ByHand) else 0 for setter in setters)
        self._doubts = [doubt for doubt in self._doubts if not (doubt.talk and doubt.source.entry < since)]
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
                why = f"this came while the desk was closed, {when}"
                self._doubt(_Doubt(locked.key, source, why, {part: (parts[part],) for part in PARTS}))
                return
        self._end_doubts(PARTS, (doubt for doubt in self._doubts if not doubt.source.line))
        for old in self.parts.values():
            if isinstance(old.by, Submission) and (old.value or None) != (parts[old.part] or None):
                likely: _Likely = {part: (self._value(part),) for part in PARTS}
                self._doubt(_Doubt(old.by.key, old.source, _NOT_THE_SEATS, likely))
                break
        self.locked = locked
        for part, value in parts.items():
            self._put(Given(part, value, source, locked), locked.key)

    def _read(self, each: Submission) -> None:
        if each.post.kind is Kind.ROW:
            named = any(claim.doubt or claim.values[0] for _, said in each.lines for claim in said.claims)
            if not (named or each.post.stamp or each.paste.id in self._sheets):
                return  # A sheet lists everybody, whether or not they have sent anything.
            self._sheets.add(each.paste.id)
        lines = (
            [(line, self._settled(each, line, said)) for line, said in each.lines]
            if self._decisions
            else each.lines
        )
        named_parts = {claim.part for _, said in lines for claim in said.claims}
        purchase, is_change = self.parts.get("buy"), self._begun
        if was_whole := bool(named_parts) and self._is_whole:
            self._earlier[self.order] = None
        self._talk |= is_change and any(said.unread for _, said in lines)
        self._begun = (
            is_change or self._needed <= named_parts or any(s.claims and not s.unread for _, s in lines)
        )
        for line, said in lines:
            source = each.source(line)
            if self._begun or self.found or said.claims:
                self._said.append(source)
            if said.unread:
                self._read_talk(each, source, said)
                continue
            self._read_order(each, line, said, is_change)
            if said.standing and not self._context.pre_game:
                self._read_standing(each, source, said.standing, is_alone=not named_parts)
        if purchase and purchase.value and "buy" not in named_parts and purchase is self.parts.get("buy"):
            is_new = self._needed <= {given.part for given in self.given.get(each.key, ())}
            if is_new and (was_whole or (isinstance(purchase.by, Submission) and purchase.by.unproven)):
                why = f"this does not say whether they still {value_label('buy', purchase.value).lower()}"
                self._doubt(_Doubt(each.key, each.source(each.first), why, {"buy": (0,)}))

    def _read_standing(
        self, each: Submission, source: Source, places: tuple[Location, ...], is_alone: bool
    ) -> None:
        """Where they say that they stand may be meant as their move."""
        stands = self._context.standing[self.seat] if self._context.standing else None
        if stands and places != (stands,):
            why = f"they stand in {stands}, so this may be where they want to go, or an old order"
            self._doubt(_Doubt(each.key, source, why, {"move": places}, talk=True))
        elif is_alone and self._is_whole:
            why = "this may be where they stand, or where they want to go"
            self._doubt(_Doubt(each.key, source, why, {"move": places}, talk=True, weighty=False))

    def _read_order(self, each: Submission, line: Line, said: Meaning, is_change: bool) -> None:
        """A line that is understood. Its parts are taken, or held together as one doubt."""
        source = each.source(line)
        is_ahead = self._context.pre_game and "action" in said.given
        is_ruled = each.key in self._ruled and not (each.held and f"{each.key}:who" in self._decisions)
        is_offhand = is_ahead or said.offhand
        if is_ruled and all(given.by is not each for given in self.parts.values()):
            is_offhand = False
        doubt = _Doubt(each.key, source, "", weighty=False, named=each.named)
        # Once they have given any part, to name no purchase is to buy nothing.
        kept = {part: self._value(part) or (0 if part == "buy" and self.parts else None) for part in PARTS}
        for claim in self._claims(each, line, said):
            why, old = (
                "" if is_ruled else self._objection(each, line, said, claim, is_change),
                kept[claim.part],
            )
            is_remark = is_offhand and old is not None and (claim.doubt or claim.values != (old,))
            if why or claim.doubt or is_remark:
                doubt.likely[claim.part] = claim.values
                doubt.why = doubt.why or why or claim.doubt or "this may be a remark, and not a change"
                doubt.weighty |= not is_remark or bool(each.held) or said.weighty or len(claim.values) != 1
                doubt.vague |= bool(claim.doubt)
                doubt.unclear = None if why or is_remark else claim
            else:
                self._take(each, source, claim)
        if doubt.likely:
            self._doubt(doubt)
        elif is_ahead:
            why = "the pre-game round takes only a starting location, so this may be for the first round"
            self._doubt(_Doubt(each.key, source, why, talk=True, weighty=False))

    def _take(self, each: Submission, source: Source, claim: Claim) -> None:
        self._put(Given(claim.part, claim.values[0], source, each), each.key)
        if claim.values[0] is None:
            del self.parts[claim.part]
            self.given[each.key].pop()
        for doubt in self._doubts[-_MOST_SHOWN:]:
            # A forged message must not put an end to a question.
            if doubt.remark or doubt.key == each.key or not each.unproven:
                doubt.likely.pop(claim.part, None)

    def _read_talk(self, each: Submission, source: Source, said: Meaning) -> None:
        """Talk before their first order is passed over, unless it may be that order."""
        likely = {c.part: c.values for c in said.claims if c.part == "move" or not self._context.pre_game}
        if not (self._begun or likely):
            return
        weighty = (said.weighty and (said.hedged or self._is_whole)) or (said.corrects and bool(self.parts))
        if likely and not self._is_whole:  # The first answer would be spelt from these words.
            weighty |= said.hedged
        held = each.held if likely else ""
        doubt = _Doubt(each.key, source, held or said.unread, likely, self._begun, weighty or bool(held))
        doubt.remark, doubt.named = not (self._needed <= likely.keys() or said.corrects), each.named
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
            claims["move"] = move._replace(doubt="this is a starting location, and the pre-game is over")
        more = buy.values[0] if buy and said.adds and not buy.doubt else None
        if isinstance(bought, int) and isinstance(more, int):
            claims["buy"] = Claim("buy", (bought + more, more), f"this may be on top of the {bought} ordered")
        if each.post.kind is Kind.ROW or (line.whole and said.is_clear):  # It replaces the whole order.
            self.found = self.found or not each.held
            return [claims.get(part, Claim(part, (None,))) for part in PARTS]
        return [*claims.values()]

    def _objection(self, each: Submission, line: Line, said: Meaning, claim: Claim, is_change: bool) -> str:
        """Why a part that is understood is not taken all the same."""
        old, deadline = self.parts.get(claim.part), self._context.deadline
        if each.held and line.number >= each.held_from:
            return each.held
        if claim.doubt or (claim.values[0] or None) == self._value(claim.part):
            return ""
        replaces_own = bool(old and old.by is each and old.value)
        if self.locked:
            return _NOT_THE_SEATS
        if each.unproven and (is_change or replaces_own):
            return "this changes their order, and another player could have typed it"
        if self._talk and not said.corrects:
            return "this comes with words that are not understood"
        if replaces_own and each.post.kind is not Kind.GROUP and not said.corrects:
            return f"this message gives two of a part: {value_label(claim.part, self._value(claim.part))} as well"
        is_untimed = each.time is None and deadline is not None and each.paste.at > deadline
        if is_untimed and self._entries - {each.paste.id}:
            return "this has no time, was pasted after the deadline, and would change their order"
        return ""

    def _settled(self, each: Submission, line: Line, said: Meaning) -> Meaning:
        """The line, once the host has said what a word means, or in an older save, what each part of it is."""
        claims, is_answered = {claim.part: claim for claim in said.claims}, False
        asked = Problem(each.key, *each.source(line), self.seat, said.unread or "this was not clear", ())
        for part in PARTS:
            claim, key = claims.get(part), f"{each.key}:{line.number}:{part}"
            if claim and claim.slang and not said.unread and key not in self._decisions:
                key = f"word:{claim.slang}"
            answer = self._decisions.get(key, "")
            if answer in _VALUES:
                claims[part], is_answered = Claim(part, (_VALUES[answer],)), True
                self.settled.append((key, asked, value_label(part, _VALUES[answer])))
            elif answer == _SKIP:
                claims, is_answered = {p: c for p, c in claims.items() if p != part}, True
                self.settled.append((key, asked, "Ignored"))
        if is_answered:
            return said._replace(claims=(*claims.values(),), unread="", adds=False, starts=False, standing=())
        key, is_aside = (
            f"{each.paste.id}:asides:{self.seat}",
            not said.is_clear or (said.offhand and not said.bare),
        )
        if key in self._decisions and is_aside and self._is_whole:
            self.settled.append((key, asked, "Dismissed, with any like it"))
            return Meaning(tuple(claim for claim in said.claims if not (claim.doubt or said.offhand)))
        return said

    def _apply_answer(self) -> None:
        seen, *words = self._decisions[self._last].split(",")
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
        return [doubt for doubt in self._doubts if doubt.talk or self._would_change(doubt)]

    def _would_change(self, doubt: _Doubt) -> bool:
        likely = ((part, [value or None for value in values]) for part, values in doubt.likely.items())
        return any(doubt.vague or values != [self._value(part)] for part, values in likely)

    def question(self) -> Problem | None:
        if not (doubts := self._open()):
            return None
        first = next((doubt for doubt in doubts if doubt.weighty), doubts[0])
        if len(doubts) == 1 and first.unclear and len(first.likely) == 1:
            choices, chosen = self._choices_of_part(first.unclear), False
        else:
            choices, chosen = self._choices_of_order(doubts[-_MOST_SHOWN:])
        for seat, key in islice({doubt.named: doubt.key for doubt in doubts}.items(), _MOST_OFFERS):
            if seat is not None and seat in range(len(self._context.players)):
                name = self._context.players[seat].name
                choices.insert(-1, Choice(f"It is {name}'s", ((f"{key}:who", str(seat)),)))
        said = self._said
        if len(said) > _MOST_SHOWN:
            gap = Source(first.source.entry, 0, f"… {len(said) - _MOST_SHOWN + 1:,} more lines …")
            said, chosen = [*said[:4], gap, *said[5 - _MOST_SHOWN :]], False
        return Problem(first.key, *first.source, self.seat, first.why, tuple(choices), tuple(said), chosen)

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
        for doubt in reversed(doubts):
            options = self._options(doubt)
            for values in islice(product(*options.values()), _MOST_OFFERS):
                yield _order(base | dict(zip(options, values, strict=True)))

    def _options(self, doubt: _Doubt) -> dict[Part, Sequence[Value]]:
        """Of several likely values, or those of a remark, only the legal ones."""
        options: dict[Part, Sequence[Value]] = {}
        for part, values in doubt.likely.items():
            legal = values if len(values) == 1 and not doubt.remark else self._legal(part, values)
            options[part] = [value for value in values if value in legal]
        return {part: values for part, values in options.items() if values}

    def _legal(self, part: Part, likely: tuple[Value, ...]) -> Sequence[Value]:
        context, seat = self._context, self.seat
        if part == "action":
            return [a for a in Action if a is not Action.SHOOT or not context.balls or context.balls[seat]]
        if part == "move":
            return neighbours(context.standing[seat]) if context.standing and not context.pre_game else RING
        counts = sorted({0, 1, 2, 3, *(count for count in likely if isinstance(count, int))})
        return [n for n in counts if not context.garnets or n * BALL_PRICE <= context.garnets[seat]]
