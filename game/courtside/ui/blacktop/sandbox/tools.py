"""The round board's row of tools."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from courtside.base.markup import Handler, Html, el
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.ui.blacktop.parts.house_rules import rules_in_words
from courtside.ui.kit.icons import icon


class ToolState(NamedTuple):
    rules: HouseRules
    playing: bool
    odds: bool
    can_undo: bool
    can_redo: bool


def tools(state: ToolState, presses: Mapping[str, Handler]) -> Html:
    """`presses` has a handler under each tool's name."""

    def tool(name: str, sign: str, title: str, label: str = "", **more: Any) -> Html:
        return el(
            "button", icon(sign), label or name, type="button", title=title, on_click=presses[name], **more
        )

    sign, label = ("pause", "Stop") if state.playing else ("play", "Watch")
    row = (
        tool("Watch", sign, "Play the round out", label, cls="lead"),
        tool("Bots", "bot", "Let bots fill the empty orders", once=True),
        tool("Clear", "close", "Clear this round's orders"),
        tool("Paste", "copy", "Paste orders from chat or a table"),
        tool("Deal", "dice", "Deal a random position", once=True),
        tool("Reset", "flag", "Go back to the example"),
        tool("Undo", "undo", "Ctrl+Z", repeats=True, aria_disabled=not state.can_undo),
        tool("Redo", "redo", "Ctrl+Y", repeats=True, aria_disabled=not state.can_redo),
        tool("Rules", "sliders", rules_in_words(state.rules), cls=state.rules != HouseRules() and "switched"),
        tool("Odds", "chart", "Odds from here", aria_pressed=state.odds, once=True),
        tool("Link", "link", "Copy a link to this board", once=True),
        tool("PNG", "image", "Save the court as a picture", once=True),
    )
    return el("div.board-tools", row, role="group", aria_label="Tools")
