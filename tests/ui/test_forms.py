import pytest

from courtside.base.errors import InputError
from courtside.base.markup import call
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Form
from courtside.ui.kit.page import Screen
from courtside.ui.site import routes
from tests.ui.driver import Driver


class Roll(Screen):
    """A form over `saved`, with one field that is edited in place."""

    def __init__(self, page, saved):
        super().__init__(page)
        self.saved, self.form = saved, Form(page, "roll", self._fields, self._build)

    def _fields(self):
        saved = self.saved
        return {
            "name": forms.name("Name", saved["name"], 8),
            "rack": forms.number("Rack", saved["rack"], most=99),
            "team": forms.name("Team", saved["team"], 8, apply=lambda team: saved.update(team=team)),
            "late": Field("Late", saved["late"]),
        }

    def _build(self, values):
        with forms.about("name"):
            if values["name"] == "Bo":
                raise InputError("that name is taken")
        return values

    def _file(self, values):
        self.saved.update(values)

    def view(self):
        filled = self.form.read()
        return filled.form(call(self._file), map(filled.field, filled.fields), filled.button("File"))


@pytest.fixture
def saved(monkeypatch):
    saved = {"name": "Ana", "rack": 2, "team": "Comets", "late": False}
    monkeypatch.setattr(routes, "open_screen", lambda page, _route: Roll(page, saved))
    return saved


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("Rack", "100", "Rack must be at most 99, not 100."),
        ("Rack", "1.5", "Rack must be a whole number"),
        ("Rack", "", "Rack is missing."),
        ("Name", "Bo", "That name is taken."),
        ("Team", "Thunderbolts", "Team can have at most 8 characters, not 12."),
    ],
)
def test_a_refused_value_stays_with_its_message_and_blocks_the_form_across_a_reload(
    saved, field, text, message
):
    tab, before = Driver(), dict(saved)
    tab.type("Late", True)
    tab.type(field, text)
    for _ in range(2):
        tab.click("File")
        assert (saved, tab.value(field)) == (before, text)
        assert message in tab.text
        assert tab.find(field, lambda e: e.tag == "input").attributes["aria-invalid"] == "true"
        tab.reload()


def test_enter_files_the_form_and_the_draft_goes(saved):
    tab = Driver()
    tab.type("Rack", " 7 ")
    tab.type("Name", "Cy\u202e")
    tab.reload().press("Enter")
    assert (saved["rack"], saved["name"], dict(tab.storage)) == (7, "Cy", {})


def test_a_field_that_was_not_typed_in_follows_what_is_saved(saved):
    tab = Driver()
    tab.type("Name", "Cy")
    saved["rack"] = 5
    assert (tab.reload().value("Rack"), tab.value("Name")) == ("5", "Cy")


def test_a_field_edited_in_place_applies_at_once_and_keeps_its_spelling(saved):
    tab = Driver()
    tab.type("Team", "Red ")
    assert (saved["team"], tab.value("Team")) == ("Red", "Red ")


def test_what_was_applied_on_the_way_to_a_refused_value_is_taken_back(saved):
    tab = Driver()
    tab.type("Team", "Reds")
    for length in range(1, 10):
        tab.fire("input", "Team", "Thunderbolts"[:length])
    assert (saved["team"], tab.value("Team")) == ("Reds", "Thunderbo")


def test_two_tabs_typing_in_one_form_lose_nothing(saved):
    one = Driver()
    two = Driver(storage=one.storage)
    one.type("Name", "Cy")
    two.type("Rack", "9")
    assert (one.reload().value("Name"), one.value("Rack")) == ("Cy", "9")


def test_an_empty_field_is_not_scolded_until_the_form_is_tried(saved):
    saved["name"] = ""
    tab = Driver()
    assert "missing" not in tab.text
    tab.click("File")
    assert "Name is missing." in tab.text
