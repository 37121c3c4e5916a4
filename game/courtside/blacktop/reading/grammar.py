"""What a line, a message or a table's row says. It knows nothing of who sent it, or when.

A line gives an order only if every word is part of a phrase. Otherwise its known words are at most a guess.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from courtside.base.fields import shown
from courtside.base.text import fold, listed
from courtside.blacktop.reading.inbox import Part, Value
from courtside.blacktop.reading.phrases import PARTS, Phrase, code, phrases_in
from courtside.blacktop.reading.words import ACTIONS, NEAR_MISSES, OTHER, PLACES, SLANG, VAGUE, words_of
from courtside.blacktop.rules.orders import BALL_PRICE, Action
from courtside.blacktop.rules.state import Location

_NOUNS = {"action": "an action", "move": "a location", "buy": "a number of balls"}


class Claim(NamedTuple):
    """A value for a part, or with a `doubt` its likely values. What `slang` means would settle it."""

    part: Part
    values: tuple[Value, ...]
    doubt: str = ""
    slang: str = ""


class Meaning(NamedTuple):
    claims: tuple[Claim, ...] = ()  # At most one for each part.
    unread: str = ""  # Why the line as a whole is not understood. Then every claim is in doubt.
    standing: tuple[Location, ...] = ()
    round: int | None = None
    ahead: bool = False  # It speaks of the next round.
    corrects: bool = False
    starts: bool = False  # Its move is a starting location.
    adds: bool = False  # It buys "another" ball.
    offhand: bool = False  # It may be a remark, so it replaces nothing unasked.
    bare: bool = False  # It is one part and nothing else, as "Shoot." is.
    hedged: bool = False  # Its known words may spell another order than the one meant.
    weighty: bool = False  # It may well take back or qualify the order that stands.
    left: str = ""  # The first words that are left over.

    @property
    def given(self) -> dict[Part, Value]:
        return {claim.part: claim.values[0] for claim in self.claims if not claim.doubt}

    @property
    def is_clear(self) -> bool:
        return bool(self.claims) and not (self.unread or any(claim.doubt for claim in self.claims))

    def doubted(self, why: str, left: str = "") -> "Meaning":
        """The same words, with nothing taken from them."""
        claims = tuple([Claim(claim.part, claim.values, why) for claim in self.claims])
        hedged = self.hedged or (not self.unread and any(c.doubt and len(c.values) != 1 for c in self.claims))
        return self._replace(claims=claims, unread=why, standing=(), hedged=hedged, left=left)


@lru_cache(maxsize=2048)
def _claim(phrase: Phrase) -> Claim | None:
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
            return Claim(part, (), f"this does not name {_NOUNS[part]}")
        case "vague":
            word = next((word for word in reversed(words) if word in VAGUE), words[-1])
            likely = VAGUE.get(word, ())
            why = f"could be {listed(map(str, likely), 'or')}" if likely else "names no location"
            return Claim("move", likely, f"{word!r} {why}")
        case "slang":
            slang, value = SLANG.get(words[-1]) or ("", NEAR_MISSES[words[-1]])
            part = "action" if isinstance(value, Action) else "move"
            why = f"{slang!r} is not {_NOUNS[part]}" if slang else "a word seems to be misspelt"
            return Claim(part, (value,), f"{why}; is it {value.title()}?", slang)
    return None


def _places(phrase: Phrase) -> tuple[Location, ...]:
    return tuple(PLACES[word] for word in phrase.words if word in PLACES)


@lru_cache(maxsize=4096)
def _meaning_of(phrases: tuple[Phrase, ...]) -> Meaning:
    kinds = {each.kind for each in phrases}
    # Beside a move, a start or a "location" is where they stand.
    stands = ("standing", "start", "spot") if kinds & {"move", "place", "initials", "step"} else ("standing",)
    rounds = {number for each in phrases if (number := _round_named(each)) is not None}
    said = Meaning(
        claims=_by_part([claim for each in phrases if each.kind not in stands and (claim := _claim(each))]),
        standing=tuple(dict.fromkeys(_places(each)[0] for each in phrases if each.kind in (*stands, "step"))),
        round=min(rounds) if len(rounds) == 1 else None,
        ahead="ahead" in kinds,
        corrects=bool(kinds & {"change", "pause", "retract"}),
        starts="start" in kinds - {*stands},
        weighty=bool(kinds & {"not_action", "not_move"}),
        adds=any(_claim(each) and {"another", "more", "additional"} & {*each.words} for each in phrases),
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
        lacking = "to buy them" if counts else "how many balls to buy"
        return Claim("buy", likely, f"this does not say {lacking}")
    agrees = all(count == likely[0] for count in counts)
    return Claim("buy", likely, "" if agrees else f"this does not add up: a ball costs {BALL_PRICE} garnets")


def _agreed(claims: list[Claim]) -> Claim:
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


def _by_part(claims: list[Claim]) -> tuple[Claim, ...]:
    parts = sorted({claim.part for claim in claims}, key=[*_NOUNS].index)
    return tuple(_agreed([claim for claim in claims if claim.part == part]) for part in parts)


_WILLS = {"me", "will", "wish"}
_LEADS = {*_WILLS, "take", "pick", "pause", "either", "article"}  # They must lead to a part of an order.
_BETWEEN = {*_LEADS, "change", "round", "please", "comma", "cheer", "joint", "casual"}
_FIRM = {"change", "pick", "round", "retract"}  # These show that what is beside them is meant.
_COURTESIES = {*_BETWEEN, "polite", "closing", "holding"} - {*_FIRM, "pause"}
_IDIOMS = {"shoot", "balls", "no_balls", "initials"}  # People say these all day without meaning an order.
# These belong to an order, even on a line alone.
_HEADINGS = {"round", "pick", "blank", "standing", "closing"}
_TALK = "this is not understood"
_REMARK = "this may be only a remark"


def _left_over(phrases: list[Phrase]) -> Phrase | None:
    """The first phrase that has no part in an order."""
    lead: Phrase | None = None  # Such as "I will", while it waits for what it leads to.
    last: Claim | None = None
    for before, each in pairwise([Phrase("", ()), *phrases]):
        kind, claim, led_by = each.kind, _claim(each), lead.kind if lead else ""
        if kind in ("other", "ahead", "same") or (last and kind == "retract"):
            return each
        is_ball = kind in ("balls", "no_balls") and each.words[0] != "+"
        if before.kind == "action" and (is_ball or each.words[0] in ("into", "onto")):
            return each  # As in "swipe an extra ball" and "shoot into the paint".
        if each.words == ("and",) and (lead or (last and not last.values)):
            return each  # In "don't shoot and go to paint", the "don't" may cover both.
        if led_by in _WILLS and kind in ("place", "initials"):
            return lead  # As in "I want to paint".
        if led_by == "either" and claim and not (last and last.part == claim.part):
            return lead
        if claim:
            lead, last = None, claim
        elif lead and kind not in _BETWEEN:
            return lead
        elif kind in _LEADS and led_by != "either":
            lead = each
    is_heading = lead and lead.kind in ("pick", "pause") and not last
    return None if is_heading else lead


def _understood(phrases: list[Phrase]) -> Meaning:
    """What a line with nothing left over says."""
    said = _meaning_of(tuple(phrases))
    exclaims = len(phrases) > 2 and phrases[0].words == ("shoot",) and phrases[1].kind in ("comma", "cheer")
    if exclaims and said.corrects:  # As in "Shoot, make it paint".
        return said.doubted("“shoot” may be only an exclamation")
    if not said.claims:
        kinds = {each.kind for each in phrases} - {"comma"}
        return said if kinds & _HEADINGS and kinds <= _HEADINGS | {"polite", "cheer"} else said.doubted(_TALK)
    if {"action", "move"} <= {claim.part for claim in said.claims}:
        return said
    is_saying = exclaims or any(each.kind == "saying" for each in phrases)
    return _part_alone(said._replace(offhand=is_saying), phrases)


def _part_alone(said: Meaning, phrases: list[Phrase]) -> Meaning:
    """Remarks are short, so less than a whole order must show that it is meant: "I'll jump", "wait, paint"."""
    kinds, parts = {each.kind for each in phrases}, [each for each in phrases if _claim(each)]
    if "change" not in kinds and any(a.kind == "retract" and _claim(b) for a, b in pairwise(phrases)):
        return said.doubted("this may give it, or take it back")  # As in "scratch that jump".
    if kinds & _FIRM:
        return said
    if said.given.get("buy") and any({"+", "add", "adding", "extra"} & {*each.words} for each in parts):
        said = said._replace(adds=True)
    forms = {"shoot" if each.words == ("shoot",) else each.kind for each in parts}
    around = kinds & {*_COURTESIES, "pause"} - {"comma"}
    has_verb = not forms & {*_IDIOMS, "action", "place"}  # As "move to paint" and "buy 2" have.
    if around & {"casual", "article"}:
        return said._replace(offhand=True) if has_verb else said.doubted(_REMARK)
    is_meant = (
        has_verb
        or "either" in around  # A line with "or" becomes a question anyway.
        or (forms == {"balls"} and around <= {"joint", "please"})
        or ("me" in around and not around & {"wish", "take"})
        or ("pause" in around and not forms <= _IDIOMS)
    )
    if is_meant:
        return said
    is_led = around & {*_WILLS, "take", "joint"} or (forms, around) == ({"shoot"}, {"please"})
    if forms <= _IDIOMS and around and not is_led:  # As in "ok shoot" and "thanks, Mr".
        return said.doubted(_REMARK)
    weighty = said.weighty or "no_balls" in forms or not (around or forms <= _IDIOMS)
    return said._replace(offhand=True, bare=not around, weighty=weighty)


def _any(*words: str) -> str:
    return f"[{''.join(map(code, words))}]"


_UNITS = ("balls", "garnet", "garnets")
_EVERYDAY = {
    *VAGUE,
    *NEAR_MISSES,
    "score",
    "pass",
    "screen",
    "basket",
    "hoop",
    "rim",
    "key",
    "stay",
    "staying",
}
"""Alone in a sentence, these are no sign of an order."""
_TERMS = "ball move moving action buy buying purchase spend spending clockwise same ditto"
_SIGNS = {*ACTIONS, *PLACES, *SLANG, *_UNITS, *_EVERYDAY, *_TERMS.split()}
_LITTLE_WORDS = ("a", "the", "in", "on", "at", "to")
_WEAK = _any(*_EVERYDAY)
_HAS_SIGN = re.compile(
    f"{_any(*_SIGNS - _EVERYDAY)}|{_any(*PARTS['GO'].split(' | '), 'start', 'starting')}.{{0,3}}{_WEAK}"
    f"|{_WEAK}.?{_any(*_EVERYDAY, 'put', 'here')}"
)
_PLEASANTRY = re.compile(
    r"(?i)(?:\b(?:thanks(?: a lot| so much)?|thank you(?: so much)?|ty|tysm|thx|cheers|please|pls|ok|okay|hi|hey"
    r"|hello|(?:have a )?good (?:luck|morning|night|day|one|game)"
    r"|have fun|gl|hf|glhf|gg|lol|lmao|(?:ha){2,4}|all|everyone)\b"
    r"|:(?:thumbsup|\+1|pray|heart|fire|basketball|smile|slight_smile|joy|white_check_mark):|[:;]-?[)D]|<3"
    r"|[👍🙏❤🔥🏀🙂😊😀😄😁😂🤣😎🤞🫡👌💪🎉✅🏻-🏿]|[\s,.!*_`|=-])*+"
)
"""The closed list. Any other talk after an order is shown to the host."""
_CONDITIONS = "if unless otherwise depends depending assuming provided"
_NEGATIONS = "no nope nah not never cannot cant dont doesnt didnt isnt aint wont wouldnt shouldnt couldnt"
_UNDOINGS = frozenset({"cancel", "ignore", "disregard", "scratch", "scrap", "undo", "delete"})
_HEDGES = frozenset(f"{_CONDITIONS} {_NEGATIONS}".split())
"""These never decide whether to ask, only that no answer is chosen beforehand."""
_KNOWN_RUN = re.compile(f"[^{code(OTHER)}]+.?")  # The same ones recur, so their phrases are cached.
_CLAUSE = re.compile(f"[^{code(',')}{code('!')}{code('so')}]+")
_FIRST_PERSON = re.compile(_any("i", "im", "ill", "id", "ive", "imma", "me", "lemme"))
_SIGN = re.compile(_any(*_SIGNS, "change", "switch", "swap"))
_NUMBER, _TELLING = re.compile(_any(*"0123456789")), re.compile(_any(*_SIGNS, *"0123456789"))
_CHATTER = Meaning(unread=_TALK)


@lru_cache(maxsize=4096)
def read_line(text: str) -> Meaning:
    if _PLEASANTRY.fullmatch(text):
        return Meaning()
    words = words_of(text)
    if words[-1:] == ["?"] and words[0] in ("can", "could", "may") and {"please", "pls"} & {*words}:
        words.pop()  # A request, and no question.
    codes = "".join(map(code, words))
    if (unknown := codes.find(code(OTHER))) < 0:
        said = _read_known(codes)
    else:
        said = _guess(codes, words[unknown]) if _HAS_SIGN.search(codes) else _CHATTER
    if not (said.unread and words):
        # A lone star marks a correction.
        return said._replace(weighty=True) if text.count("*") == 1 else said
    if follows_on(text) or not _UNDOINGS.isdisjoint(words):
        return said._replace(hedged=True, weighty=True)
    is_hedged = not _HEDGES.isdisjoint(words) or bool(said.claims and {"or", "maybe"} & {*words})
    is_whole = {"action", "move"} <= {claim.part for claim in said.claims}
    is_theirs = (is_hedged or is_whole) and any(
        _is_of_their_order(words[slice(*clause.span())]) for clause in _CLAUSE.finditer(codes)
    )
    if not said.claims:
        return said._replace(hedged=is_hedged, weighty=is_theirs)
    clauses = [clause for clause in _CLAUSE.findall(codes) if _TELLING.search(clause)]
    known = [_read_known(clause) for clause in clauses if code(OTHER) not in clause]
    # Words left over beside a part may turn it round, as in "next to paint". A clause of their own is an aside.
    has_move = any(claim.part == "move" for claim in said.claims)
    is_turned = has_move and sum(not each.unread for each in known) < len(clauses)
    has_part = any(each.is_clear and (each.weighty or not each.offhand) for each in known)
    is_choice = "or" in words and any(len(claim.values) > 1 for claim in said.claims)
    is_hedged = is_hedged or is_turned or "?" in words
    return said._replace(hedged=is_hedged, weighty=said.weighty or is_theirs or has_part or is_choice)


def _is_of_their_order(clause: list[str]) -> bool:
    """As "don't shoot", "I might jump" and "not that" are, but not "we lose if they swipe" or "no rush"."""
    codes = "".join(code(word) for word in clause if word not in _HEDGES)
    if not (sign := _SIGN.search(codes)):
        return len(codes) < len(clause) and code(OTHER) not in codes
    before = codes[: sign.start()]
    return bool(_FIRST_PERSON.search(before)) or all(each.kind != "other" for each in phrases_in(before))


@lru_cache(maxsize=4096)
def _read_known(codes: str) -> Meaning:
    phrases = phrases_in(codes)
    spare = _left_over(phrases)
    return _guess(codes, " ".join(spare.words)) if spare else _understood(phrases)


def _guess(codes: str, left: str) -> Meaning:
    """What the known phrases would say, in a line that has the words `left` over."""
    found = (each for run in _KNOWN_RUN.findall(codes) for each in phrases_in(run))
    phrases = [each for each in found if each.kind != "other" and each.kind not in _COURTESIES]
    if any(each.kind == "action" for each in phrases):  # Beside an action, a bare "ball" is no purchase.
        phrases = [each for each in phrases if each.words not in (("ball",), ("balls",))]
    said = _meaning_of(tuple(phrases))
    used = [word for each in phrases if _claim(each) for word in each.words if word not in _LITTLE_WORDS]
    has_number = _NUMBER.search(codes)
    if said.standing and all(claim.part != "move" for claim in said.claims):
        said = said._replace(claims=_by_part([*said.claims, Claim("move", said.standing)]))
    elif len(used) <= 1 and all(word in _EVERYDAY or (word in _UNITS and not has_number) for word in used):
        return _CHATTER._replace(ahead=said.ahead)
    why = "this speaks of another player" if left == "somebody" else f"{left[:40]!r} is not understood here"
    return said.doubted(why, left)


_FOLLOWS_ON = re.compile(
    r"(?i)\W*(?:\?|(?:if|unless|or|but|not|only|assuming|provided|as long|otherwise|depend\w+|maybe|was|is what"
    r"|jk|just kidding|sike|nvm|never ?mind|next (?:round|turn)|expand$"
    r"|(?:th(?:at|is)(?:\W?s| is| was)? )?for (?:the )?(?:next|round|r\d))\b)"
)
_BLANKS = frozenset({"", "-", "--", "–", "—", ".", "n/a", "na", "none", "(blank)"})
_TICKS = frozenset({"x", "✓", "✔", "✅", "☑"})
_BUYING = ("buy", "balls", "spend", "garnets")


def follows_on(line: str) -> bool:
    """Whether a line goes on from the one above, as "if I have a ball" does."""
    return _FOLLOWS_ON.match(line) is not None


def _may_be_remark(line: str) -> bool:
    return read_line(line).offhand or read_line(line).unread == _REMARK


def read_message(lines: list[tuple[str, bool]], single: bool) -> list[Meaning]:
    """What each line says. One that is marked True is quoted. Unless `single`, they may be separate messages."""
    if (
        1 < len(lines) <= 8
    ):  # Parts that would each be a remark alone are an order where they make a whole one.
        together = read_line(
            ", ".join(text for text, quoted in lines if read_line(text).claims and not quoted)
        )
        if together.is_clear and together.given.keys() >= {"action", "move"}:
            lines = [
                (f"my order: {text}" if _may_be_remark(text) else text, quoted) for text, quoted in lines
            ]
    read: list[Meaning] = []
    lead, set_out, doubted = "", False, 0
    for text, quoted in lines:
        said = read_line(text if ":" in text or not lead else f"{lead} {text}")
        lead = text if text.endswith(":") and len(text) < 40 and not (said.claims or said.unread) else ""
        set_out = set_out if quoted else bool(lead)  # A quote under "My order:" is only a style.
        if quoted and not set_out and text:
            said = said.doubted("this is quoted, forwarded or previewed, so it may not be theirs")
            said = said._replace(hedged=True, weighty=False, corrects=False, round=None)
        elif said.unread and single and follows_on(text):
            why = f"{shown(text)} is not understood, and may bear on this"
            read[doubted:] = (e.doubted(why)._replace(hedged=True) if e.claims else e for e in read[doubted:])
            doubted = len(read)
        read.append(said)
    return read


def read_row(cells: list[tuple[str, str]]) -> list[Meaning]:
    """What a row says, and then any note in it that may be an order. Each cell comes with its column's role."""
    read = [_read_cell(role, cell) for role, cell in cells if role != "note" and fold(cell) not in _BLANKS]
    row = Meaning(
        claims=_by_part([claim for said in read for claim in said.claims]),
        standing=tuple(place for said in read for place in said.standing),
        round=next((said.round for said in read if said.round is not None), None),
    )
    notes = (read_line(cell) for role, cell in cells if role == "note")
    why = "a note seems to bear on the order, and was not read"
    return [row, *(n.doubted(why)._replace(weighty=True) for n in notes if n.claims or n.corrects)]


