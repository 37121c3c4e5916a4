"""The Program: the tokens that a player owns (M2), and the lineups that it allows (M3)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random

from courtside.base.text import plural
from courtside.matchups.rules import (
    KINDS,
    LINEUP_SIZE,
    MOST_DEFENSE,
    Token,
    defense_count,
    parse_lineup,
    parse_tokens,
)

Program = Mapping[Token, int]

STARTER_LINEUP = parse_lineup("OP3,OA2,OS1,DP2,DA1")
STARTER_PROGRAM: Program = Counter(STARTER_LINEUP + parse_tokens("OP1,OA3,OS2,DS2,DS3"))
MOST_COPIES = 999
PACK_PRICE = 100
PACK_SIZE = 3


def program_fault(program: Program) -> str | None:
    """Why no legal lineup can be made from this Program, or None if one can."""
    tokens = list(Counter(program).elements())
    if len(tokens) < LINEUP_SIZE:
        return f"your Program has {plural(len(tokens), 'token')}, and a game needs {LINEUP_SIZE} (M2)"
    lacking = LINEUP_SIZE - MOST_DEFENSE - (len(tokens) - defense_count(tokens))
    if lacking > 0:
        needed = plural(lacking, "more Offense token")
        return f"your Program needs {needed}, as a lineup may hold at most {MOST_DEFENSE} Defense (M3)"
    return None


def ownership_fault(tokens: Iterable[Token], program: Program) -> str | None:
    """The first kind that `tokens` use more often than it is owned, in words."""
    for token, used in Counter(tokens).items():
        if used > (owned := program.get(token, 0)):
            return f"you own {owned or 'no'} {token.name}, and this lineup needs {used} (M3)"
    return None


def pack(rng: Random) -> tuple[Token, ...]:
    """Every kind is equally likely."""
    return tuple(rng.choices(KINDS, k=PACK_SIZE))
