"""What a player sends to friends, and the reading of a game that has been sent."""

import re

from courtside.base import links
from courtside.base.errors import at
from courtside.base.markup import Child, Html, call, el
from courtside.matchups.contest import Contest, check_contest, read_contest
from courtside.matchups.profile import Profile
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button
from courtside.ui.matchups import words

_PAINTS = {square: "level" if side is None else side.name.lower() for side, square in words.SQUARES.items()}


def linked_game(packed: str, trouble: str) -> Contest:
    with at(trouble):
        contest = read_contest(links.unpack(packed))
        check_contest(contest)
    return contest


def daily_line(page: Page, profile: Profile, contest: Contest) -> str:
    streak = profile.history.tally.streak(contest.day) if contest.day else 0
    parts = (
        f"Courtside daily {contest.day}: {words.summary(contest)}",
        words.squares(contest),
        f"Streak {streak}" * (streak > 1),
        page.link("matchups/daily"),
    )
    return " ".join(filter(None, parts))


def drawn(line: str) -> Child:
    """With its squares painted, as not every device has them in a font."""
    return [
        el("i.play-square", part, cls=_PAINTS[part]) if part in _PAINTS else part
        for part in re.split(f"([{''.join(_PAINTS)}])", line)
    ]


def challenge_button(page: Page, contest: Contest) -> Html:
    return button("Challenge a friend", call(_copy_challenge, page, contest.bare), icon="link", once=True)


def _copy_challenge(page: Page, contest: Contest) -> None:
    page.copy(page.link(words.challenge_route(contest)), what="a link to this game for your friend")
