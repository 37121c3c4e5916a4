"""Finding purchases in a clause."""

from collections.abc import Iterator
from itertools import pairwise

from courtside.base.fields import shown
from courtside.blacktop.orders import BALL_PRICE
from courtside.blacktop.reading.claims import Mention
from courtside.blacktop.reading.clauses import Clause, Cloud
from courtside.blacktop.reading.lexicon import Kind, Token

_PADDING = frozenset({Kind.FILLER, Kind.COLON, Kind.SELF, Kind.CHANGE})
_VERBS = (Kind.BUY, Kind.SPEND)
_NOUNS = (Kind.BALL, Kind.GARNET)
_YES = frozenset({"yes", "yeah", "yep", "y", "true", "sure"})
_WANTING = frozenset({"get", "add", "want", "wants", "like", "take", "need"})
_PHRASE = _PADDING | {*_NOUNS, Kind.NUMBER, Kind.ARTICLE, Kind.NO, Kind.OR, Kind.TO}
_REACH = 8


def purchases(clause: Clause) -> Iterator[Mention]:
    index = 0
    while index < len(clause.tokens):
        kind = clause.tokens[index].kind
        end = index + 1
        if kind in _VERBS:
            end = _phrase_end(clause, index)
            yield from _after_verb(clause, index, end)
        elif kind in _NOUNS:
            end = _phrase_end(clause, index)
            if clause.at(end).kind not in _VERBS:
                yield from _without_verb(clause, index, end)
            elif kind is Kind.GARNET:  # "Use 6 garnets to buy balls" counts; "with 6 garnets" does not.
                yield from (m for m in _without_verb(clause, index, end) if not m.fault and not m.cloud)
        index = end


def _phrase_end(clause: Clause, start: int) -> int:
    end = start + 1
    while end < start + _REACH and (clause.at(end).kind in _PHRASE or clause.at(end).text in ("+", "on")):
        end += 1
    return end


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens).replace(" :", ":")


def _after_verb(clause: Clause, start: int, end: int) -> Iterator[Mention]:
    verb, words = clause.tokens[start], clause.tokens[start + 1 : end]
    if clause.at(start - 1).kind is Kind.NUMBER and not any(word.kind is Kind.NUMBER for word in words):
        words = [clause.at(start - 1), *words]  # "0 purchases".
    text, cloud = _text(clause.tokens[start:end]), clause.clouds[start]
    if verb.text in ("bought", "spent") and clause.at(start + 1).kind is not Kind.COLON:
        cloud = cloud or Cloud.OTHER_TIME
    mentions = list(_amounts(words, text, cloud, verb.kind is Kind.SPEND))
    if cloud is Cloud.NEGATED and all(mention.values in ((0,), (1,)) for mention in mentions):
        sure = clause.end.text != "?" and not any(
            map(clause.has, (Kind.IF, Kind.HEDGE, Kind.ASK, Kind.OTHER))
        )
        yield Mention("buy", text, (0,), None if sure else Cloud.UNDECIDED)
    elif mentions:
        yield from mentions
    elif words and words[-1].kind is Kind.COLON:
        return  # A field left empty.
    elif any(word.kind in _NOUNS for word in words) or (
        verb.kind is Kind.BUY and clause.at(end).kind not in (Kind.UNKNOWN, Kind.OTHER)
    ):
        yield Mention("buy", text, (1, 2), cloud, f"{shown(text)} does not say how many")
    elif verb.kind is Kind.BUY and clause.at(end).text.startswith("b"):  # "buy a bal".
        yield Mention("buy", text, (1,), cloud, f"{shown(f'{text} {clause.at(end).text}')} is not understood")


