import json
import re

import pytest

from tests.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_to_files(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_script_examples_run(cli):
    text = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    blacktop, matchups, answer = re.findall(r"```json\n(.*?)```", text, re.DOTALL)
    assert cli("blacktop", "run", "-", stdin=blacktop).status == 0
    assert json.loads(cli("matchups", "run", "-", "--json", stdin=matchups).out) == json.loads(answer)
