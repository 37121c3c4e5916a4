"""The rulings that a host may switch."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from courtside.base import fields
from courtside.base.fields import Json
from courtside.blacktop.rules.state import Clockwise


class UniqueAmong(StrEnum):
    EVERYONE = "everyone"
    POOL = "pool"


class SecondToken(StrEnum):
    ANYONE = "anyone"
    LOSING_TEAM = "losing-team"


class Winners(StrEnum):
    TOKEN_EARNERS = "token-earners"
    WINNING_TEAM = "winning-team"


class Quitter(StrEnum):
    CANDIDATE = "candidate"
    ORDINARY = "ordinary"


@dataclass(frozen=True, slots=True)
class HouseRules:
    clockwise: Clockwise = Clockwise.RIGHT_FIRST
    unique_among: UniqueAmong = UniqueAmong.EVERYONE
    second_token: SecondToken = SecondToken.ANYONE
    winners: Winners = Winners.TOKEN_EARNERS
    quitter: Quitter = Quitter.CANDIDATE

    def switched(self, name: str, option: object) -> "HouseRules":
        options: Iterable[StrEnum] = OPTIONS[name]
        change: dict[str, Any] = {name: fields.one_of(option, name, options)}
        return replace(self, **change)


OPTIONS: dict[str, dict[StrEnum, str]] = {
    "clockwise": {
        Clockwise.RIGHT_FIRST: "Clockwise runs from the Paint to Mid-Right",
        Clockwise.LEFT_FIRST: "Clockwise runs from the Paint to Mid-Left",
    },
    "unique_among": {
        UniqueAmong.EVERYONE: "A total is unique if none of the other seven has it",
        UniqueAmong.POOL: "A total is unique if nobody else in the group searched has it",
    },
    "second_token": {
        SecondToken.ANYONE: "The second award can go to anyone",
        SecondToken.LOSING_TEAM: "The second award goes to the losing team",
    },
    "winners": {
        Winners.TOKEN_EARNERS: "Only those who earn Tokens are safe and vote",
        Winners.WINNING_TEAM: "The whole winning team is safe and votes too",
    },
    "quitter": {
        Quitter.CANDIDATE: "A player who quits earns nothing and is the Elimination Candidate",
        Quitter.ORDINARY: "A player who quits is judged like everyone else",
    },
}
"""Each house rule's options, the default first, with what they mean."""


def read_house_rules(value: object) -> HouseRules:
    rules = HouseRules()
    for name, option in fields.record(value, "house_rules", OPTIONS).items():
        rules = rules.switched(name, option)
    return rules


def write_house_rules(rules: HouseRules) -> Json:
    return {name: getattr(rules, name).value for name in OPTIONS}
