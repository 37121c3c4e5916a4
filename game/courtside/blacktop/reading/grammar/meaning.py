"""What a phrase says of a part of an order, and what a line says as a whole."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import listed
from courtside.blacktop.reading.grammar.matching import Phrase
from courtside.blacktop.reading.grammar.words import ACTIONS, MISSPELT, PLACES, SLANG, VAGUE
from courtside.blacktop.reading.inbox import Part, Value
from courtside.blacktop.rules.orders import BALL_PRICE, Action
from courtside.blacktop.rules.state import Location

NOUNS = {"action": "an action", "move": "a location", "buy": "a number of balls"}


class Claim(NamedTuple):
    """A value for a part, or with a `doubt` its likely values. What `slang` means would settle it."""

    part: Part
    values: tuple[Value, ...]
    doubt: str = ""
    slang: str = ""


class Said(NamedTuple):
    claims: tuple[Claim, ...] = ()  # At most one for each part.
    unread: str = ""  # Why the line as a whole is not understood. Then every claim is in doubt.
    standing: tuple[Location, ...] = ()
    round: int | None = None
    ahead: bool = False  # It speaks of the next round.
    corrects: bool = False
    starts: bool = False  # Its move is a starting location.
    adds: bool = False  # It buys "another" ball.
    offhand: bool = False  # It may be a remark, so it replaces nothing unasked.
    note: str = ""
    left: str = ""  # The first words that are left over.

    @property
    def given(self) -> dict[Part, Value]:
        return {claim.part: claim.values[0] for claim in self.claims if not claim.doubt}

    @property
    def is_clear(self) -> bool:
        return bool(self.claims) and not (self.unread or any(claim.doubt for claim in self.claims))

    def doubted(self, why: str, left: str = "") -> "Said":
        """The same words, with nothing taken from them."""
        claims = tuple([Claim(claim.part, claim.values, why) for claim in self.claims])
        return Said(claims, why, (), self.round, self.ahead, self.corrects, False, False, False, "", left)


@lru_cache(maxsize=2048)
def meaning(phrase: Phrase) -> Claim | None:
    words = phrase.words
    match phrase.kind:
        case "action" | "saying":
            action = next((ACTIONS[word] for word in words if word in ACTIONS), Action.SHOOT)
            return Claim("action", (action,), "this may be only a saying" if phrase.kind == "saying" else "")
        case "move" | "place" | "initials" | "step" | "start" | "spot":
            return Claim("move", _places(phrase)[-1:])
        case "no_buy" | "no_balls":
            return Claim("buy", (0,))
        case "buy" | "balls" | "some_balls":
            return _purchase(phrase)
        case "not_action" | "not_move":
            return Claim("action" if phrase.kind == "not_action" else "move", (), "this says what not to do")
        case "stay":
            return Claim("move", (), "staying is not allowed: every player must move")
        case "unnamed":
            part: Part = "action" if words[0] == "action" else "move"
            return Claim(part, (), f"this does not name {NOUNS[part]}")
        case "vague":
            word = next((word for word in reversed(words) if word in VAGUE), words[-1])
            likely = VAGUE.get(word, ())
            why = f"could be {listed(map(str, likely), 'or')}" if likely else "names no location"
            return Claim("move", likely, f"{word!r} {why}")
        case "slang":
            slang, value = SLANG.get(words[-1]) or ("", MISSPELT[words[-1]])
            part = "action" if isinstance(value, Action) else "move"
            why = f"{slang!r} is not {NOUNS[part]}" if slang else "a word seems to be misspelt"
            return Claim(part, (value,), f"{why}; is it {value.title()}?", slang)
    return None


def _places(phrase: Phrase) -> tuple[Location, ...]:
    return tuple(PLACES[word] for word in phrase.words if word in PLACES)


def said_by(phrases: Sequence[Phrase]) -> Said:
    kinds = {each.kind for each in phrases}
    # Beside a move, a start or a "location" is where they stand.
    stands = ("standing", "start", "spot") if kinds & {"move", "place", "initials", "step"} else ("standing",)
    rounds = {number for each in phrases if (number := _round_named(each)) is not None}
    said = Said(
        claims=by_part([claim for each in phrases if each.kind not in stands and (claim := meaning(each))]),
        standing=tuple(dict.fromkeys(_places(each)[0] for each in phrases if each.kind in (*stands, "step"))),
        round=min(rounds) if len(rounds) == 1 else None,
        ahead="ahead" in kinds,
        corrects=bool(kinds & {"change", "pause", "retract"}),
        starts="start" in kinds - {*stands},
        adds=any(meaning(each) and {"another", "more", "additional"} & {*each.words} for each in phrases),
    )
    return said.doubted("this speaks of several rounds") if len(rounds) > 1 else said


def _round_named(phrase: Phrase) -> int | None:
    """The pre-game is round 0."""
    numbers = map(int, filter(str.isdigit, phrase.words if phrase.kind in ("round", "pick") else ()))
    return next(numbers, 0 if phrase.kind == "round" else None)


def _purchase(phrase: Phrase) -> Claim:
    """The balls and the garnets may both be given, and then they must agree."""
    words = ("", *phrase.words, "", "")
    counts: list[float] = []
    for before, word, after, beyond in zip(words, words[1:], words[2:], words[3:], strict=False):
        if word.isdigit():
            spends = not counts and not {"spend", "spending", "spent"}.isdisjoint(words)
            is_price = before == "for" and not after
            garnets = is_price or after in ("garnet", "garnets", "g") or (after, beyond) == ("of", "my")
            counts.append(int(word) / (BALL_PRICE if garnets or spends else 1))
    if {"a", "an", "another"} & {*words} and not {":", "?"} & {*words}:
        counts.append(1)
    likely = tuple(dict.fromkeys(int(count) for count in counts or [1]))
    if phrase.kind == "some_balls":
        return Claim(
            "buy", likely, f"this does not say {'to buy them' if counts else 'how many balls to buy'}"
        )
    agrees = all(count == likely[0] for count in counts)
    return Claim("buy", likely, "" if agrees else f"this does not add up: a ball costs {BALL_PRICE} garnets")


def agreed(claims: list[Claim]) -> Claim:
    """All that is said of one part. The last clear word is the likeliest."""
    part = claims[0].part
    clear = tuple(dict.fromkeys(claim.values[0] for claim in reversed(claims) if not claim.doubt))
    unclear = [
        claim for claim in claims if claim.doubt and (part == "buy" or not clear or claim.values != clear[:1])
    ]
    likely = tuple(dict.fromkeys([*clear, *(value for claim in unclear for value in claim.values)]))
    if unclear:
        return Claim(part, likely, unclear[0].doubt, unclear[0].slang if len(claims) == 1 else "")
    if len(likely) > 1:
        return Claim(part, likely, f"this gives {listed(str(value).title() for value in likely[::-1])}")
    twice = part == "buy" and likely[0] and sum(not claim.doubt for claim in claims) > 1
    return Claim(part, likely, "this holds more than one purchase" if twice else "")


def by_part(claims: list[Claim]) -> tuple[Claim, ...]:
    parts = sorted({claim.part for claim in claims}, key=[*NOUNS].index)
    return tuple(agreed([claim for claim in claims if claim.part == part]) for part in parts)
