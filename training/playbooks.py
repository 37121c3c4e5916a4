"""Between the league's books and the product's playbooks and games."""

import numpy as np

from courtside.blacktop.playbook import Call, Playbook, Route
from courtside.blacktop.rules.engine import ACTIONS, JUMP, LEFT_OF, RIGHT_OF
from courtside.blacktop.rules.state import RING
from courtside.blacktop.simulate.games import Playout
from training.league import ACTION, BUY, GENES, LEFT, OTHERWISE, START, Books


def playbook_of(book: Books) -> Playbook:
    routes = []
    for genes in book.T.tolist():
        here, calls = genes[START], []
        for played in range(8):
            here = (LEFT_OF if genes[LEFT + played] else RIGHT_OF)[here]
            buy = genes[BUY + played] and not any(genes[BUY : BUY + played])
            action, otherwise = ACTIONS[genes[ACTION + played]], ACTIONS[genes[OTHERWISE + played] + 1]
            calls.append(Call(action, RING[here], int(buy), otherwise))
        routes.append(Route(RING[genes[START]], tuple(calls)))
    return Playbook(tuple(routes))


def recorded(game: Playout, seats: range) -> Books:
    """The book that repeats what these seats did in a whole match, and jumps when it cannot shoot."""
    book = np.zeros((GENES, 4), np.int8)
    book[START], book[OTHERWISE:LEFT] = [game.stood[seat] % 6 for seat in seats], JUMP - 1
    for played, plays in enumerate(game.rounds):
        for member, seat in enumerate(seats):
            action, move, buy = plays[seat]
            book[ACTION + played, member], book[BUY + played, member] = action, buy
            book[LEFT + played, member] = move == LEFT_OF[game.stood[8 * played + seat] % 6]
    return book


def book_of(playbook: Playbook) -> Books:
    """For a playbook whose every order is given and legal."""
    book = np.zeros((GENES, 4), np.int8)
    for member, route in enumerate(playbook.seats):
        here = book[START, member] = RING.index(route.start)
        for played, call in enumerate(route.rounds):
            if not (call.action and call.otherwise and call.move):
                raise ValueError(f"seat {member + 1} has no whole order for round {played + 1}")
            book[ACTION + played, member], book[BUY + played, member] = ACTIONS.index(call.action), call.buy
            book[OTHERWISE + played, member] = ACTIONS.index(call.otherwise) - 1
            book[LEFT + played, member] = RING.index(call.move) == LEFT_OF[here]
            here = RING.index(call.move)
    return book
