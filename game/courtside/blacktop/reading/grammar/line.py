"""Reading one line. It gives an order only if every word of it is part of a phrase."""

import re
from functools import lru_cache
from itertools import pairwise

from courtside.blacktop.reading.grammar.matching import Phrase, code, phrases_in
from courtside.blacktop.reading.grammar.meaning import Claim, Said, by_part, meaning, places, round_named
from courtside.blacktop.reading.grammar.words import (
    ACTIONS,
    HALF,
    MISSPELT,
    OTHER,
    PLACES,
    SLANG,
    VAGUE,
    words_of,
)

_UNITS = ("balls", "garnet", "garnets")
_SIGNS = "ball move moving action buy buying purchase spend spending stay staying clockwise same ditto"
_SIGN = "".join(map(code, [*ACTIONS, *PLACES, *VAGUE, *SLANG, *MISSPELT, *_UNITS, *_SIGNS.split()]))
_BEARING = "".join(map(code, ("round", "r", "turn", "pregame", "actually", "instead", "change", "wait")))
_UNKNOWN = code(OTHER)
_ANY_UNKNOWN, _HAS_SIGN = re.compile(f"[{_UNKNOWN}{code(HALF)}]"), re.compile(f"[{_SIGN}]")
_AROUND_SIGNS = re.compile(f"(?:[^{_UNKNOWN}]{{0,3}}[{_SIGN}{_BEARING}])+[^{_UNKNOWN}]{{0,3}}")
_COMMON = "score pass screen basket hoop rim key stay staying"
_LITTLE_WORDS = ("a", "the", "in", "on", "at", "to")
_EVERYDAY = {*VAGUE, *_COMMON.split(), *(word for word in MISSPELT if word.startswith(OTHER))}
"""Alone in a sentence, these are no sign of an order."""

_NO_PLACE_AFTER = {"me", "will", "wish"}  # "I want to paint" is no move.
_LEADS = {*_NO_PLACE_AFTER, "take", "pick", "pause", "either"}  # They must lead to a part of an order.
_BETWEEN = {*_LEADS, "change", "round", "please", "comma", "cheer", "joint"}
_FIRM = {"change", "pick", "round", "retract"}
_COURTESIES = {*_BETWEEN, "casual", "polite", "closing", "holding"} - {*_FIRM, "pause"}
_IDIOMS = {"shoot", "balls", "no_balls", "initials"}  # People say these all day without meaning an order.
_BARE = {*_IDIOMS, "action", "place"}
_ADDING = frozenset({"+", "add", "adding", "extra"})
_REMARK = "this may be only a remark"
_CHATTER = Said(unread="this is not understood")
_RETRACTING = """actually instead change changed meant oops wrong nvm nvmd nevermind jk cancel scratch scrap ignore
    disregard delete undo revert retract withdraw original"""
_SECOND_THOUGHTS = frozenset(_RETRACTING.split())
_TAKES_BACK = "this may take back or change an order, but names no part of it, so the order stands"
_POINTS_BACK = "this points to another order, and nothing is carried over: ask for it, or enter it by hand"


@lru_cache(maxsize=4096)
def read_line(text: str) -> Said:
    words = words_of(text)
    codes, has_number = "".join(map(code, words)), any(map(str.isdigit, words))
    if not (unknown := _ANY_UNKNOWN.search(codes)):
        said = _read_known(codes, has_number)
    elif _HAS_SIGN.search(codes):
        # Nothing will be taken, so a guess from the words around each sign will do. The same ones often recur.
        phrases = [each for near in _AROUND_SIGNS.findall(codes) for each in _telling(near + _UNKNOWN)]
        said = _guess(tuple(phrases), has_number, words[unknown.start()])
    else:
        said = _CHATTER
    if said.claims or said.note or said.round is not None:
        return said
    is_count = 2 <= len(words) <= 3 and said.unread and has_number and "!" not in words  # As in "only 1".
    if is_count or said.corrects or not _SECOND_THOUGHTS.isdisjoint(words):
        return said._replace(note=_TAKES_BACK, corrects=True)
    return said


@lru_cache(maxsize=8192)
def _telling(codes: str) -> tuple[Phrase, ...]:
    return tuple(each for each in phrases_in(codes) if each.kind not in (*_COURTESIES, "other"))


@lru_cache(maxsize=4096)
def _read_known(codes: str, has_number: bool) -> Said:
    phrases = phrases_in(codes)
    if spare := _left_over(phrases):
        return _guess(_telling(codes), has_number, " ".join(spare.words))
    said = _said(tuple(phrases))
    is_whole = {"action", "move"} <= {claim.part for claim in said.claims}
    if (
        said.claims
        and phrases[0].words == ("shoot",)
        and phrases[2:]
        and phrases[1].kind in ("comma", "cheer")
    ):
        if said.corrects:  # As in "Shoot, make it paint".
            return said.doubted("“shoot” may be only an exclamation")
        said = said._replace(offhand=not is_whole)
    return said if is_whole or not said.claims else _part_alone(said, phrases)


