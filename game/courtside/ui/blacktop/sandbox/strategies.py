"""Saved playbooks, and choosing one of them or a bot to play a team."""

from collections.abc import Callable

from courtside.base.errors import InputError
from courtside.blacktop.bots import BOTS, Strategy
from courtside.blacktop.playbook import FORMAT, Playbook, read_playbook
from courtside.blacktop.rules.state import ROUNDS, TEAM_SIZE
from courtside.ui.kit.forms import Field
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind, Summary

_UNSAVED = "unsaved"


def strategy_name(strategy: Strategy) -> str:
    return strategy.name or "Unnamed playbook" if isinstance(strategy, Playbook) else BOTS[strategy].title


def _summary(playbook: Playbook) -> Summary:
    drawn = sum(bool(call.action and call.move) for route in playbook.seats for call in route.rounds)
    return Summary(strategy_name(playbook), f"{drawn} of {TEAM_SIZE * ROUNDS} orders drawn")


PLAYBOOK: Kind[Playbook] = Kind(
    "playbook", FORMAT.name, read_playbook, FORMAT.text, _summary, "lab/playbooks/{id}"
)


def strategy_field(
    page: Page, label: str, chosen: Strategy, apply: Callable[[Strategy], object] | None = None
) -> Field:
    """A playbook's value is its id. One that came in a link or a match need not be saved here."""
    choices: dict[str, Strategy] = {name: name for name in BOTS}
    saved = page.store.all(PLAYBOOK).items()
    choices |= {id: found.value for id, found in saved if not isinstance(found, InputError)}
    value = next((value for value, strategy in choices.items() if strategy == chosen), _UNSAVED)
    choices[value] = chosen
    names = {
        value: f"{'Playbook: ' * isinstance(strategy, Playbook)}{strategy_name(strategy)}"
        for value, strategy in choices.items()
    }
    return Field(label, value, choices.__getitem__, apply, names)


def described(strategy: Strategy) -> str:
    return (
        "Follows its plan, whatever happens."
        if isinstance(strategy, Playbook)
        else BOTS[strategy].description
    )
