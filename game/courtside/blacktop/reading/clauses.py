"""Cutting a line into clauses, and finding the words that keep a term from being a plain order."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from courtside.blacktop.reading.lexicon import EDGE, SOMEBODY, Kind, Token

TERMS = frozenset({Kind.ACTION, Kind.PLACE, Kind.INITIALS, Kind.VAGUE, Kind.TYPO, Kind.STAY, Kind.TURN})
_SUBJECTS = TERMS | {Kind.BUY, Kind.SPEND, Kind.BALL, Kind.GARNET}
_SIGHS = frozenset({"oh", "ah", "aw", "ugh", "well"})
_APOLOGIES = frozenset({"forgot", "meant", "sorry", "missed", "oops"})
_PRAISE = frozenset({"good", "great", "nice", "bad"})
_REMARKS = frozenset(
    {"is", "are", "seems", "looks", "sounds", "feels", "gives", "gets", "would", "sucks", "means"}
)
_PROSE_BEFORE, _PROSE_IN_ALL = 2, 5


class Cloud(Enum):
    """Why a term is not taken as it stands. The value finishes a sentence about the term."""

    NEGATED = "is negated"
    CONDITIONAL = "depends on a condition"
    UNDECIDED = "sounds undecided"
    TAKEN_BACK = "seems to be taken back"
    QUESTION = "is part of a question"
    OTHER_TIME = "may be about another round"
    OTHER_PLAYER = "may be about somebody else"
    QUOTED = "is quoted"
    PROSE = "may not be meant as an order"
    MAYBE_BOUGHT = "may be a purchase"

    @property
    def is_aside(self) -> bool:
        """Whether it is probably no order at all, so that an earlier order stands meanwhile."""
        return self not in (Cloud.NEGATED, Cloud.CONDITIONAL, Cloud.UNDECIDED, Cloud.TAKEN_BACK)


@dataclass(slots=True)
class Clause:
    tokens: list[Token]
    end: Token
    clouds: list[Cloud | None]
    has_terms: bool

    def at(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else EDGE

    def seek(self, index: int, step: int, over: frozenset[Kind]) -> int:
        """The index of the nearest token in that direction that is not of the kinds `over`."""
        for _ in range(4):
            index += step
            if self.at(index).kind not in over:
                break
        return index

    def has(self, kind: Kind) -> bool:
        return any(token.kind is kind for token in self.tokens)

    def cloud(self, index: int, cloud: Cloud) -> None:
        self.clouds[index] = self.clouds[index] or cloud

    def cloud_over(self, cloud: Cloud) -> None:
        self.clouds = [old or cloud for old in self.clouds]


def clauses(tokens: tuple[Token, ...]) -> list[Clause]:
    kinds = {token.kind for token in tokens}
    finders = [find for find, signs in _FINDERS if not signs or not kinds.isdisjoint(signs)]
    found: list[Clause] = []
    for sentence in _sentences(tokens):
        for find in finders:
            find(sentence)
        found += sentence
    _second_thoughts(found)
    _lone_term(found)
    return found


def _sentences(tokens: tuple[Token, ...]) -> Iterator[list[Clause]]:
    sentence: list[Clause] = []
    words: list[Token] = []
    for token in (*tokens, Token(Kind.STOP, "")):
        if token.kind not in (Kind.BREAK, Kind.STOP):
            words.append(token)
            continue
        if token.kind is Kind.BREAK and words and token.text in "-(" and _awaits_value(words):
            continue  # "Buy - 2", "from (Paint)".
        if words:
            has_terms = any(word.kind in _SUBJECTS for word in words)
            sentence.append(Clause(words, token, [None] * len(words), has_terms))
            words = []
        elif sentence and token.text == "?":
            sentence[-1].end = token
        if token.kind is Kind.STOP and sentence:
            yield sentence
            sentence = []


def _awaits_value(words: list[Token]) -> bool:
    kinds = (Kind.BUY, Kind.SPEND, Kind.AT, Kind.TO, Kind.MOVE, Kind.LABEL, Kind.NOT, Kind.START)
    label = len(words) <= 2 and words[-1].kind is Kind.BALL and words[0].kind in (Kind.BALL, Kind.FILLER)
    return label or words[-1].kind in kinds


def _negations(sentence: list[Clause]) -> None:
    for clause in sentence:
        _negate(clause)


def _negate(clause: Clause) -> None:
    """A negation covers the next term, and any joined to it by "or"; failing one, the term before it."""
    last: int | None = None
    pending: Kind | None = None
    carried = False
    for index, token in enumerate([*clause.tokens, Token(Kind.AND, "")]):
        kind = token.kind
        if kind is Kind.NO and clause.at(index + 1).kind in (Kind.CHANGE, Kind.SELF):
            continue  # "No wait, ..."
        if kind is Kind.NO and clause.at(clause.seek(index, -1, frozenset({Kind.COLON}))).kind in (
            Kind.BUY,
            Kind.BALL,
            Kind.SPEND,
            Kind.GARNET,
            Kind.LABEL,
        ):
            continue  # "Buy: no" is a count.
        if kind in (Kind.NOT, Kind.NO) or (kind is Kind.OR and carried):
            pending = kind
        elif kind in _SUBJECTS or (kind is Kind.MOVE and pending):
            carried = pending is not None
            if carried:
                clause.cloud(index, Cloud.NEGATED)
            last = index
            if kind is not Kind.MOVE:
                pending = None
        elif kind is Kind.AND:
            if pending and last is not None:
                clause.cloud(last, Cloud.NEGATED)
            last, pending, carried = None, None, False
        elif kind is Kind.LABEL:
            pending = None


def _conditions(sentence: list[Clause]) -> None:
    """A condition or hedge covers its clause; at the head of one, all that it introduces or follows."""
    for kind, cloud in ((Kind.IF, Cloud.CONDITIONAL), (Kind.HEDGE, Cloud.UNDECIDED)):
        onward, backward = False, 0
        for number, clause in enumerate(sentence):
            own = clause.has(kind)
            if own or onward:
                clause.cloud_over(cloud)
            if own and (not clause.has_terms or clause.tokens[0].text in ("if", "unless")):
                onward = True
                # "Let me know if that works" sets no condition on what came before.
                if clause.tokens[0].kind is kind or clause.at(1).kind is kind:
                    backward = number
        for clause in sentence[:backward]:
            clause.cloud_over(cloud)


def _questions(sentence: list[Clause]) -> None:
    """A question mark covers its clause; a question's opening words cover the rest of the sentence."""
    asking = False
    for clause in sentence:
        if clause.end.text == "?":
            clause.cloud_over(Cloud.QUESTION)
        for index, token in enumerate(clause.tokens):
            asking = asking or token.kind is Kind.ASK
            if asking:
                clause.cloud(index, Cloud.QUESTION)
        if not clause.has_terms and sentence[-1].end.text != "?":
            asking = False  # "What a round, I'll shoot."


