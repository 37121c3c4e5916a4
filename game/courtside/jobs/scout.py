"""The scout's reading of a notebook."""

from collections.abc import Iterator

from courtside.base.fields import Json
from courtside.blacktop.scout.notebook import read_notebook
from courtside.blacktop.scout.report import report
from courtside.blacktop.script import write_order


def read(request: Json) -> Iterator[Json]:
    """From `write_notebook`'s JSON to the fields of a Report. `advice` is a list, with each one's seat."""
    found = report(read_notebook(request))
    yield found._asdict() | {
        "spots": {
            location: spot._asdict()
            | {"outlook": {"present": spot.outlook.present, "shoot": spot.outlook.shoot}}
            for location, spot in found.spots.items()
        },
        "advice": [
            {"seat": seat, "order": write_order(order), "reason": reason}
            for seat, (order, reason) in found.advice.items()
        ],
        "problem": found.problem and found.problem._asdict(),
    }
