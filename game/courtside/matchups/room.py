"""A Match-Ups room. Its owner's browser is only a post box: each side judges the other's letters for itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

from courtside.base import codec
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.live.exchange import MOST_NOTES, Heard
from courtside.live.room import OWNER, PUBLIC, Person
from courtside.matchups.duel import Duel, Letter
from courtside.matchups.rules import MOST_PLAYS, PUBLISHED, HouseRules
from courtside.matchups.script import read_house

_SPARE_NOTES = 40
"""A reload sends its letter again."""


def has_rematch(duel: Duel) -> bool:
    """Whether the exchange would carry one more game of the greatest length, at two notes for each move."""
    return 2 * (duel.moves + 1 + MOST_PLAYS) + _SPARE_NOTES <= MOST_NOTES


def _known(house: HouseRules) -> HouseRules:
    return read_house(house._asdict())


class Post(NamedTuple):
    """What a side puts in the box, and what the other takes out."""

    house: Annotated[HouseRules, _known] = PUBLISHED
    letter: Letter = {}  # noqa: RUF012 (It is never changed.)


@dataclass(frozen=True)
class PostBox:
    """Each person's latest letter, with the number of its note. The owner sets `house` before the start."""

    house: HouseRules = PUBLISHED
    started: bool = False
    letters: Mapping[str, tuple[int, Letter]] = field(default_factory=dict)

    def start(self, people: Sequence[Person], now: float, seed: int, id: str) -> "PostBox":
        return replace(self, started=True)

    def hearing(self, people: Sequence[Person], sender: str, note: Heard) -> "PostBox":
        try:
            post = codec.decode(Post, note.body, "a note")
        except InputError:
            return self
        if not self.started:
            return replace(self, house=post.house) if sender == OWNER else self
        if sender in self.letters and note.number < self.letters[sender][0]:
            return self
        return replace(self, letters={**self.letters, sender: (note.number, post.letter)})

    def views(self, people: Sequence[Person]) -> dict[str, Json]:
        def post_for(reader: str) -> Post:
            others = (letter for sender, (_, letter) in self.letters.items() if sender != reader)
            return Post(self.house, next(others, {}))

        posts = {PUBLIC: Post(self.house)} | {person.id: post_for(person.id) for person in people}
        return {reader: codec.encode(post) for reader, post in posts.items()}