def _other_times(sentence: list[Clause]) -> None:
    """A past tense covers its clause; "last round" and the like cover the rest of the sentence."""
    onward = False
    for clause in sentence:
        words = [token.text for token in clause.tokens if token.kind is Kind.OTHER_TIME]
        if any(token.text in ("now", "this", "today") for token in clause.tokens):
            onward = False
        if words or onward:
            clause.cloud_over(Cloud.OTHER_TIME)
        onward = onward or any(word.startswith(("last ", "next ", "following ")) for word in words)


def _other_players(sentence: list[Clause]) -> None:
    """Once somebody else is the subject, the words are about them until the writer says "I"."""
    carried = False
    for clause in sentence:
        subject = carried
        for index, token in enumerate(clause.tokens):
            before = clause.at(index - 1)
            if token.kind is Kind.OTHER and before.text == "for" and _ordered_for(clause, index):
                clause.cloud_over(Cloud.OTHER_PLAYER)
            elif token.kind is Kind.OTHER and not _is_object(clause, index):
                subject = True
            elif token.kind is Kind.SELF and before.kind in (Kind.AND, Kind.BREAK):
                subject = carried = subject and index == 2  # "Bo and I shoot."
            if subject:
                clause.cloud(index, Cloud.OTHER_PLAYER)
                carried = carried or token.kind is Kind.ACTION
        if subject and all(token.text == SOMEBODY or token.kind is Kind.AND for token in clause.tokens):
            carried = True  # "Bo, jump."


