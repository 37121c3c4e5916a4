"""Practice matches and notebooks, as the store keeps them."""

from dataclasses import replace

from courtside.base.codec import dumps
from courtside.blacktop import practice
from courtside.blacktop.practice import Practice, read_practice, write_practice
from courtside.blacktop.rules.state import ROUNDS, Team
from courtside.blacktop.scout import notebook
from courtside.blacktop.scout.notebook import Notebook
from courtside.ui.blacktop.sandbox.strategies import strategy_name
from courtside.ui.kit.store import Kind, Summary


def practice_name(match: Practice) -> str:
    return f"Against {strategy_name(match.opponents)}"


def notebook_name(book: Notebook) -> str:
    return book.name or "Unnamed notebook"


def _practice(match: Practice) -> Summary:
    stage = "Final" if match.over else "Pre-game" if match.pre_game else f"Round {match.open_round}"
    score = "–".join(str(match.sheet.state.score(team)) for team in Team)
    return Summary(practice_name(match), f"{stage} · {score}", match.when or None)


def _prove_practice(match: Practice) -> None:
    """Each press is saved, so only the newest round is read back: the others were when they were new."""
    read_practice(write_practice(replace(match, sheet=replace(match.sheet, orders=match.sheet.orders[-1:]))))


def _notebook(book: Notebook) -> Summary:
    return Summary(notebook_name(book), f"{len(book.rounds)} of {ROUNDS} rounds entered", book.when or None)


PRACTICE: Kind[Practice] = Kind(
    "practice",
    practice.FORMAT.name,
    read_practice,
    lambda match: dumps(write_practice(match)),
    _practice,
    "lab/practice/{id}",
    proof=_prove_practice,
    precious=lambda match: bool(match.sheet.orders),
)
NOTEBOOK: Kind[Notebook] = Kind(
    "notebook",
    notebook.FORMAT.name,
    notebook.FORMAT.read,
    notebook.FORMAT.text,
    _notebook,
    "lab/notebook/{id}",
)