def _part_alone(said: Said, phrases: list[Phrase]) -> Said:
    """Remarks are short, so less than a whole order must show that it is meant: "I'll jump", "wait, paint"."""
    kinds, parts = {each.kind for each in phrases}, [each for each in phrases if meaning(each)]
    if "change" not in kinds and any(
        one.kind == "retract" and other in parts for one, other in pairwise(phrases)
    ):
        return said.doubted("this may give it, or take it back")  # As in "scratch that jump".
    if kinds & _FIRM:
        return said
    if said.given.get("buy") and any(not _ADDING.isdisjoint(each.words) for each in parts):
        said = said._replace(adds=True)
    forms = ["shoot" if each.words == ("shoot",) else each.kind for each in parts]
    around = kinds & {*_COURTESIES, "pause"} - {"comma"}
    is_bare, is_idiom = not _BARE.isdisjoint(forms), _IDIOMS.issuperset(forms)
    if "casual" in around:
        return said.doubted(_REMARK) if is_bare else said._replace(offhand=True)
    if (
        not is_bare  # It has a verb of its own: "move to paint".
        or (not around and "initials" not in forms and len(parts) == len(said.claims))
        or (forms == ["balls"] and around <= {"joint", "please"})
        or ("me" in around and not around & {"wish", "take"})
        or ("pause" in around and not is_idiom)
    ):
        return said
    if (
        is_idiom
        and around
        and not around & {*_NO_PLACE_AFTER, "take", "joint"}
        and (forms, around) != (["shoot"], {"please"})
    ):
        return said.doubted(_REMARK)
    return said._replace(offhand=True)


def _left_over(phrases: list[Phrase]) -> Phrase | None:
    """The first phrase that has no part in an order."""
    lead: Phrase | None = None  # Such as "I will", while it waits for what it leads to.
    last: Claim | None = None
    for before, each in zip([None, *phrases], phrases, strict=False):
        kind, claim = each.kind, meaning(each)
        if before and before.kind == "action" and kind in ("balls", "no_balls") and each.words[0] != "+":
            return each  # As in "swipe an extra ball".
        if kind in ("other", "ahead", "same") or (last and kind == "retract"):
            return each
        if each.words == ("and",) and (lead or (last and not last.values)):
            return each  # In "don't shoot and go to paint", the "don't" may cover both.
        if lead and claim:
            is_choice = last and last.part == claim.part
            if (lead.kind == "either" and not is_choice) or (
                lead.kind in _NO_PLACE_AFTER and kind in ("place", "initials")
            ):
                return lead
        elif lead and kind not in _BETWEEN:
            return lead
        if claim:
            lead, last = None, claim
        elif kind in _LEADS and not (lead and lead.kind == "either"):
            lead = each
    is_heading = lead and lead.kind in ("pick", "pause") and not last
    return None if is_heading else lead


def _said(phrases: tuple[Phrase, ...]) -> Said:
    kinds = {each.kind for each in phrases}
    # Beside a move, a start or a "location" is where they stand.
    stands = ("standing", "start", "spot") if kinds & {"move", "place", "initials", "step"} else ("standing",)
    rounds = {number for each in phrases if (number := round_named(each)) is not None}
    said = Said(
        claims=by_part([claim for each in phrases if each.kind not in stands and (claim := meaning(each))]),
        standing=tuple(dict.fromkeys(places(each)[0] for each in phrases if each.kind in (*stands, "step"))),
        round=min(rounds) if len(rounds) == 1 else None,
        ahead="ahead" in kinds,
        corrects=bool(kinds & {"change", "pause", "retract"}),
        starts="start" in kinds - {*stands},
        adds=any({"another", "more", "additional"} & {*each.words} for each in phrases),
    )
    return said.doubted("this speaks of several rounds") if len(rounds) > 1 else said


@lru_cache(maxsize=4096)
def _guess(phrases: tuple[Phrase, ...], has_number: bool, left: str) -> Said:
    """What the known phrases would say, in a line with the words `left` over."""
    said = _said(phrases)
    used = [word for each in phrases if meaning(each) for word in each.words if word not in _LITTLE_WORDS]
    if said.standing and all(claim.part != "move" for claim in said.claims):
        said = said._replace(claims=by_part([*said.claims, Claim("move", said.standing)]))
    elif len(used) <= 1 and all(word in _EVERYDAY or (word in _UNITS and not has_number) for word in used):
        points_back = any(each.kind == "same" for each in phrases)
        return _CHATTER._replace(note=_POINTS_BACK * points_back, ahead=said.ahead)
    why = "this speaks of another player" if left == "somebody" else f"{left[:40]!r} is not understood here"
    return said.doubted(why, left)
