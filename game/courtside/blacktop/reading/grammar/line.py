"""Reading one line. It gives an order only if every word of it is part of a phrase."""

import re
from functools import cache, lru_cache

from courtside.blacktop.reading.grammar.matching import Phrase, encoded, phrases_in
from courtside.blacktop.reading.grammar.meaning import Claim, Said, by_part, meaning, places
from courtside.blacktop.reading.grammar.words import ACTIONS, MISSPELT, OTHER, PLACES, SLANG, VAGUE, words_of

_UNITS = ("balls", "garnet", "garnets")
_SIGNS = """ball move moving action buy buying purchase spend spending stay staying clockwise
    nvm nevermind cancel scratch disregard ignore undo same make"""
_BEARING = "round r turn pregame actually instead change wait"
_COMMON = "score pass screen basket hoop rim key stay staying"
_EVERYDAY = {*VAGUE, *_COMMON.split(), *(word for word in MISSPELT if word.startswith(OTHER))}
"""Alone in a sentence, these are no sign of an order."""
_EVERYDAY_INITIALS = re.compile(
    r"(?i)(?<!to )(?<!go )(?<!move )(?<![:>] )\b(?:dm|mr|dr)\b"
)  # As in "DM please".
_BUYING = "+ buy buys buying purchase purchasing add adding spend spending garnets"
_IDLE = {"other", "joint", "will", "wish", "casual", "polite", "please", "closing", "either", "holding"}
_LEADS = {"will", "wish", "pick", "pause", "either"}
_FIRM = {"pick", "change", "round"}
_BETWEEN = _LEADS | {"change", "round", "please", "joint"}
_CHATTER = Said(unread="this is not understood")


@cache
def _codes() -> tuple[str, frozenset[str], re.Pattern[str]]:
    """Of an unknown word; of the signs of an order; and a pattern for the few words around such a sign."""
    unknown = encoded([OTHER])
    signs = encoded([*ACTIONS, *PLACES, *VAGUE, *SLANG, *MISSPELT, *_UNITS, *_SIGNS.split()])
    sign, near = f"[{signs}{encoded(_BEARING.split())}]", f"[^{unknown}]{{0,3}}"
    return unknown, frozenset(signs), re.compile(f"{near}{sign}(?:{near}{sign})*{near}")


@lru_cache(maxsize=4096)
def read_line(text: str) -> Said:
    words = words_of(text)
    codes, (unknown, signs, stretch) = encoded(words), _codes()
    if unknown not in codes:
        said = _known(codes)
        is_idle = (
            len(said.claims) == 1 and not (said.corrects or said.starts) and _EVERYDAY_INITIALS.search(text)
        )
        return said._replace(offhand=True) if is_idle else said
    if signs.isdisjoint(codes):
        return _CHATTER
    # Nothing will be taken, so a guess from the words around each sign will do. The same ones often recur.
    phrases = [phrase for each in stretch.findall(codes) for phrase in _telling(unknown + each + unknown)]
    return _in_doubt(tuple(phrases), any(map(str.isdigit, words)), words[codes.index(unknown)])


@lru_cache(maxsize=8192)
def _telling(codes: str) -> list[Phrase]:
    return [each for each in phrases_in(codes) if each.kind not in _IDLE]


@lru_cache(maxsize=4096)
def _known(codes: str) -> Said:
    phrases = phrases_in(codes)
    if (spare := _left_over(phrases)) is None:
        return _understood(tuple(phrases))
    has_number = any(word.isdigit() for each in phrases for word in each.words)
    telling = tuple(each for each in phrases if each.kind not in _IDLE)
    return _in_doubt(telling, has_number, " ".join(phrases[spare].words))


@lru_cache(maxsize=4096)
def _in_doubt(phrases: tuple[Phrase, ...], has_number: bool, left: str) -> Said:
    said = _guessed(phrases, has_number)
    why = "this speaks of another player" if left == "somebody" else f"{left[:40]!r} is not understood here"
    return said.doubted(why, left) if said.claims else said


def _left_over(phrases: list[Phrase]) -> int | None:
    """The place of the first phrase that has no part in an order."""
    lead, led_at = "", 0  # Such as "I will", while it waits for what it leads to.
    last: Claim | None = None
    for place, each in enumerate(phrases):
        if each.kind in ("other", "ahead", "same") or (last and each.kind == "retract"):
            return place
        if claim := meaning(each):
            if (lead == "either" and not (last and last.part == claim.part)) or (
                lead in ("will", "wish") and each.kind == "place"
            ):
                return led_at
            if place and phrases[place - 1].kind == "action" and _is_bare_purchase(each):
                return place  # As in "swipe an extra ball".
            lead, last = "", claim
        elif lead and (each.kind not in _BETWEEN or each.words == ("and",)):
            return led_at
        elif each.kind in _LEADS and lead != "either":
            lead, led_at = each.kind, place
        elif each.words == ("and",) and last and not last.values:
            return place  # In "don't shoot and go to paint", the "don't" may cover both.
    is_heading = lead in ("pick", "pause") and not last
    return led_at if lead and not is_heading else None