def _prose(sentence: list[Clause]) -> None:
    """Game words among many others, or in a saying."""
    for clause in sentence:
        strangers, passed = sum(token.kind is Kind.UNKNOWN for token in clause.tokens), 0
        for index, token in enumerate(clause.tokens):
            if token.kind is Kind.UNKNOWN:
                # An unknown verb may turn the sense: "I regret going to the Paint".
                passed += _PROSE_BEFORE if clause.at(index - 1).kind is Kind.SELF else 1
            elif token.kind is Kind.AND and token.text != "just":
                passed = 0
            elif passed >= _PROSE_BEFORE or strangers >= _PROSE_IN_ALL or _is_saying(clause, index):
                clause.cloud(index, Cloud.PROSE)
    if len(sentence) > 1 and [token.text for token in sentence[0].tokens] == ["shoot"]:
        following = sentence[1]
        if _APOLOGIES & {following.at(0).text, following.at(1).text}:
            sentence[0].cloud_over(Cloud.PROSE)


def _ordered_for(clause: Clause, index: int) -> bool:
    return clause.at(index).text == SOMEBODY and not clause.at(index - 2).text.startswith("assist")


def _is_object(clause: Clause, index: int) -> bool:
    """As in "assist Bo" and "swipe from Eli", but not in "I assist Bo shoots"."""
    before = clause.at(clause.seek(index, -1, frozenset({Kind.AT, Kind.ARTICLE})))
    return (before.kind is Kind.ACTION or before.text in ("with", "for")) and (
        clause.at(index + 1).kind is not Kind.ACTION
    )


def _is_saying(clause: Clause, index: int) -> bool:
    """As in "oh shoot", "good jump", "watching paint dry" and "paint my house"."""
    token, before, after = clause.tokens[index], clause.at(index - 1), clause.at(index + 1)
    if token.kind not in (Kind.ACTION, Kind.PLACE):
        return False
    if (token.text == "shoot" and before.text in _SIGHS) or before.text in _PRAISE:
        return True
    remark = after.text in _REMARKS and before.kind is not Kind.AT and clause.at(index + 2).text != "my"
    if remark or before.kind is after.kind is Kind.UNKNOWN:
        return True
    if token.text == "paint":
        return after.kind is Kind.ARTICLE and clause.at(index + 2).kind is Kind.UNKNOWN
    into = clause.at(clause.seek(index + 1, 1, frozenset({Kind.ARTICLE})))
    return token.text.startswith("jump") and after.kind in (Kind.AT, Kind.TO) and into.kind is Kind.UNKNOWN


def _lone_term(line: list[Clause]) -> None:
    """One game word beside an unknown one is as likely talk as an order: "love the paint", "my jump worked"."""
    terms = [(c, index) for c in line for index, token in enumerate(c.tokens) if token.kind in _SUBJECTS]
    if len(terms) == 1:
        clause, index = terms[0]
        before, after = clause.at(clause.seek(index, -1, frozenset({Kind.ARTICLE}))), clause.at(index + 1)
        led = before.kind in (Kind.MOVE, Kind.TO, Kind.AT, Kind.START, Kind.COLON, Kind.CHANGE)
        strange = before.kind is Kind.UNKNOWN or (after.kind in (Kind.UNKNOWN, Kind.HAVE) and not led)
        if strange and clause.tokens[index].kind in (Kind.ACTION, Kind.PLACE):
            clause.cloud(index, Cloud.PROSE)


def _second_thoughts(line: list[Clause]) -> None:
    """A line that ends in "never mind" or a bare "no" takes back what it said."""
    for number in reversed(range(len(line))):
        clause = line[number]
        kinds = [token.kind for token in clause.tokens if token.kind not in (Kind.CHANGE, Kind.FILLER)]
        bare = kinds in ([Kind.NO], [Kind.NOT], [Kind.OR, Kind.NOT])
        if (bare and clause.tokens[-1].text not in ("none", "n/a")) or kinds[-1:] == [Kind.RETRACT]:
            for earlier in line[: number + 1]:
                earlier.cloud_over(Cloud.TAKEN_BACK)
            return
        if clause.has_terms:
            return


# In order of precedence, each with the kinds of word without which it can find nothing.
_FINDERS = (
    (_questions, (Kind.ASK, Kind.STOP)),
    (_negations, (Kind.NOT, Kind.NO)),
    (_conditions, (Kind.IF, Kind.HEDGE)),
    (_other_times, (Kind.OTHER_TIME,)),
    (_other_players, (Kind.OTHER,)),
    (_prose, ()),
)
