"""What the lab keeps in the store."""

import json
from dataclasses import replace

from courtside.blacktop.bots import BOTS, Strategy
from courtside.blacktop.playbook import Playbook, read_playbook, write_playbook
from courtside.blacktop.practice import Practice, read_practice, told, write_practice
from courtside.blacktop.rules.state import ROUNDS, TEAM_SIZE
from courtside.blacktop.scout.notebook import Notebook, read_notebook, write_notebook
from courtside.ui.kit.store import Kind, Summary


def strategy_name(strategy: Strategy) -> str:
    return strategy.name or "Unnamed playbook" if isinstance(strategy, Playbook) else BOTS[strategy].title


def notebook_name(notebook: Notebook) -> str:
    return notebook.name or "Unnamed notebook"


def _practice(practice: Practice) -> Summary:
    public = told(practice)[-1][0].public
    stage = "Final" if practice.over else f"Round {public.played + 1}"
    score = f"{public.scores[0]}–{public.scores[1]}"
    return Summary(f"Against {strategy_name(practice.opponents)}", f"{stage} · {score}")


def _prove_practice(practice: Practice) -> None:
    """Each click is saved, so only the newest round is read back: the others were when they were new."""
    newest = replace(practice.script, rounds=practice.script.rounds[-1:])
    read_practice(write_practice(replace(practice, script=newest)))


def _notebook(notebook: Notebook) -> Summary:
    return Summary(notebook_name(notebook), f"{len(notebook.sheets)} of {ROUNDS} rounds entered")


def _playbook(playbook: Playbook) -> Summary:
    drawn = sum(bool(call.action and call.move) for route in playbook.seats for call in route.rounds)
    return Summary(strategy_name(playbook), f"{drawn} of {TEAM_SIZE * ROUNDS} orders drawn")


PRACTICE: Kind[Practice] = Kind(
    "practice",
    "courtside-practice",
    read_practice,
    lambda practice: json.dumps(write_practice(practice)),
    _practice,
    "lab/practice/{id}",
    proof=_prove_practice,
    precious=lambda practice: bool(practice.script.rounds),
)
NOTEBOOK: Kind[Notebook] = Kind(
    "notebook",
    "courtside-notebook",
    read_notebook,
    lambda notebook: json.dumps(write_notebook(notebook)),
    _notebook,
    "lab/notebook/{id}",
)
PLAYBOOK: Kind[Playbook] = Kind(
    "playbook",
    "courtside-playbook",
    read_playbook,
    lambda playbook: json.dumps(write_playbook(playbook)),
    _playbook,
    "lab/playbooks/{id}",
)
