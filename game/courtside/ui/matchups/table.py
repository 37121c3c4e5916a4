"""A game's whole screen. The main button keeps its place from the first pick to the ending."""

from collections.abc import Sequence

from courtside.base.markup import Child, Html, call, el
from courtside.matchups.rules import Position, Side
from courtside.ui.kit.widgets import button, icon_button
from courtside.ui.matchups import board, court, words
from courtside.ui.matchups.arena import Arena, Phase
from courtside.ui.matchups.cards import what_beats_what


def playing(
    arena: Arena,
    middle: Child,
    tools: tuple[Child, Child],
    caption: Child = None,
    notes: Sequence[Child] = (),
) -> Html:
    """`middle` stands between the cards while you pick, and `tools` on each side of the main button."""
    contest, game, pace = arena.contest, arena.game, arena.pace
    controls = _run_out_controls(arena) if arena.running_out else [tools[0], _lock_in(arena), tools[1]]
    caption = caption or _caption(arena)
    if pace.pairings and pace.shown < len(contest.plays):
        return _frame(arena, [court.lap_board(pace.pairings, pace.paired), caption], controls)
    pick, on_pick = (arena.live.pick, call(arena.pick)) if arena.may_pick else (None, None)
    animated = arena.phase is Phase.REVEAL and pace.seconds > 1
    if arena.phase is Phase.REVEAL:
        scene = court.revealed(contest, pace.shown - 1, still=not animated)
    else:
        scene = court.waiting(game, pick, middle)
    parts = [
        board.bots_hand(game, pick, previews=arena.may_pick),
        court.floor(scene, on_drop=on_pick),
        caption,
        board.your_hand(game, pick, on_pick, notes),
    ]
    return _frame(arena, parts, controls, before=contest.positions[pace.shown - 1] if animated else None)


def paused(arena: Arena, banner: Child, controls: Child) -> Html:
    """With the cards face down, or a pause would be time to think."""
    parts = [board.hidden_hand(Side.BOT), court.floor(banner), line(""), board.hidden_hand(Side.YOU)]
    return _frame(arena, parts, controls)


def over(arena: Arena, more: Child, ways: Child, controls: Child) -> Html:
    parts = [court.floor(court.ending(arena.contest, more)), el("div.what-next", ways)]
    return _frame(arena, parts, controls)


def line(text: Child, cls: str | bool = False) -> Html:
    return el("div.caption", text, id="caption", cls=cls)


def _frame(arena: Arena, parts: Child, controls: Child, before: Position | None = None) -> Html:
    return el(
        "div.arena",
        el("h1.sr-only", arena.title),
        board.scoreboard(arena.game, words.opponent(arena.contest), before),
        parts,
        el("div.controls", controls),
        what_beats_what(arena.game.cycle),
        data_phase=arena.phase.name.lower(),
    )


def _lock_in(arena: Arena) -> Html:
    ready = arena.may_pick and arena.live.pick is not None
    return button(
        "Lock in",
        call(arena.lock_in),
        kind="primary",
        id="advance",
        main=True,
        once=True,
        aria_disabled=not ready,
    )


def _run_out_controls(arena: Arena) -> Child:
    icon, label = ("play", "Resume") if arena.paused else ("pause", "Pause")
    return [
        icon_button(icon, label, call(arena.toggle_pause)),
        button("Skip", call(arena.skip), kind="primary", icon="forward", id="advance", main=True, once=True),
        icon_button("next", "Step", call(arena.step), repeats=True),
    ]


def _caption(arena: Arena) -> Html:
    contest, last = arena.contest, arena.pace.shown - 1
    if arena.pace.pairings and arena.phase is Phase.INTRO:
        return line("Every later play is forced, so the game runs itself out.")
    if last < 0:
        return line("Pick a card, then Lock in.")
    if arena.phase is not Phase.REVEAL:
        return line(f"Last play: {words.told(contest, last)}", "past")
    forced = not arena.pace.pairings and contest.positions[last].forced_on(Side.YOU)
    return line(
        "A forced play. " * forced + words.told(contest, last), last in contest.violations and "violation"
    )
