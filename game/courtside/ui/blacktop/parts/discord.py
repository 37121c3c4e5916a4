"""Discord's client, with the page as its transport."""

import json
from collections.abc import Callable

from courtside.base.fields import Json
from courtside.blacktop.hosting.discord import Answer, Client
from courtside.ui.kit.page import Page

PATIENCE = 10
"""Seconds to wait for an answer."""


def discord_client(page: Page) -> Client:
    """What it begins carries on when the screen changes."""

    def transport(method: str, url: str, body: Json | None, answer: Answer) -> None:
        page.fetch(method, url, json.dumps(body) if body else None, answer, lambda _: answer(0, ""), PATIENCE)

    def after(seconds: float, then: Callable[[], object]) -> None:
        page.after(seconds, then, outlives_screen=True)

    return Client(page.discord_api, transport, after)
