"""What each of a player's four actions would give, against the other orders as they are."""

from dataclasses import replace
from functools import lru_cache

from courtside.base.markup import Child, Html, el, fragment
from courtside.blacktop.rules.orders import Action, legal_actions
from courtside.blacktop.rules.state import team_of
from courtside.ui.blacktop.sandbox.study import Study, played_out

_NO_BALL = el("span.own", el("b.down", "No ball"))


def _change(amount: int, noun: str) -> Child:
    words = f"{amount:+} {noun}{'s' * (abs(amount) != 1)}".replace("-", "−")
    return bool(amount) and el("b", words, " ", cls="up" if amount > 0 else "down")


@lru_cache(maxsize=128)
def _said(points: int, balls: int, ours: int, theirs: int) -> Html:
    stopped = balls < 0 and not points and el("b.down", "Stopped ")
    own = [stopped or _change(points, "pt"), _change(balls, "ball")]
    teams = el("span.teams", el("span", f"Team +{ours} "), el("span", f"Rivals +{theirs}"))
    return fragment(el("span.own", own if any(own) else "Nothing "), teams)


def yields(study: Study, seat: int) -> dict[Action, Html]:
    before, team, orders = study.played.before, team_of(seat), list(study.orders)
    player, found = before.players[seat], {Action.SHOOT: _NO_BALL}
    for action in legal_actions(player):
        orders[seat] = replace(study.orders[seat], action=action)
        after = played_out(before, tuple(orders), study.rules).after
        now, teams = (
            after.players[seat],
            (after.score(side) - before.score(side) for side in (team, team.other)),
        )
        found[action] = _said(now.points - player.points, now.balls - player.balls, *teams)
    return found
