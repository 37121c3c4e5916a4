"""Match-Ups for two, in two browsers on a real relay."""

import json
import time
from random import Random

import pytest
from playwright.sync_api import expect

from courtside.matchups.contest import Contest, Pick
from courtside.matchups.review import turned
from courtside.matchups.rules import Result, Side
from courtside.site.build import site_files
from courtside.site.relay import LocalRelay
from courtside.site.serve import HOST, SiteServer
from courtside.ui.matchups.duel import DUEL
from tests.e2e.driving import check_screen, reload, running

_SEEN = """() => ({
    phase: document.querySelector(".arena")?.dataset.phase,
    free: [...document.querySelectorAll(".hand.you [data-drag]")].map(card => Number(card.id.slice(-1))),
})"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def meet(visit, site):
    ana = visit("room", at=site)
    ana.get_by_label("Your name").fill("Ana")
    press(ana, "Match-Ups room")
    link = ana.get_by_label("Invite link")
    expect(link).not_to_have_value("")
    bo = visit(link.input_value().partition("#/")[2], at=site, phone=True)
    bo.get_by_label("Your name").fill("Bo")
    press(bo, "Join")
    expect(bo.get_by_role("heading", name="Your lineup")).to_be_visible()
    return ana, bo


def stored(page):
    text = page.evaluate("Object.entries(localStorage).find(([key]) => key.includes('duel:'))[1]")
    return DUEL.read(json.loads(text)).game


def play_out(pages, rng, after_pick=lambda page: None):
    """Both pick as soon as their clock runs, which asks the most of a relay."""
    limit = time.monotonic() + 600
    while time.monotonic() < limit:
        seen = [page.evaluate(_SEEN) for page in pages]
        if all(each["phase"] == "over" for each in seen):
            return
        for page, each in zip(pages, seen, strict=True):
            if each["phase"] == "picking" and each["free"]:
                page.keyboard.press(str(rng.choice(each["free"]) + 1))
                page.keyboard.press("Enter")
                after_pick(page)
        pages[0].wait_for_timeout(500)
    raise AssertionError(f"the game did not end: {seen}")


def expect_agreement(ana, bo):
    """The referee is given what each browser fixed for itself, and nothing that either heard."""
    games = stored(ana), stored(bo)
    refereed = Contest(games[0].contest.start, games[0].contest.level).settled()
    moves = [[move.text for move in game.yours[1:]] for game in games]
    while not refereed.result:
        position = refereed.game
        texts = [str(position.available(s)[0]) if position.forced_on(s) else moves[s].pop(0) for s in Side]
        refereed = refereed.after(*(Pick(int(text[0]), text.endswith("!")) for text in texts))
    for page, game, contest, rival in (
        (ana, games[0], refereed, "Bo"),
        (bo, games[1], turned(refereed), "Ana"),
    ):
        assert game.contest == contest
        for who, score in zip(("you", "them"), contest.game.scores, strict=True):
            expect(page.locator(f"#score-{who}")).to_have_text(str(score).replace("-", "−"))
        verdict = {Result.WIN: "You win", Result.LOSS: f"{rival} wins", Result.TIE: "A tie"}[contest.result]
        expect(page.locator("#result")).to_contain_text(verdict)
    return refereed


def test_a_game_with_a_reload_then_its_review_and_a_rematch_that_is_claimed(visit, site):
    ana, bo = meet(visit, site)
    press(ana, "Start")
    to_reload = [bo]
    play_out((ana, bo), Random(0), lambda page: page in to_reload and reload(to_reload.pop()))
    expect_agreement(ana, bo)
    check_screen(ana)
    bo.get_by_role("link", name="Coach's review").click()
    expect(bo.get_by_role("heading", name="Bo's game, reviewed")).to_be_visible()
    press(ana, "Rematch")
    bo.get_by_role("link", name="Back to the room").click()
    expect(bo.get_by_text("Ana wants a rematch")).to_be_visible()
    press(bo, "Rematch")
    expect(bo.locator(".arena[data-phase=picking]")).to_be_visible()
    ana.close()
    claim = bo.get_by_role("button", name="Claim the game")
    expect(claim).to_be_visible(timeout=90_000)
    check_screen(bo)
    claim.click()
    expect(bo.locator("#result")).to_contain_text("You win")


@pytest.fixture
def strict_site(monkeypatch):
    with LocalRelay(HOST, events_a_minute=24) as relay:
        monkeypatch.setenv("COURTSIDE_RELAYS", f"ws://{HOST}:{relay.port}")
        with running(SiteServer(site_files())) as server:
            yield server.url


def test_streetball_on_a_relay_that_allows_24_events_a_minute(visit, strict_site):
    ana, bo = meet(visit, strict_site)
    press(ana, "Streetball")
    press(ana, "Start")
    play_out((ana, bo), Random(0))
    assert expect_agreement(ana, bo).start.house.streetball
