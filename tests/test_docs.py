import json
import re

import pytest

from tests.paths import ROOT

MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def links(page):
    """The file and the heading that each link or picture leads to, within the project."""
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8"))
    return [((page.parent / path).resolve() if path else page, heading) for path, heading in found]


def headings(page):
    found = re.findall("^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in found}


@each_page
def test_links_and_pictures_lead_to_files_and_headings(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [
        (file, heading) for file, heading in links(page) if heading and heading not in headings(file)
    ] == []


def test_the_readme_lists_every_page():
    assert set(MANUAL) - {file for file, _ in links(ROOT / "README.md")} == set()


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set((ROOT / "docs" / "images").iterdir()) - shown == set()


@each_page
def test_the_benchmarks_that_are_named_exist(page):
    named = re.findall(r"\bbenchmarks[./](\w+)", page.read_text(encoding="utf-8"))
    assert [name for name in named if not (ROOT / "benchmarks" / f"{name}.py").exists()] == []


def test_the_script_examples_run(cli):
    text = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    blacktop, matchups, answer = re.findall(r"```json\n(.*?)```", text, re.DOTALL)
    assert cli("blacktop", "run", "-", stdin=blacktop).status == 0
    assert json.loads(cli("matchups", "run", "-", "--json", stdin=matchups).out) == json.loads(answer)
