"""The first screen. It is links alone, so the build puts it into index.html and it works before Python.

A returning player's standing is drawn later, and only into boxes whose size is fixed, so nothing moves.
"""

from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, el, fragment
from courtside.base.text import plural
from courtside.matchups.drawing import card, court, crest
from courtside.matchups.rules import parse_tokens
from courtside.matchups.season import HOUSE, TEAMS
from courtside.ui.blacktop.parts.court import court_svg
from courtside.ui.blacktop.sandbox.examples import example_scene
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import link_button, signed

if TYPE_CHECKING:
    from courtside.matchups.profile import Profile


def game_tile(art: Child, title: str, pitch: Child, label: str, route: str, over_art: Child = None) -> Html:
    """The whole tile is its button, but for any links within it."""
    picture = el("div.game-art", el("div.picture", art, aria_hidden=True), over_art)
    words = el("div.game-words", el("h2", title), el("p", pitch))
    return el("section.panel.game-tile", picture, words, link_button(label, route, kind="primary"))


def _match_ups(profile: "Profile | None", today: date) -> Html:
    pitch, label = "Five cards, seven seconds. Beat the bot to 7.", "Play Match-Ups"
    if profile and profile.live:
        game = profile.live.contest
        rival = game.level.title() if game.team is None else TEAMS[game.team].name
        pitch = f"You stand {' to '.join(map(signed, game.game.scores))} against the {rival}."
        label = "Resume the daily" if game.day else "Resume game"
    elif profile and profile.waiting:
        pitch = f"You have {plural(len(profile.waiting), 'unfinished game')} under History."
    art = court(HOUSE), map(card, parse_tokens("OP3,DA1,OS2"))
    standing = _standing(profile, today) if profile and profile.history else None
    return game_tile(art, "Match-Ups", pitch, label, "matchups/play", standing)


def _standing(profile: "Profile", today: date) -> Html:
    def link(route: str, label: str, figure: Child, detail: str, due: bool = False) -> Html:
        parts = el("span", label), " ", el("strong", figure), " ", el("small", detail)
        return el("a", parts, href=f"#/matchups/{route}", cls=due and "due")

    tally = profile.history.tally
    done, days, move = tally.played(today), tally.streak(today), tally.move(tally.games - 1) or 0
    champion, team = tally.teams_beaten == len(TEAMS), TEAMS[min(tally.teams_beaten, len(TEAMS) - 1)]
    last_game = f"{'+' * (move > 0)}{signed(move)} last game"
    links = (
        link(
            "daily",
            "Daily",
            "Done" if done else "Play",
            f"{days} day streak" if days else "Start a streak",
            not done,
        ),
        link(
            "season",
            "Champion" if champion else "Next team",
            crest(team.club),
            "All beaten" if champion else team.name,
        ),
        link("history", "Rating", tally.rating, last_game),
    )
    return el("nav.standing", links, aria_label="Your Match-Ups")


def content(profile: "Profile | None" = None, today: date = date.min) -> Html:
    return fragment(
        el(
            "div.hero",
            el("h1", "Read the play. ", el("em", "Beat the buzzer.")),
            el("p", "Two basketball strategy games. No account, and they work offline."),
        ),
        el(
            "div.games",
            _match_ups(profile, today),
            game_tile(
                court_svg(example_scene(), id="home-court"),
                "Chaos Blacktop",
                "Four against four, with secret orders.",
                "Simulate a round",
                "round",
            ),
        ),
        link_button("Play with friends", "room", icon="link", id="with-friends"),
    )


class Home(Screen):
    immersive = True  # A notice would push down a page that has been in view since before Python started.

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.document = None
        if page.saves.get("profile") is not None:  # A first visit need not import the game to draw this page.
            from courtside.ui.matchups.profile import PROFILE

            with suppress(
                InputError
            ):  # Match-Ups itself says why a newer release's profile cannot be opened.
                self.document = page.store.open(PROFILE)

    def view(self) -> Child:
        return content(self.document.value if self.document else None, date.fromtimestamp(self.page.now()))
