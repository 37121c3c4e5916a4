"""Choosing a bot or a saved playbook to play a team."""

from collections.abc import Callable

from courtside.base.errors import InputError
from courtside.blacktop.bots import BOTS, Strategy
from courtside.blacktop.playbook import Playbook
from courtside.ui.blacktop.play.kinds import PLAYBOOK, strategy_name
from courtside.ui.kit.forms import Field
from courtside.ui.kit.page import Page

_UNSAVED = "unsaved"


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