def _read_cell(column: str, cell: str) -> Meaning:
    if column == "standing":
        return Meaning(standing=read_line(f"in {cell}").standing)
    part: Part = "buy" if column in _BUYING else "move" if column == "move" else "action"
    text = "1" if part == "buy" and cell.casefold() in _TICKS else re.sub(r"^'?(\d+)[.,]0+$", r"\1", cell)
    said = read_line(text)
    if column == "action" and (named := read_line(f"action: {text}")).is_clear:
        said = named
    if part == "buy" and "buy" not in said.given:
        said = read_line(
            f"{'buy' if column in ('buy', 'balls') or not text[0].isdigit() else 'spend'}: {text}"
        )
        said = Meaning() if said.unread or len(said.claims) > 1 or text[0] in "-−" else said
    if column in ("balls", "garnets") and said.given.get("buy"):
        return said.doubted(
            f"{shown(cell)} may be a purchase; if so, head its column 'Buy' or 'Garnets spent'"
        )
    is_own = any(claim.part == part or column == "order" for claim in said.claims)
    if is_own or (said.is_clear and part != "buy") or (column == "order" and not said.unread):
        return said
    noun = "an order" if column == "order" else _NOUNS[part]
    return Meaning((Claim(part, said.standing if part == "move" else (), f"{shown(cell)} is not {noun}"),))
