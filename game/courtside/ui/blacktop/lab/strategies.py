"""The saved playbooks, and choosing one of them or a bot to play a team."""

from courtside.base.errors import InputError
from courtside.blacktop.bots import BOTS, Strategy
from courtside.blacktop.playbook import Playbook, read_playbook, write_playbook
from courtside.blacktop.state import ROUNDS, TEAM_SIZE
from courtside.ui.blacktop.lab.shelf import Shelf
from courtside.ui.markup import Handler, Html, call
from courtside.ui.page import Page
from courtside.ui.widgets import field, select

_KEPT = "kept"


def strategy_name(strategy: Strategy) -> str:
    return (
        strategy.name.strip() or "Unnamed playbook"
        if isinstance(strategy, Playbook)
        else BOTS[strategy].title
    )


def _describe(playbook: Playbook) -> tuple[str, str]:
    drawn = sum(bool(call.action and call.move) for route in playbook.seats for call in route.rounds)
    return strategy_name(playbook), f"{drawn} of {TEAM_SIZE * ROUNDS} orders drawn"


PLAYBOOKS = Shelf("playbook", "lab/playbooks", read_playbook, write_playbook, _describe)


def saved_playbook(page: Page, id: str) -> Playbook:
    playbook = PLAYBOOKS.load(page, id)
    if playbook is None:
        raise InputError("this playbook is not saved in this browser")
    return playbook


def _choose(page: Page, on_choose: Handler, value: str) -> None:
    if value != _KEPT:
        on_choose.method(*on_choose.args, value if value in BOTS else saved_playbook(page, value))


def strategy_field(page: Page, label: str, chosen: Strategy, on_choose: Handler) -> Html:
    options: dict[str, Strategy] = {name: name for name in BOTS}
    options |= {id: book for id, book in PLAYBOOKS.contents(page).items() if isinstance(book, Playbook)}
    value = next((value for value, strategy in options.items() if strategy == chosen), _KEPT)
    options[value] = chosen  # A link may bring a playbook that is not saved here.
    names = {
        value: f"{'Playbook: ' * isinstance(strategy, Playbook)}{strategy_name(strategy)}"
        for value, strategy in options.items()
    }
    hint = "Follows its plan, whatever happens." if isinstance(chosen, Playbook) else BOTS[chosen].description
    return field(label, select(names, value, call(_choose, page, on_choose)), hint)
