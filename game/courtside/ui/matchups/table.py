"""An arena's whole screen. The main button keeps its place from the first pick to the ending."""

from collections.abc import Sequence
from functools import cache
from math import ceil

from courtside.base.markup import Child, Html, call, el, kept
from courtside.matchups.contest import FULL_CLOCK
from courtside.matchups.drawing import card, card_back, move_name
from courtside.matchups.rules import LINEUP_SIZE, SHOT_CLOCK, Position, Side
from courtside.matchups.season import HOUSE, Club
from courtside.ui.kit.widgets import button, icon_button
from courtside.ui.matchups import court, words
from courtside.ui.matchups.arena import LATE_SECONDS, Arena, Phase
from courtside.ui.matchups.cards import what_beats_what


def playing(
    arena: Arena,
    tools: tuple[Child, Child] = (None, None),
    *,
    middle: Child = None,
    caption: Child = None,
    notes: Sequence[Child] = (),
) -> Html:
    """`tools` stand on each side of the main button, `middle` in place of the clock, and `notes` on your cards."""
    contest, game, pace, club = arena.contest, arena.game, arena.pace, arena.rival.club
    controls = _run_out_controls(arena) if arena.running_out else [tools[0], _lock_in(arena), tools[1]]
    controls, caption = [*controls, _sound(arena)], caption or _caption(arena)
    if pace.pairings and pace.shown < len(contest.plays):
        return _frame(arena, [court.lap_board(pace.pairings, pace.paired), caption], controls)
    pick = arena.picked if arena.may_pick or arena.phase is Phase.LOCKED else None
    animated = arena.phase is Phase.REVEAL and pace.animated
    if arena.phase is Phase.REVEAL:
        scene = court.revealed(contest, pace.shown - 1, still=not animated)
    elif arena.phase is Phase.TIP_OFF:
        scene = court.tip_off(arena.rival)
    else:
        left = arena.clock.shown if arena.clock.running else FULL_CLOCK
        middle = middle or _shot_clock(ceil(left / 1000), arena.clock.running)
        scene = court.waiting(game, pick, middle, club)
    parts = [
        _their_hand(game, pick, previews=arena.may_pick),
        court.floor(scene, club=club, on_drop=call(arena.drop) if arena.may_pick else None),
        caption,
        _your_hand(arena, pick, notes),
    ]
    return _frame(arena, parts, controls, before=contest.positions[pace.shown - 1] if animated else None)


def paused(arena: Arena, banner: Child, controls: Child) -> Html:
    """With the cards face down, or a pause would be time to think."""
    club = arena.rival.club
    parts = [_face_down("them", club), court.floor(banner, club=club), line(""), _face_down("you", HOUSE)]
    return _frame(arena, parts, [controls, _sound(arena)])


def over(arena: Arena, more: Child, ways: Child, controls: Child) -> Html:
    ending = court.ending(arena.contest, arena.rival, more)
    return _frame(arena, [court.floor(ending, club=arena.rival.club), el("div.what-next", ways)], controls)


def line(text: Child, cls: str | bool = False) -> Html:
    return el("div.caption", text, id="caption", cls=cls)


def _frame(arena: Arena, parts: Child, controls: Child, before: Position | None = None) -> Html:
    return el(
        "div.arena",
        el("h1.sr-only", arena.title),
        court.scoreboard(arena.game, arena.rival.name, before, arena.rival.club),
        parts,
        el("div.controls", controls),
        arena.phase is not Phase.OVER and what_beats_what(arena.game.cycle),
        data_phase=arena.phase.name.lower(),
    )


def _face(game: Position, side: Side, slot: int) -> Child:
    wait = game.benches[side][slot]
    return card(game.lineups[side][slot]), bool(wait) and el("span.benched", f"back in {wait}")


def _face_down(whose: str, club: Club) -> Html:
    return el("div.hand", [el("div.slot", card_back(club))] * LINEUP_SIZE, cls=whose, aria_hidden=True)


