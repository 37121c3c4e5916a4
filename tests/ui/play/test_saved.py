"""The playbooks, notebooks and practice matches of the first release, and their addresses."""

import json

import pytest

from courtside.base import links
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage

KINDS = [
    ("playbook", "lab/playbooks", "Give and go"),
    ("notebook", "lab/notebook", "Week 3"),
    ("practice", "lab/practice", "Against Shuttle"),
]


@pytest.mark.parametrize(("kind", "route", "title"), KINDS)
def test_a_version_1_save_is_listed_opens_and_travels_as_a_file(kind, route, title):
    text = (SAVES / f"{kind}-1.json").read_text()
    door = route if kind == "playbook" else "play"
    tab = Driver(door, MemoryStorage({f"courtside:{kind}:x": text}))
    tab.click(f"Export {title}")
    assert tab.downloads[0].content.decode() == text
    tab.click(title)
    assert tab.address.startswith(f"{route}/x") and title in tab.text

    other = Driver(door)
    other.fire("file", "Import", "mine.json", tab.downloads[0].content)
    assert other.address.startswith(f"{route}/") and title in other.text


def test_a_version_1_notebooks_unfinished_round_comes_back_in_its_form():
    text = (SAVES / "notebook-1.json").read_text()
    draft = json.loads(text)["draft"] | {"theirs": 17}
    storage = MemoryStorage({"courtside:notebook:x": json.dumps(json.loads(text) | {"draft": draft})})
    tab = Driver("lab/notebook/x", storage).reload()
    assert (tab.address, tab.value("Rack"), tab.value("Opponents")) == ("lab/notebook/x/3", "4", "17")


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("lab/nowhere", "no page at this address"),
        ("lab/simulate/xyz", "damaged"),
        (f"lab/results/{links.pack({'teams': 3})}", "eams must be an object"),
        ("lab/notebook/gone", "not saved in this browser"),
        ("lab/playbooks/gone/trial", "not saved in this browser"),
        ("lab/practice/against/gone", "not saved in this browser"),
    ],
)
def test_a_bad_link_says_why(route, cause):
    assert cause in Driver(route).text