def _is_bare_purchase(each: Phrase) -> bool:
    return (
        each.kind in ("buy", "no_buy")
        and each.words[-1] in ("ball", "balls")
        and {*_BUYING.split()}.isdisjoint(each.words)
    )


def _said(phrases: tuple[Phrase, ...]) -> Said:
    kinds = {each.kind for each in phrases}
    # Beside a move, a start or a "location" is where they stand.
    stands = ("standing", "start", "spot") if kinds & {"move", "place", "step"} else ("standing",)
    rounds = {
        next((int(word) for word in each.words if word.isdigit()), 0)
        for each in phrases
        if _names_round(each)
    }
    said = Said(
        claims=by_part([claim for each in phrases if each.kind not in stands and (claim := meaning(each))]),
        standing=tuple(dict.fromkeys(places(each)[0] for each in phrases if each.kind in (*stands, "step"))),
        round=min(rounds) if len(rounds) == 1 else None,
        ahead="ahead" in kinds,
        corrects=bool(kinds & {"change", "pause", "retract"}),
        starts="start" in kinds - {*stands},
        adds=any(each.kind == "buy" and {"another", "more"} & {*each.words} for each in phrases),
    )
    return said.doubted("this speaks of several rounds") if len(rounds) > 1 else said


def _names_round(each: Phrase) -> bool:
    return each.kind == "round" or (each.kind == "pick" and any(map(str.isdigit, each.words)))


def _understood(phrases: tuple[Phrase, ...]) -> Said:
    said, kinds = _said(phrases), {each.kind for each in phrases}
    is_lone = [each.words for each in phrases if meaning(each)] == [("shoot",)] and not kinds & (
        _FIRM | {"will", "wish"}
    )
    if is_lone and kinds & {"casual", "polite", "pause", "holding", "closing"}:
        return said.doubted("this may be only an exclamation")
    return said._replace(offhand=_is_offhand(phrases, said), note="" if said.claims else _note(kinds, False))


@lru_cache(maxsize=4096)
def _guessed(phrases: tuple[Phrase, ...], has_number: bool) -> Said:
    """What the known phrases would say, in a line with words left over."""
    said = _said(phrases)
    if said.standing and all(claim.part != "move" for claim in said.claims):
        return said._replace(claims=by_part([*said.claims, Claim("move", said.standing)]))
    used = [
        word
        for each in phrases
        if meaning(each)
        for word in each.words
        if word not in ("a", "the", "in", "on", "at", "to")
    ]
    if len(used) <= 1 and all(word in _EVERYDAY or (word in _UNITS and not has_number) for word in used):
        return _CHATTER._replace(note=_note({each.kind for each in phrases}, has_number))
    return said


def _is_offhand(phrases: tuple[Phrase, ...], said: Said) -> bool:
    """As in "paint lol", "just jump", "shoot!", "swipe right", "yeah, an extra ball" and "shoot, I meant paint"."""
    kinds, words = {each.kind for each in phrases}, tuple(word for each in phrases for word in each.words)
    exclaims = words[:2] in (("shoot", ","), ("shoot", "!")) and words != ("shoot", ",")
    if exclaims and said.corrects:
        return True
    if {"action", "move"} <= said.given.keys() or kinds & _FIRM or {"i", "im", "ill", "id"} & {*words}:
        return False
    first, second = words if len(words) == 2 else ("", "")
    is_pair = second in (*VAGUE, "again", "first") or (first == "please" and second in ACTIONS)
    chants = "action" in said.given and sum(each.kind == "action" for each in phrases) > 1
    agrees = "polite" in kinds and any(
        each.words[0] == "+" != each.words[-1] or _is_bare_purchase(each) for each in phrases
    )
    return exclaims or is_pair or chants or agrees or bool(kinds & {"casual", "will", "wish", "closing"})


def _note(kinds: set[str], has_number: bool) -> str:
    if "same" in kinds:
        return "this points to another order, and nothing is carried over: ask for it, or enter it by hand"
    if "retract" in kinds or ("change" in kinds and has_number):
        return "this may take back or change an order, but names no part of it, so the order stands"
    return ""
