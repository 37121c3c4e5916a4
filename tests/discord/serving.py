"""The stand-in as the network of a CPython tab."""

import json
from urllib.parse import urlsplit

from tests.discord.stand_in import NoAnswerError


def serve(discord, tab, most=None):
    """Answer the tab's requests, and those that follow from them; with `most`, only that many."""

    def answer(request):
        assert request.url.startswith(f"{tab.page.discord_api}/webhooks/")
        path = "/api/v10" + request.url.removeprefix(tab.page.discord_api)
        try:
            status, data = discord.answer(request.method, path, request.body and json.loads(request.body))
        except NoAnswerError:
            return None
        return status, json.dumps(data) if data else "<html>"

    if most is None:
        tab.answer_fetches(answer)
        return
    for _ in range(most):
        request = tab.fetches.pop(next(iter(tab.fetches)))
        answered = answer(request)
        tab.run(tab.page.answer, request.ticket, *answered or (0, ""))


def route_in(text):
    """Of the link that ends a message."""
    return urlsplit(text.split()[-1]).fragment.removeprefix("/")
