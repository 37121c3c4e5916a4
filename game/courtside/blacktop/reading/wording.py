"""Reading the action, move and purchase that one line names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from courtside.base.fields import shown
from courtside.base.text import listed
from courtside.blacktop.court import Location, neighbours
from courtside.blacktop.orders import Action
from courtside.blacktop.reading.claims import Claim, Mention, Said
from courtside.blacktop.reading.clauses import Clause, Cloud, clauses
from courtside.blacktop.reading.inbox import PARTS, Part, Value
from courtside.blacktop.reading.lexicon import Kind, Token, tokens
from courtside.blacktop.reading.purchases import purchases

# The hint in a template that players fill in: "Action (Shoot/Swipe/Jump/Assist): Jump".
_HINT = re.compile(
    r"(?i)\b(action|move|movement|buy|balls?|location)[ *_]{0,3}[(\[][^()\[\]]{1,90}[)\]](?=[ *_]{0,3}:)"
)
_ANSWERED = re.compile(r"(?i)\b(buy|buying|balls?)\?[ :*]{0,4}(?=(?:yes|no|none|[yn\d])\W{0,3}$)")
_ARTICLES = frozenset({Kind.ARTICLE, Kind.COLON})
_PADDING = _ARTICLES | {Kind.FILLER, Kind.SELF}
_IDLE = _PADDING | {Kind.AND, Kind.CHANGE}
_BESIDE_OR = _PADDING | {Kind.TO, Kind.MOVE}
_LEADS_TO_PLACE = frozenset({Kind.MOVE, Kind.TO, Kind.START, Kind.SPOT})
_PLACES = frozenset({Kind.PLACE, Kind.INITIALS, Kind.VAGUE})
_MOST_QUOTED = 4


@dataclass(slots=True)
class _Found:
    mentions: list[Mention] = field(default_factory=list)
    # These count only where the line has nothing better for their part.
    starts: list[Mention] = field(default_factory=list)
    spots: list[Mention] = field(default_factory=list)
    guesses: list[Mention] = field(default_factory=list)
    # These count only in a line that gives some other part as well.
    hunches: list[Mention] = field(default_factory=list)
    standing: list[Location] = field(default_factory=list)

    def names(self, part: Part) -> bool:
        return any(mention.part == part for mention in self.mentions)


def read_line(text: str, cloud: Cloud | None = None) -> Said:
    """What a cleaned line says. With `cloud`, none of it is taken as it stands."""
    words = tokens(_ANSWERED.sub(r"\1: ", _HINT.sub(r"\1", text)))
    line, found = clauses(words), _Found()
    kinds = {word.kind for word in words}
    for clause in line:
        if cloud:
            clause.cloud_over(cloud)
        _terms(clause, found, alone=len(line) == 1)
        if kinds & {Kind.BUY, Kind.SPEND, Kind.BALL, Kind.GARNET}:
            found.mentions += purchases(clause)
    starts = bool(found.starts) and not found.names("move")
    for weaker in (found.starts, found.spots):
        if found.names("move"):
            found.standing += (v for m in weaker for v in m.values if isinstance(v, Location))
        else:
            found.mentions += weaker
    for weaker in (found.guesses, found.hunches if found.mentions else []):
        named = {mention.part for mention in found.mentions}
        found.mentions += [mention for mention in weaker if mention.part not in named]
    claims = tuple(claim for part in PARTS if (claim := _claim(part, found.mentions)))
    rounds = [word.values[0] for word in words if word.kind is Kind.ROUND]
    return Said(
        claims=claims,
        standing=tuple(dict.fromkeys(found.standing)),
        round=rounds[0] if len(set(rounds)) == 1 and isinstance(rounds[0], int) else None,
        starts=starts,
        adds=any(word.text in ("another", "more", "additional", "second") for word in words),
        corrects=bool(kinds & {Kind.CHANGE, Kind.RETRACT, Kind.NO}),
        note=_odd_word(line, claims) if claims else _note(words, kinds),
    )


def _odd_word(line: list[Clause], claims: tuple[Claim, ...]) -> str:
    """A warning about an unknown word where the other half of an order would be: "yeet, paint"."""
    if sum(claim.part != "buy" for claim in claims) != 1:
        return ""
    odd = (c.tokens[0] for c in line if len(c.tokens) == 1 and c.tokens[0].kind is Kind.UNKNOWN)
    return next((f"{shown(word.text)} was not understood" for word in odd), "")


def _note(words: tuple[Token, ...], kinds: set[Kind]) -> str:
    if Kind.SAME in kinds:
        return "this points to another order, and nothing is carried over: ask for it, or enter it by hand"
    retracts = Kind.RETRACT in kinds or any(word.text in ("cancel", "disregard", "undo") for word in words)
    if retracts or (Kind.CHANGE in kinds and Kind.NUMBER in kinds and Kind.UNKNOWN not in kinds):
        return "this may take back or change an order, but names no part of it, so the order stands"
    return ""


def _terms(clause: Clause, found: _Found, alone: bool) -> None:
    meaty = sum(token.kind not in _IDLE for token in clause.tokens)
    for index, token in enumerate(clause.tokens):
        kind, cloud = token.kind, clause.clouds[index]
        if kind in _IDLE:
            continue
        if kind is Kind.ACTION:
            found.mentions.append(
                Mention("action", token.text, token.values, cloud or _choice(clause, index))
            )
        elif kind in _PLACES:
            _place(clause, index, found, alone)
        elif kind in (Kind.TYPO, Kind.LOOKALIKE):
            _near_miss(clause, index, found, bare=meaty == 1, alone=alone)
        elif kind is Kind.STAY and clause.at(index - 1).kind not in (Kind.BALL, Kind.GARNET, Kind.NUMBER):
            if clause.at(index + 1).kind not in (Kind.UNKNOWN, Kind.GARNET, Kind.BALL):
                fault = f"{shown(token.text)} is not allowed: every player must move"
                found.mentions.append(Mention("move", token.text, (), cloud, fault))
        elif kind is Kind.TURN:
            fault = f"{shown(token.text)} names no location"
            found.guesses.append(Mention("move", token.text, (), cloud, fault))
        elif kind in (Kind.MOVE, Kind.LABEL):
            found.guesses += _unanswered(clause, index, found)
        elif kind is Kind.NUMBER and _is_loose_digit(clause, index):
            unsure = None if token.values == (0,) else Cloud.MAYBE_BOUGHT
            found.hunches.append(Mention("buy", token.text, token.values, cloud or unsure))


def _is_loose_digit(clause: Clause, index: int) -> bool:
    """As in "shoot, paint, 1"; but in "1. shoot 2. paint" a digit only numbers a list."""
    text, before = clause.at(index).text, clause.at(clause.seek(index, -1, _ARTICLES))
    last = index == len(clause.tokens) - 1 and (index == 0 or not clause.end.text)
    return last and len(text) == 1 and (index == 0 or before.kind in _PLACES)


def _choice(clause: Clause, index: int) -> Cloud | None:
    """As in "or jump", and "shoot or steal"."""
    sides = (clause.at(clause.seek(index, step, _BESIDE_OR)) for step in (-1, 1))
    return Cloud.UNDECIDED if any(side.kind is Kind.OR for side in sides) else None


def _place(clause: Clause, index: int, found: _Found, alone: bool) -> None:
    token = clause.tokens[index]
    lead = clause.seek(index, -1, _ARTICLES)
    before, cloud = clause.at(lead), clause.clouds[index] or _choice(clause, index)
    mention = Mention("move", token.text, token.values, cloud)
    if token.kind is Kind.VAGUE:
        fault = f"{shown(token.text)} could be {listed(map(str, token.values), 'or')}"
        if _is_direction(clause, index, before):
            agreement = alone and [word.text for word in clause.tokens] == ["right"]
            found.mentions.append(mention._replace(fault=fault, cloud=Cloud.PROSE if agreement else cloud))
        elif before.kind is Kind.BREAK and token.text in ("mid", "deep"):
            found.hunches.append(mention._replace(fault=fault))
        return
    if token.kind is Kind.INITIALS and not _is_place(clause, index, before):
        if clause.at(index + 1).kind is Kind.UNKNOWN:
            found.hunches.append(mention._replace(cloud=cloud or Cloud.PROSE))
        return
    verb = clause.at(clause.seek(lead, -1, _PADDING | {Kind.SPOT}))
    place = Location(str(token.values[0]))
    if before.kind is Kind.START or (before.kind in (Kind.AT, Kind.SPOT) and verb.kind is Kind.START):
        found.starts.append(mention)
    elif before.kind is Kind.AT or (before.kind is Kind.SPOT and verb.kind is Kind.AT):
        if verb.kind is Kind.MOVE and before.text in ("in", "at", "on", "inside"):
            fault = f"{shown(f'{verb.text} {before.text} {token.text}')} may be the move, or where they stand"
            found.guesses.append(mention._replace(fault=fault))
        elif not cloud and verb.kind is not Kind.CHANGE and clause.at(lead - 2).kind is not Kind.CHANGE:
            found.standing.append(place)
    elif before.kind is Kind.SPOT:
        found.spots.append(mention)
    elif before.kind is not Kind.TO and _steps_on(clause, index, place):
        found.standing.append(place)
    else:
        found.mentions.append(mention)


def _steps_on(clause: Clause, index: int, place: Location) -> bool:
    """As in "Paint -> Mid-Left"."""
    target = clause.at(clause.seek(index + 1, 1, _ARTICLES))
    return (
        clause.at(index + 1).kind is Kind.TO
        and target.kind in (Kind.PLACE, Kind.INITIALS)
        and target.values[0] in neighbours(place)
    )


def _is_direction(clause: Clause, index: int, before: Token) -> bool:
    """Whether "left", "right", "mid" or "deep" alone is about the court."""
    after = clause.at(index + 1)
    if after.kind is Kind.TO and clause.at(index).text in ("left", "right"):
        return False  # "Go right to the Paint."
    if before.kind in _LEADS_TO_PLACE:
        return True
    if after.kind is Kind.UNKNOWN and before.kind is not Kind.ACTION:
        return _looks_like_half(after.text)
    if after.kind in (Kind.SELF, Kind.ARTICLE) and clause.at(index).text in ("left", "right"):
        return False
    if before.kind is Kind.BREAK and clause.at(index).text == "right":
        return clause.end.text in ("", ".", "!") and len(clause.tokens) == 1
    if before.kind is Kind.AT:
        return clause.at(index - 2).kind is Kind.START
    leads = _PLACES | {Kind.BREAK, Kind.ACTION, Kind.AND, Kind.OR, Kind.CHANGE, Kind.NOT, Kind.TYPO}
    return before.kind in leads or (before.kind is Kind.UNKNOWN and _looks_like_half(before.text))


def _looks_like_half(word: str) -> bool:
    """As in "depe left" and "deep rigth"."""
    halves = ("deep", "mid", "left", "right")
    return any(len(set(word) ^ set(half)) <= 2 and word[0] == half[0] for half in halves)


def _is_place(clause: Clause, index: int, before: Token) -> bool:
    """Whether initials are a location, and not as in "DM me", "sent a DM" or "Mr Host"."""
    after, previous = clause.at(index + 1), clause.at(index - 1)
    if after.text in ("me", "you", "u", "us", "host") or previous.text in ("a", "my", "your", "ur", "this"):
        return False
    if before.kind in _LEADS_TO_PLACE | {Kind.ACTION}:
        return True
    if previous.kind in (Kind.SELF, Kind.UNKNOWN) or previous.text in ("by", "will", "can", "the"):
        return False
    return after.kind not in (Kind.UNKNOWN, Kind.OTHER)


def _near_miss(clause: Clause, index: int, found: _Found, bare: bool, alone: bool) -> None:
    token, cloud = clause.tokens[index], clause.clouds[index]
    part: Part = "action" if isinstance(token.values[0], Action) else "move"
    meant = listed((str(value).title() for value in token.values), "or")
    noun = "an action" if part == "action" else "a location"
    mention = Mention(
        part, token.text, token.values, cloud, f"{shown(token.text)} is not {noun}; is it {meant}?"
    )
    before = clause.at(clause.seek(index, -1, _ARTICLES))
    if part == "move" and before.kind is Kind.AT:
        return
    if token.kind is Kind.TYPO:
        found.mentions.append(mention)
    elif cloud or clause.at(index - 1).text in ("nice", "good", "great", "bad", "my", "the", "that"):
        if part == "move" and before.kind in (Kind.TO, Kind.MOVE):
            found.hunches.append(mention)
    elif (part == "action" and bare and len(token.text) > 2) or before.kind in (Kind.LABEL, Kind.MOVE):
        found.guesses.append(mention)
    elif bare or not alone or clause.has_terms:
        found.hunches.append(mention)


def _unanswered(clause: Clause, index: int, found: _Found) -> Iterator[Mention]:
    """A move or action that is announced, but not named in known words: "go to the corner"."""
    token, cloud = clause.tokens[index], clause.clouds[index]
    part: Part = "move" if token.kind is Kind.MOVE else "action"
    end = clause.seek(index, 1, _ARTICLES | {Kind.TO})
    target, link = clause.at(end), clause.at(index + 1)
    text = " ".join(word.text for word in clause.tokens[index : end + 1]).replace(" :", ":")
    firm = token.text in ("move", "moving", "movement", "destination")
    if cloud is Cloud.NEGATED or (target.kind is Kind.NO and firm):
        if firm:
            yield Mention("move", text, (), None, "not moving is not allowed: every player must move")
    elif target.kind in (Kind.UNKNOWN, Kind.FILLER, Kind.NUMBER, Kind.OTHER) and target.text not in (
        "is",
        "will",
    ):
        noun = "a location" if part == "move" else "an action"
        mention = Mention(part, text, (), cloud, f"{shown(text)} does not name {noun}")
        if link.kind is Kind.COLON:
            yield mention
        elif part == "move" and (link.kind is Kind.TO or target.text in ("back", "up", "down")):
            if firm and not cloud:
                yield mention
            elif (
                target.kind is not Kind.FILLER or link.kind is not Kind.TO or clause.at(end - 1).text == "the"
            ):
                found.hunches.append(mention)


def _claim(part: Part, everything: list[Mention]) -> Claim | None:
    mentions = [mention for mention in everything if mention.part == part]
    if not mentions:
        return None
    clear = [m for m in mentions if not m.cloud and not m.fault]
    values = _distinct(clear)
    # An aside that only repeats the order raises no doubt about it.
    murky = [
        m
        for m in mentions
        if m.fault or (m.cloud and not (m.cloud.is_aside and len(values) == 1 and m.values == values))
    ]
    if len(values) == 1 and not murky:
        return Claim(part, values[0])
    likely = _distinct([*reversed(clear), *(m for m in murky if m.cloud is not Cloud.NEGATED)])
    aside = not clear and all(m.cloud and m.cloud.is_aside for m in murky)
    return Claim(part, None, _doubt(part, mentions, murky), likely[: len(Location)], aside)


def _distinct(mentions: list[Mention]) -> tuple[Value, ...]:
    return tuple(dict.fromkeys(value for mention in mentions for value in mention.values))


def _doubt(part: Part, mentions: list[Mention], murky: list[Mention]) -> str:
    if fault := next((m.fault for m in murky if m.fault), ""):
        return fault
    clouded = next((m for m in murky if m.cloud is not Cloud.UNDECIDED), None)
    values = _distinct(mentions)
    if len(values) > 1 and not clouded:
        noun = {"action": "action", "move": "location", "buy": "number of balls"}[part]
        return f"more than one {noun}: {listed(str(value).title() for value in values[:_MOST_QUOTED])}"
    clouded = clouded or murky[0]
    return f"{shown(clouded.text)} {(clouded.cloud or Cloud.PROSE).value}"
