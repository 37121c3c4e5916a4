"""What each of a player's four actions would give, against the other orders as they are."""

from dataclasses import replace

from courtside.blacktop.orders import Action, legal_actions
from courtside.blacktop.state import team_of
from courtside.ui.blacktop.round.study import Study, played_out
from courtside.ui.markup import Child, el


def _change(amount: int, noun: str) -> Child:
    words = f"{amount:+} {noun}{'s' * (abs(amount) != 1)}".replace("-", "−")
    return bool(amount) and el("b", words, " ", cls="up" if amount > 0 else "down")


def yields(study: Study, seat: int) -> dict[Action, Child]:
    before, team, orders = study.played.before, team_of(seat), list(study.orders)
    player = before.players[seat]
    found: dict[Action, Child] = {Action.SHOOT: el("span.own", el("b.down", "No ball"))}
    for action in legal_actions(player):
        orders[seat] = replace(study.orders[seat], action=action)
        after = played_out(before, tuple(orders), study.rules).after
        ours, theirs = (after.score(side) - before.score(side) for side in (team, team.other))
        own = [
            _change(after.players[seat].points - player.points, "pt"),
            _change(after.players[seat].balls - player.balls, "ball"),
        ]
        if action is Action.SHOOT and not own[0]:
            own[0] = el("b.down", "Stopped ")
        found[action] = (
            el("span.own", own if any(own) else "Nothing "),
            el("span.teams", el("span", f"Team +{ours} "), el("span", f"Rivals +{theirs}")),
        )
    return found
