"""The round board as a picture to share: the court under the score."""

from courtside.base.markup import Html, el
from courtside.blacktop.drawing.floor import CHALK, FONT, HEIGHT, INK, TEAM_COLOURS, WIDTH
from courtside.blacktop.drawing.lettering import fitted
from courtside.blacktop.drawing.outcome import outcome_scene
from courtside.blacktop.rules.state import Team
from courtside.ui.blacktop.parts.court import court_svg
from courtside.ui.blacktop.sandbox.study import Study

_HEAD = 56


def picture(study: Study) -> Html:
    middle, y = WIDTH / 2, _HEAD / 2 + 2
    words = [fitted(f"ROUND {study.number}", middle, y, 26, 100, CHALK)]
    for team, side in zip(Team, (-1, 1), strict=True):
        name, score = study.roster.team_name(team).upper(), study.played.after.score(team)
        words.append(fitted(name, middle + side * 230, y, 30, 190, TEAM_COLOURS[team]))
        words.append(fitted(str(score), middle + side * 92, y, 44, 64, TEAM_COLOURS[team]))
    scene = outcome_scene(study.played, study.roster, study.rules.clockwise)
    return el(
        "svg",
        el("rect", width=WIDTH, height=_HEAD + HEIGHT, fill=INK),
        words,
        el("svg", court_svg(scene), y=_HEAD, width=WIDTH, height=HEIGHT),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {_HEAD + HEIGHT}",
        font_family=FONT,
        font_weight=700,
        text_anchor="middle",
    )
