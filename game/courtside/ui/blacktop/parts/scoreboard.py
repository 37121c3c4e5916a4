"""The public scoreboard: on a stream, behind a link and as a picture. It has public views alone (B13)."""

from collections.abc import Iterator

from courtside.base import links
from courtside.base.markup import Child, Html, el
from courtside.base.text import listed
from courtside.blacktop.drawing import floor
from courtside.blacktop.drawing.floor import CHALK, GOLD, INK, TEAM_COLOURS, text
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.state import ROUNDS, Team
from courtside.blacktop.seats import Scoreboard, read_scoreboard
from courtside.ui.blacktop.parts.court import Scene, court
from courtside.ui.blacktop.parts.score import period, score_in_words
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.times import countdown, shown_time, zone

_WIDTH, _HEIGHT = floor.WIDTH, floor.HEIGHT
_DIM = "#aab3c0"


def empty_court(public: Scoreboard) -> Scene:
    return Scene(public.roster, public.rules.clockwise, rack=public.views[-1].rack)


def _fitted(
    words: str, x: float, y: float, size: int, width: int, fill: str = CHALK, anchor: str | None = None
) -> Html:
    """Smaller if need be. Letters from outside the typeface are taken to be a full square wide."""
    ems = sum(1.0 if ord(letter) > 0x24F else 0.7 if letter in "MWmw@" else 0.48 for letter in words)
    return text(words, x, y, min(size, int(width / max(ems, 1))), fill, anchor)


def _team(public: Scoreboard, team: Team) -> Iterator[Child]:
    x, colour = (176 if team is Team.A else 504), TEAM_COLOURS[team]
    yield el("rect", x=x - 152, y=116, width=304, height=318, rx=14, fill="#1b212c")
    yield el("path", d=f"M{x - 152} 172V130q0-14 14-14H{x + 138}q14 0 14 14V172Z", fill=colour)
    yield _fitted(public.roster.team_name(team).upper(), x, 144, 36, 270, INK)
    yield _fitted(str(public.views[-1].score(team)), x, 262, 170, 270, colour)
    for index, seat in enumerate(team.seats):
        name = public.roster.names[seat] + " (bot)" * (seat in public.bots)
        yield _fitted(name, x + (index % 2 - 0.5) * 144, 366 + index // 2 * 36, 28, 134)


def _line_score(public: Scoreboard) -> Iterator[Child]:
    """The totals and the rack after each round."""
    views = {view.played: view for view in public.views}
    yield text("ROUND", 30, 470, 24, _DIM, "start")
    yield text("RACK", 30, 590, 24, _DIM, "start")
    for team, y in ((Team.A, 510), (Team.B, 550)):
        corner = 13 if team is Team.A else 5
        yield el("rect", x=32, y=y - 13, width=26, height=26, rx=corner, fill=TEAM_COLOURS[team])
    for number in range(1, ROUNDS + 1):
        x, view = 74 + number * 69, views.get(number)
        yield text(number, x, 470, 24, _DIM)
        cells = (*view.scores, view.rack) if view else ("·",) * 3
        for cell, y, fill in zip(cells, (510, 550, 590), (*TEAM_COLOURS.values(), CHALK), strict=True):
            yield _fitted(str(cell), x, y, 32, 62, fill if view else _DIM)


def scoreboard_svg(public: Scoreboard) -> Html:
    now = public.views[-1]
    when = "Pre-game" if public.open_round == 0 else period(now.played)
    status = "  ·  ".join([*(["Sandbox"] if public.sandbox else []), when, f"Rack {now.rack}"])
    return _picture(
        "Sandbox. " * public.sandbox + score_in_words(public.roster, now),
        _fitted(public.title.upper(), _WIDTH / 2, 42, 36, _WIDTH - 60),
        text(status.upper(), _WIDTH / 2, 84, 28, GOLD),
        [_team(public, team) for team in Team],
        _line_score(public),
    )


def _picture(label: str, *parts: Child) -> Html:
    return el(
        "svg.public-score",
        el("rect", width=_WIDTH, height=_HEIGHT, rx=16, fill=INK),
        parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        font_family=floor.FONT,
        font_weight=700,
        text_anchor="middle",
        role="img",
        aria_label=label,
    )


def result_svg(public: Scoreboard, ending: Ending) -> Html:
    """For a match that is over: the result, everyone's points, the Tokens and the Candidate."""
    roster, awards = public.roster, ending.awards
    winner = awards.winning_team
    headline = f"{roster.team_name(winner)} by {awards.margin}" if winner else "The teams are level"
    holders = [
        f"{name} ×{held}" if held > 1 else name
        for name, held in zip(roster.names, ending.tokens, strict=True)
        if held
    ]
    out = awards.candidates if ending.candidate is None else (ending.candidate,)
    honours = (
        ("Tokens of Life", listed(holders) or "None", GOLD),
        ("Elimination Candidate", roster.listed(out, "or"), "#ff7b85"),
    )

    def side(team: Team) -> Iterator[Child]:
        x, colour = (176 if team is Team.A else 504), TEAM_COLOURS[team]
        yield el("rect", x=x - 152, y=128, width=304, height=300, rx=14, fill="#1b212c")
        yield _fitted(roster.team_name(team).upper(), x, 158, 32, 270, colour)
        yield _fitted(str(public.views[-1].score(team)), x, 222, 96, 270, colour)
        for row, seat in enumerate(sorted(team.seats, key=lambda seat: -awards.points[seat])):
            yield _fitted(roster.names[seat], x - 128, 296 + row * 35, 28, 210, anchor="start")
            yield text(awards.points[seat], x + 128, 296 + row * 35, 28, _DIM, "end")

    return _picture(
        f"{headline}. " + " ".join(f"{title}: {names}." for title, names, _ in honours),
        _fitted(
            ("Sandbox · " * public.sandbox + public.title).upper(), _WIDTH / 2, 36, 28, _WIDTH - 60, _DIM
        ),
        _fitted(headline.upper(), _WIDTH / 2, 84, 56, _WIDTH - 60, TEAM_COLOURS[winner] if winner else CHALK),
        map(side, Team),
        (
            (
                text(title.upper(), _WIDTH / 2, y, 22, _DIM),
                _fitted(names, _WIDTH / 2, y + 36, 42, _WIDTH - 60, fill),
            )
            for y, (title, names, fill) in zip((458, 546), honours, strict=True)
        ),
    )


def scoreboard_view(public: Scoreboard, now: float, ahead: float = 0, ending: Ending | None = None) -> Html:
    """The referee's clock is `ahead` of this device's by so many seconds."""
    due = None
    if at := public.deadline:
        due = el(
            "p.board-line",
            f"Orders are due {shown_time(at)} {zone(at)} · ",
            countdown(at - round(ahead), now),
        )
    title = el("h1.sr-only", f"Scoreboard: {public.title}")
    beside = result_svg(public, ending) if ending else court(empty_court(public))
    return el("div.public-board", title, scoreboard_svg(public), beside, due)


class LinkedScoreboard(Screen):
    title = "Scoreboard"

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page)
        self._public = read_scoreboard(links.unpack(packed))

    def view(self) -> Child:
        return scoreboard_view(self._public, self.page.now())
