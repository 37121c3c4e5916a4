from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtside.base.markup import call, doubting, el, fragment, handler_in, kept
from courtside.base.patches import patch
from tests.ui.mirror import Mirror


@given(st.text(st.sampled_from("<>&\"'/= abx;#!-")))
def test_any_text_stays_text_in_content_and_in_attributes(text):
    seen = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            seen.append((tag, attrs))

        def handle_data(self, data):
            seen.append(data)

    Reader().feed(el("p", ["[", text, "]"], title=text))
    assert seen == [("p", [("title", text)]), f"[{text}]"]


def test_a_kept_part_is_drawn_once_and_keeps_its_handlers():
    drawn, press = [], call(print, 1)

    @kept(2)
    def row(words):
        drawn.append(words)
        return el("button", words, on_click=press)

    first = row(["a"])
    assert [row([words]) is first for words in "abaca"] == [True, False, True, False, True]
    row(["b"])
    assert drawn == [["a"], ["b"], ["c"], ["b"]]
    assert handler_in(fragment(el("div", el("p", press.key), row(["a"]))), press.key) == press
    assert handler_in(fragment(el("p", press.key)), press.key) is None


def test_a_kept_part_that_shows_more_than_its_arguments_is_caught():
    counts = iter(range(9))
    part = kept()(lambda: el("p", next(counts)))
    assert part() == part()
    with doubting(), pytest.raises(AssertionError, match="shows more than its arguments"):
        part()


def test_a_patch_holds_only_what_changed():
    def table(score):
        return fragment(el("h1", "Scores"), el("ul", el("li", "Ana"), el("li", score, cls=f"s{score}")))

    assert patch(table(1), table(2)) == (
        None,
        None,
        [(1, (None, None, [(1, ('<li class="s2">', ["2"], []))]))],
    )


def test_a_field_stays_on_the_page_when_a_panel_like_its_own_comes_before_it():
    def form(text):
        return el("section", el("input", id="name", value=text))

    _, children, _ = patch(fragment(form("A")), fragment(el("section", "New"), form("An")))
    assert children == ["<section>New</section>", 0]


def test_an_element_with_another_id_is_made_anew_so_that_its_animation_runs_again():
    _, children, inner = patch(fragment(el("div", id="play-1")), fragment(el("div", id="play-2")))
    assert (children, inner) == (['<div id="play-2"></div>'], [])


_TREES = st.recursive(
    st.sampled_from(["", "a", "<b>", el("input", value="x"), el("textarea", "\ny")]),
    lambda inner: st.builds(
        el,
        st.sampled_from(["div", "div.row", "span"]),
        st.lists(inner, max_size=5),
        id=st.sampled_from([None, None, "a", "b"]),
        title=st.sampled_from([None, "t"]),
    ),
    max_leaves=12,
)


@given(st.lists(st.lists(_TREES, max_size=4), min_size=2, max_size=4))
def test_patches_lead_from_any_drawing_to_any_other(drawings):
    mirror = Mirror()
    for drawing in drawings:
        mirror.show({"main": fragment(drawing)})  # It asserts that its copy equals the drawing.


def test_markup_that_a_browser_would_rearrange_is_caught():
    with pytest.raises(AssertionError, match="cannot stand in"):
        Mirror().show({"main": fragment(el("p", el("div")))})