@kept()
def _their_hand(game: Position, pick: int | None, *, previews: bool) -> Html:
    """Each free card carries its pair with each of yours. The style sheet shows that of the one held or picked."""
    yours = game.available(Side.YOU) if previews else []
    cards = [
        el(
            "div.slot",
            _face(game, Side.BOT, slot),
            not wait
            and [court.swing(game.clash(own, slot), f"vs vs-{own}{' on' * (own == pick)}") for own in yours],
            cls=bool(wait) and "out",
        )
        for slot, wait in enumerate(game.benches[Side.BOT])
    ]
    return el("div.hand.them", cards, role="group", aria_label="Their cards", id="their-hand")


def _your_hand(arena: Arena, pick: int | None, notes: Sequence[Child]) -> Html:
    cards = []
    for slot, wait in enumerate(arena.game.benches[Side.YOU]):
        live = arena.may_pick and not wait
        cards.append(
            el(
                "button.slot",
                _face(arena.game, Side.YOU, slot),
                notes[slot] if notes else None,
                el("kbd", slot + 1, aria_hidden=True),
                type="button",
                id=f"hand-{slot}",
                cls="out" if wait else f"hold-{slot}",
                drag=live and arena.held(slot),
                on_click=live and call(arena.pick, slot),
                repeats=True,
                aria_disabled=not live,
                aria_pressed=slot == pick,
                aria_keyshortcuts=slot + 1,
            )
        )
    return el("div.hand.you", cards, role="group", aria_label="Your cards")


@cache
def _shot_clock(seconds: int, running: bool) -> Html:
    """The ring is cut into a dash for each second."""
    dashes = " ".join(["8.5 1.5"] * seconds + ["0 70"])
    ring = el("circle", r=44, pathLength=10 * SHOT_CLOCK, stroke_dasharray=dashes, transform="rotate(-86)")
    return el(
        "div.shot-clock",
        el("svg", ring, viewBox="-50 -50 100 100", aria_hidden=True),
        el("b", seconds, id="shot-clock"),
        not running and el("small", "waits"),
        cls=(seconds <= LATE_SECONDS and "late") if running else "on-hold",
        role="timer",
        aria_label="Shot clock",
    )


def _lock_in(arena: Arena) -> Html:
    return button(
        "Locked in" if arena.phase is Phase.LOCKED else "Lock in",
        call(arena.lock_in),
        kind="primary",
        id="advance",
        main=True,
        once=True,
        aria_disabled=not arena.may_pick or arena.picked is None,
    )


def _run_out_controls(arena: Arena) -> list[Child]:
    icon, label = ("play", "Resume") if arena.paused else ("pause", "Pause")
    return [
        icon_button(icon, label, call(arena.toggle_pause)),
        button("Skip", call(arena.skip), kind="primary", icon="forward", id="advance", main=True, once=True),
        arena.paused and icon_button("next", "Step", call(arena.step), repeats=True),
    ]


def _sound(arena: Arena) -> Html:
    if arena.offers_sound:
        return button("Sound?", call(arena.toggle_sound), icon="sound", id="sound")
    icon = "sound" if arena.sound_on else "mute"
    return icon_button(icon, "Sound", call(arena.toggle_sound), pressed=arena.sound_on, id="sound")


def _caption(arena: Arena) -> Html:
    contest, last = arena.contest, arena.pace.shown - 1
    if arena.phase is Phase.LOCKED:
        return line(f"Waiting for {arena.rival.called}.")
    if arena.pace.pairings and not (arena.phase is Phase.REVEAL and arena.pace.animated):
        return line("Every later play is forced, so the game runs itself out.")
    if last < 0:
        return line("Pick a card, then Lock in.")
    told, met = words.told(contest, last, arena.rival.names), contest.clash(last)
    if arena.phase is not Phase.REVEAL:
        return line(f"Last play: {told}", "past")
    if last in (*contest.violations, *contest.rival_violations):
        return line(told, "violation")
    forced = not arena.pace.pairings and contest.positions[last].forced_on(Side.YOU)
    shout = met.winner is not None and el("b", f"{move_name(met.tokens[met.winner])}! ")
    return line(el("p", shout, "A forced play. " * forced, told), arena.pace.animated and "called")
