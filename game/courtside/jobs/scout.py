"""The scout's reading of a notebook."""

from collections.abc import Iterator
from dataclasses import replace

from courtside.base.fields import Json
from courtside.blacktop.formats import write_order
from courtside.blacktop.scout.notebook import read_notebook
from courtside.blacktop.scout.report import Spot, report, tracked


def read(request: Json) -> Iterator[Json]:
    """From `write_notebook`'s JSON to the fields of a Report. Only the last answer has them."""
    notebook = read_notebook(request)
    for number in range(1, len(notebook.sheets)):  # Each round is cached, so this only adds places to stop.
        tracked(replace(notebook, sheets=notebook.sheets[:number]))
        yield {}
    found = report(notebook)
    yield found._asdict() | {
        "spots": {location: _write_spot(spot) for location, spot in found.spots.items()},
        "advice": [
            {"seat": seat, "order": write_order(order), "reason": reason}
            for seat, (order, reason) in found.advice.items()
        ],
        "problem": found.problem and found.problem._asdict(),
    }


def _write_spot(spot: Spot) -> Json:
    return spot._asdict() | {"outlook": {"present": spot.outlook.present, "shoot": spot.outlook.shoot}}