def _amounts(words: list[Token], text: str, cloud: Cloud | None, in_garnets: bool) -> Iterator[Mention]:
    """Each count among `words`, in balls. They ought to agree: "2 balls for 6 garnets"."""
    colons = [index for index, word in enumerate(words) if word.kind is Kind.COLON]
    if colons and (colons[0] or len(words) == 1):
        # In a template, "Buy a ball: no", only the answer counts.
        in_garnets = in_garnets or words[colons[0] - 1].kind is Kind.GARNET
        words = words[colons[0] + 1 :]
    counted = False
    for index, word in enumerate(words):
        if word.kind not in (Kind.NUMBER, Kind.NO):
            continue
        unit = next((w.kind for w in words[index + 1 :] if w.kind in (*_NOUNS, Kind.NUMBER)), None)
        priced = index > 1 and words[index - 1].text in ("for", "with")  # "A ball for 3."
        garnets = unit is Kind.GARNET or (unit is not Kind.BALL and (priced or (in_garnets and not counted)))
        counted = True
        number = 0 if word.kind is Kind.NO else word.values[0] if word.values else None
        if not isinstance(number, int):
            yield Mention("buy", text, (1, 2), cloud, f"{shown(text)} does not give a whole number")
        elif garnets and number % BALL_PRICE:
            fault = f"{shown(text)} is no whole number of balls, at {BALL_PRICE} garnets each"
            yield Mention("buy", text, (number // BALL_PRICE, number // BALL_PRICE + 1), cloud, fault)
        else:
            yield Mention("buy", text, (number // BALL_PRICE if garnets else number,), cloud)
    spelled = [word.text for word in words if word.text not in ("extra", "new", "additional")]
    one = any(pair in (("a", "ball"), ("an", "ball")) for pair in pairwise(spelled))
    single = {"ball", "basketball", "another", *_YES} & set(spelled)
    if one or (single and not counted):
        yield Mention("buy", text, (1,), cloud)


def _without_verb(clause: Clause, noun: int, end: int) -> Iterator[Mention]:
    """As in "+1 ball" and "make that 0 balls", but not in "I have 2 balls" or "shoot the ball"."""
    start = noun
    while start > noun - _REACH and clause.at(start - 1).kind in _PHRASE - {Kind.TO}:
        start -= 1
    words, before, cloud = clause.tokens[start:end], clause.at(start - 1), clause.clouds[noun]
    spelled, text = {word.text for word in words}, _text(words)
    if before.kind is Kind.HAVE or clause.at(end).text in ("left", "remaining") or "with" in spelled:
        return
    in_garnets = clause.tokens[noun].kind is Kind.GARNET
    mentions = list(_amounts(words, text, cloud, in_garnets))
    numbered = any(word.kind in (Kind.NUMBER, Kind.NO) for word in words)
    if clause.at(noun - 1).kind is Kind.NO or (cloud is Cloud.NEGATED and not numbered):
        if clause.end.text not in ("so", "?") and before.kind is not Kind.UNKNOWN:
            yield Mention("buy", text, (0,))
    elif cloud is Cloud.NEGATED and [mention.values for mention in mentions] == [(0,)]:
        yield Mention("buy", text, (0,))
    elif not mentions or (numbered and not any(map(_is_count, words))):
        return  # "How many balls?"
    elif _is_plain(words, before, mentions) and (numbered or not in_garnets):
        yield from mentions
    elif _is_possible(clause, words, before, cloud):
        yield from (mention._replace(cloud=cloud or Cloud.MAYBE_BOUGHT) for mention in mentions)


def _is_count(word: Token) -> bool:
    return word.kind is Kind.NO or (word.kind is Kind.NUMBER and bool(word.values or not word.text.isalpha()))


def _is_plain(words: list[Token], before: Token, mentions: list[Mention]) -> bool:
    """Whether balls or garnets, with no word for buying, are a purchase all the same."""
    spelled = {word.text for word in words}
    if spelled & {"extra", "additional", "another", "add"} or before.text == "+":
        return True
    # "Jump to get 2 balls" is a hope, and no purchase.
    hoped = bool(spelled & _WANTING) or words[0].text == "for"
    if hoped or before.kind in (Kind.ACTION, Kind.LOOKALIKE, Kind.UNKNOWN, Kind.TO):
        return False
    if any(word.kind is Kind.GARNET for word in words):
        return bool(spelled & {"use", "using", "ball", "balls"}) or all(m.values == (0,) for m in mentions)
    return bool(spelled & _YES) or any(word.kind in (Kind.NUMBER, Kind.NO) for word in words)


def _is_possible(clause: Clause, words: list[Token], before: Token, cloud: Cloud | None) -> bool:
    spelled = {word.text for word in words}
    if before.text.startswith("shoot") and "ball" in spelled:
        return False
    if any(word.kind is Kind.NUMBER for word in words):
        return not (before.kind is Kind.UNKNOWN and cloud)
    if cloud or clause.has(Kind.ACTION) or spelled & {"the", "my"}:
        return False
    return bool(spelled & _WANTING) or len(words) == len(clause.tokens)
