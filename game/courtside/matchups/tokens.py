"""Tokens (M1) and lineups (M3)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import shown
from courtside.base.text import plural

LINEUP_SIZE = 5
MOST_DEFENSE = 3
RISKS = {1: "Small Victory", 2: "Big Play", 3: "All-In"}


class Strategy(StrEnum):
    OFFENSE = "Offense"
    DEFENSE = "Defense"


class Style(StrEnum):
    POWER = "Power"
    ALL_AROUND = "All-Around"
    SKILL = "Skill"


@dataclass(frozen=True, slots=True)
class Token:
    strategy: Strategy
    style: Style
    risk: int

    @property
    def code(self) -> str:
        return f"{self.strategy[0]}{self.style[0]}{self.risk}"

    @property
    def name(self) -> str:
        return f"{self.strategy} {self.style} {self.risk}"


Lineup = tuple[Token, ...]

KINDS = tuple(Token(strategy, style, risk) for strategy in Strategy for style in Style for risk in RISKS)
_BY_CODE = {token.code: token for token in KINDS}


def parse_token(code: str) -> Token:
    token = _BY_CODE.get(code.strip().upper())
    if token is None:
        raise InputError(f"unknown token {shown(code)}; a code is O or D, then P, A or S, then 1, 2 or 3")
    return token


def parse_tokens(codes: str) -> tuple[Token, ...]:
    return tuple(parse_token(code) for code in re.split(r"[\s,;]+", codes) if code)


def parse_lineup(codes: str) -> Lineup:
    """A legal lineup from text such as `OP3,OA2,OS1,DP2,DA1`."""
    lineup = parse_tokens(codes)
    if fault := lineup_fault(lineup):
        raise IllegalError(fault)
    return lineup


def codes(tokens: Iterable[Token]) -> str:
    return ",".join(token.code for token in tokens)


def defense_count(tokens: Iterable[Token]) -> int:
    return sum(token.strategy is Strategy.DEFENSE for token in tokens)


def lineup_fault(tokens: Sequence[Token]) -> str | None:
    """Why these tokens are not a legal lineup (M3), or None if they are."""
    if (defense := defense_count(tokens)) > MOST_DEFENSE:
        return f"a lineup may hold at most {MOST_DEFENSE} Defense tokens, and this one has {defense} (M3)"
    if len(tokens) != LINEUP_SIZE:
        return f"a lineup needs {LINEUP_SIZE} tokens, and this one has {plural(len(tokens), 'token')} (M3)"
    return None
