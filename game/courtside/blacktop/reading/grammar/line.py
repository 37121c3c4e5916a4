"""Reading one line. It gives an order only if every word of it is part of a phrase."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import listed
from courtside.blacktop.court import Location
from courtside.blacktop.orders import BALL_PRICE, Action
from courtside.blacktop.reading.grammar.phrases import MISSPELT, OTHER, known_words, phrase
from courtside.blacktop.reading.grammar.words import ACTIONS, PLACES, SLANG, VAGUE, misspelt, words_of
from courtside.blacktop.reading.inbox import PARTS, Part, Value

_SIGNS = """ball balls garnet garnets move moving action buy buying purchase spend spending stay staying clockwise
    nvm nevermind cancel scratch disregard ignore undo same make"""
_GAME_WORDS = {*ACTIONS, *PLACES, *VAGUE, *SLANG, *MISSPELT, *_SIGNS.split()}
_UNITS = ("balls", "garnet", "garnets")
_COMMON = "score pass screen basket hoop rim key stay staying"
_EVERYDAY = {*VAGUE, *_COMMON.split(), *(word for word in MISSPELT if word.startswith(OTHER))}
"""In a sentence, these are no sign of an order."""
NOUNS = {"action": "an action", "move": "a location", "buy": "a number of balls"}
_LEADS = {"will", "wish", "pick", "pause", "either"}
_FIRM = {"pick", "change", "round"}
_BETWEEN = {"change", "round", "please", "joint"}
_NOT_CARRIED = "this points to another order, and nothing is carried over: ask for it, or enter it by hand"
_NO_PART = "this may take back or change an order, but names no part of it, so the order stands"


class Doubt(NamedTuple):
    """A part that is named but not clear. With `slang`, what that word means would settle it."""

    part: Part
    likely: tuple[Value, ...]
    why: str
    slang: str = ""


class Said(NamedTuple):
    given: tuple[tuple[Part, Value], ...] = ()
    doubts: tuple[Doubt, ...] = ()
    unread: str = ""  # Why the line as a whole is not understood. Then nothing is given.
    standing: tuple[Location, ...] = ()
    round: int | None = None
    ahead: bool = False  # It speaks of the next round.
    starts: bool = False  # Its move is a starting location.
    adds: bool = False  # It buys "another" ball.
    corrects: bool = False
    offhand: bool = False  # It may be a remark, so it replaces nothing unasked.
    note: str = ""

    @property
    def has_order(self) -> bool:
        return bool(self.given or self.doubts)

    @property
    def is_clear(self) -> bool:
        return bool(self.given) and not self.doubts

    def doubted(self, why: str) -> "Said":
        """The same words, with nothing taken from them."""
        doubts = (*(Doubt(part, (value,), why) for part, value in self.given), *self.doubts)
        doubts = tuple(Doubt(doubt.part, doubt.likely, why) for doubt in doubts)
        return self._replace(given=(), doubts=doubts, unread=why, standing=())


class _Phrase(NamedTuple):
    kind: str
    words: tuple[str, ...]
    at: int

    @property
    def quoted(self) -> str:
        """A format field: the cached reading does not hold the words as they were written."""
        return "'" + " ".join(f"{{{self.at + n}}}" for n in range(len(self.words))) + "'"


_CHATTER = Said(unread="this is not understood")


@lru_cache(maxsize=2048)
def read_line(text: str) -> Said:
    words, known = words_of(text), known_words()
    seen = tuple(word if word in known else _unknown(word) for word in words)
    if OTHER in seen and _GAME_WORDS.isdisjoint(seen):
        return _CHATTER
    said = _read(seen)
    if not said.doubts:
        return said
    doubts = tuple(
        Doubt(part, likely, why.format(*words)[:200], slang) for part, likely, why, slang in said.doubts
    )
    return said._replace(doubts=doubts, unread=said.unread and doubts[0].why)


@lru_cache(maxsize=4096)
def _unknown(word: str) -> str:
    term = misspelt(word)
    return OTHER if not term else term + OTHER if {*term} == {*word} else OTHER + term


def _phrases(words: tuple[str, ...]) -> Iterator[_Phrase]:
    text, match = "".join(f"{word} " for word in words), phrase().match
    position = at = 0
    while at < len(words):
        found = match(text, position)
        size = found[0].count(" ") if found else 1
        yield _Phrase((found and found.lastgroup) or "other", words[at : at + size], at)
        position, at = found.end() if found else position + len(words[at]) + 1, at + size


@lru_cache(maxsize=2048)
def _read(words: tuple[str, ...]) -> Said:
    phrases = list(_phrases(words))
    kinds = {each.kind for each in phrases}
    meant = {each: doubt for each in phrases if (doubt := _meaning(each))}
    spare = _left_over(phrases, meant)
    standing = [PLACES[_places(each)[0]] for each in phrases if each.kind in ("standing", "step")]
    if kinds & {"move", "place", "step"}:
        standing += (PLACES[_places(each)[0]] for each in phrases if each.kind in ("start", "spot"))
        meant = {each: doubt for each, doubt in meant.items() if each.kind not in ("start", "spot")}
    rounds = [next((int(w) for w in each.words if w.isdigit()), 0) for each in phrases if _names_round(each)]
    said = Said(
        standing=tuple(dict.fromkeys(standing)),
        round=rounds[0] if len(set(rounds)) == 1 else None,
        ahead="ahead" in kinds,
        starts=any(each.kind == "start" for each in meant),
        adds=any(each.kind == "buy" and {"another", "more"} & {*each.words} for each in meant),
        corrects=bool(kinds & {"change", "pause", "retract"}),
    )
    parts = [_agreed(part, meant.values()) for part in PARTS if any(d.part == part for d in meant.values())]
    said = said._replace(
        given=tuple((doubt.part, doubt.likely[0]) for doubt in parts if not doubt.why),
        doubts=tuple(doubt for doubt in parts if doubt.why),
    )
    if not (spare or len(set(rounds)) > 1 or (_is_exclamation(kinds, meant))):
        return said._replace(
            offhand=_is_offhand(kinds, words, said), note="" if parts else _note(kinds, words)
        )
    if standing and all(doubt.part != "move" for doubt in parts):
        said = said._replace(given=(*said.given, ("move", standing[0])))
    elif _is_everyday(meant, words):
        return _CHATTER._replace(note=_note(kinds, words))
    if spare and spare.words != ("somebody",):
        return said.doubted(f"{spare.quoted} is not understood here")
    return said.doubted(
        "this speaks of another player" if spare else "this may not be an order for this round"
    )


def _left_over(phrases: list[_Phrase], meant: dict[_Phrase, Doubt]) -> _Phrase | None:
    """The first phrase that has no place in an order."""
    lead: _Phrase | None = None  # Such as "I will", while it waits for what it leads to.
    last: Doubt | None = None
    for each in phrases:
        doubt = meant.get(each)
        if each.kind in ("other", "ahead", "same") or (last and each.kind == "retract"):
            return each
        if lead and doubt:
            if lead.kind == "either" and not (last and last.part == doubt.part):
                return lead
            if lead.kind in ("will", "wish") and each.kind == "place":
                return lead
            lead = None
        elif lead and (each.kind not in _LEADS | _BETWEEN or each.words == ("and",)):
            return lead
        elif each.kind in _LEADS and not (lead and lead.kind == "either"):
            lead = each
        elif each.words == ("and",) and last and not last.likely:
            return each  # In "don't shoot and go to paint", the "don't" may cover both.
        last = doubt or last
    is_heading = lead and lead.kind in ("pick", "pause") and not last
    return None if is_heading else lead


def _places(each: _Phrase) -> list[str]:
    return [word for word in each.words if word in PLACES]


def _names_round(each: _Phrase) -> bool:
    return each.kind == "round" or (each.kind == "pick" and any(map(str.isdigit, each.words)))


def _meaning(each: _Phrase) -> Doubt | None:
    """What a phrase says of a part. It is clear if no `why` is given."""
    words, quoted = each.words, each.quoted
    match each.kind:
        case "action":
            return Doubt(
                "action", (next((ACTIONS[word] for word in words if word in ACTIONS), Action.SHOOT),), ""
            )
        case "move" | "place" | "step" | "start" | "spot":
            return Doubt("move", (PLACES[_places(each)[-1]],), "")
        case "no_buy":
            return Doubt("buy", (0,), "")
        case "buy" | "some_balls":
            return _purchase(each)
        case "not_action" | "not_move":
            return Doubt(
                "action" if each.kind == "not_action" else "move", (), f"{quoted} says what not to do"
            )
        case "stay":
            return Doubt("move", (), f"{quoted} is not allowed: every player must move")
        case "unnamed":
            return Doubt("action" if words[0] == "action" else "move", (), f"{quoted} is not understood")
        case "vague":
            likely = VAGUE.get(words[-1], ())
            why = f"could be {listed(map(str, likely), 'or')}" if likely else "names no location"
            return Doubt("move", likely, f"'{{{each.at + len(words) - 1}}}' {why}")
        case "slang":
            slang, value = SLANG.get(words[-1]) or ("", MISSPELT[words[-1]])
            part: Part = "action" if isinstance(value, Action) else "move"
            return Doubt(part, (value,), f"{quoted} is not {NOUNS[part]}; is it {value.title()}?", slang)
    return None


def _purchase(each: _Phrase) -> Doubt:
    """The balls and the garnets may both be given, and then they must agree."""
    words = ("", *each.words, "", "", "")
    counts = []
    for before, word, after, beyond in zip(words, words[1:], words[2:], words[3:], strict=False):
        spent = after in ("garnet", "garnets", "g") or (after, beyond) == ("of", "my") or before == "for"
        if word.isdigit() and (spent or (not counts and {"spend", "spending", "spent"} & {*words})):
            counts.append(int(word) / BALL_PRICE)
        elif word.isdigit():
            counts.append(int(word))
    if {"a", "an", "another"} & {*words} and not {":", "?"} & {*words}:
        counts.append(1)
    likely = tuple(dict.fromkeys(int(count) for count in counts or [1]))
    if each.kind == "some_balls":
        return Doubt("buy", likely, f"{each.quoted} does not say how many balls to buy")
    agreed = all(count == likely[0] for count in counts)
    return Doubt(
        "buy", likely, "" if agreed else f"{each.quoted} does not add up: a ball costs {BALL_PRICE} garnets"
    )


def _agreed(part: Part, everything: Iterable[Doubt]) -> Doubt:
    """All that the line says of one part. The last clear word is the likeliest."""
    named = [doubt for doubt in everything if doubt.part == part]
    clear = list(dict.fromkeys(doubt.likely[0] for doubt in reversed(named) if not doubt.why))
    unclear = [doubt for doubt in named if doubt.why and (not clear or doubt.likely != (clear[0],))]
    likely = tuple(dict.fromkeys([*clear, *(value for doubt in unclear for value in doubt.likely)]))
    if part == "buy" and len(named) > 1 and len(likely) == 1 and likely[0]:
        return Doubt(part, likely, "there is more than one purchase")
    if unclear:
        return Doubt(part, likely, unclear[0].why, unclear[0].slang if len(named) == 1 else "")
    several = f"more than one is given: {listed(str(value).title() for value in likely[::-1])}"
    return Doubt(part, likely, several if len(likely) > 1 else "")


def _is_everyday(meant: Iterable[_Phrase], words: tuple[str, ...]) -> bool:
    """As in "you're right" and "how many balls are there?"."""
    used = [word for each in meant for word in each.words if word not in ("a", "the", "in", "on", "at", "to")]
    counted = any(word.isdigit() or word == "yes" for word in words)
    return len(used) <= 1 and all(word in _EVERYDAY or (word in _UNITS and not counted) for word in used)


def _is_exclamation(kinds: set[str], meant: Iterable[_Phrase]) -> bool:
    """As in "oh shoot" and "shoot, sorry"."""
    is_lone = [each.words for each in meant] == [("shoot",)] and not kinds & (_FIRM | {"will", "wish"})
    return is_lone and bool(kinds & {"casual", "polite", "pause", "holding", "closing"})


def _is_offhand(kinds: set[str], words: tuple[str, ...], said: Said) -> bool:
    """As in "paint lol", "just jump", "shoot!", "swipe right" and "shoot, I meant paint"."""
    exclaims = words[:2] in (("shoot", ","), ("shoot", "!")) and words != ("shoot", ",")
    if exclaims and said.corrects:
        return True
    if {"action", "move"} <= dict(said.given).keys() or kinds & _FIRM or {"i", "im", "ill", "id"} & {*words}:
        return False
    is_pair = len(words) == 2 and (
        words[1] in (*VAGUE, "again") or (words[0] == "please" and words[1] in ACTIONS)
    )
    return exclaims or is_pair or bool(kinds & {"casual", "will", "wish", "closing"})


def _note(kinds: set[str], words: tuple[str, ...]) -> str:
    changes = "retract" in kinds or ("change" in kinds and any(map(str.isdigit, words)))
    return _NOT_CARRIED if "same" in kinds else _NO_PART if changes else ""
