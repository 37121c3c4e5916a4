"""What the Match-Ups screens' tests share."""

from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.history import History
from courtside.matchups.profile import TIPS, Profile, read_profile, write_profile
from courtside.matchups.rules import Position, Side, parse_lineup
from courtside.ui.matchups.arena import Phase
from courtside.ui.matchups.bot_game import TIP_OFF_SECONDS
from tests.ui.driver import Driver, MemoryStorage

KEY = "courtside:profile"


def game(yours, bots):
    return Position((parse_lineup(yours), parse_lineup(bots)))


WALKOVER = game("OP3,OP2,OP3,OP2,OP3", "OS1,OS2,OS3,OS1,OS2")
IN_ORDER = ((0, 0), (1, 1), (2, 2), (3, 3))
SLOW_GRIND = game("DP1,OP2,OP1,DP1,DP1", "OS1,OS1,DA2,OS1,OA1")
"""In order, each lap takes 1 off the bot, and gives you 2 only to take them back."""


def saved(tab):
    return read_profile(tab.storage[KEY])


def holding(history=(), **parts):
    """The storage of a player who needs no tips."""
    profile = Profile(history=History().added(*history), **{"tips": TIPS} | parts)
    return MemoryStorage({KEY: write_profile(profile)})


def in_game(start, plays=(), level=Level.ROOKIE):
    contest = Contest(start, level, plays=plays)
    live = Live(contest, bots_pick=contest.game.available(Side.BOT)[0])
    tab = Driver("matchups/play", holding(live=live))
    if tab.app.screen.paused:
        tab.click("Resume")
    return tab


def on_the_clock(level=Level.ROOKIE, seed=0):
    tab = Driver("matchups/play", holding(level=level), seed=seed)
    tab.wait(TIP_OFF_SECONDS)
    return tab


def lock_first_card(tab):
    tab.press(str(tab.app.screen.game.available(Side.YOU)[0] + 1))
    tab.press("Enter")


def play_out(tab):
    while tab.app.screen.phase is not Phase.OVER:
        if tab.app.screen.may_pick:
            lock_first_card(tab)
        elif tab.app.screen.running_out:
            tab.press("f")
        else:
            tab.wait(1)
