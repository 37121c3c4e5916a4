import json
from dataclasses import replace

import pytest

from courtside.matchups.contest import Live
from courtside.matchups.history import VOLUME, History
from courtside.matchups.profile import read_profile
from courtside.ui.kit import transfer
from courtside.ui.matchups.profile import PROFILE
from tests.matchups.games import games
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.matchups_tabs import KEY, holding, lock_first_card, on_the_clock, play_out, saved

PROFILE_1 = (SAVES / "profile-1.json").read_text()
GAMES = games(2 * VOLUME + 20)


def kept(tab):
    return tab.page.store.peek(PROFILE).value


def bring(tab, content):
    tab.go("saved")
    tab.fire("file", "", "profile.json", content)
    if tab.page.dialog:
        tab.press("Enter")


def exported(tab):
    tab.run(transfer.export, tab.page, "profile", "profile")
    return tab.downloads.pop().content


def backed_up(tab):
    tab.run(transfer.back_up, tab.page)
    return tab.downloads.pop().content


@pytest.mark.parametrize("carried", [exported, backed_up])
def test_a_long_history_travels_whole(carried):
    here, there = Driver("matchups", holding(history=GAMES)), Driver()
    bring(there, carried(here))
    assert (kept(there.reload()), list(kept(there).history)) == (kept(here), GAMES)


def test_a_long_history_comes_back_whole_from_the_bin_with_the_games_played_since():
    tab = Driver("matchups", holding(history=GAMES))
    binned = tab.run(tab.page.store.delete, "profile")
    tab.go("matchups/play")
    play_out(tab)
    since = kept(tab).history.last
    tab.run(tab.page.store.sweep)
    tab.run(tab.page.store.restore, binned)
    assert list(kept(tab.reload()).history) == [*GAMES, since]


def test_a_profile_carried_between_two_devices_every_week_for_three_years_stays_small_and_loses_no_game():
    devices, weeks = (Driver(), Driver()), 3 * 52
    played = games(weeks * 8)
    for week in range(weeks):
        for number, game in enumerate(played[week * 8 : week * 8 + 8]):  # Both devices are played on.
            store = devices[number % 2].page.store
            store.peek(PROFILE).change(lambda profile, game=game: profile.advanced(Live(game)))
        source, target = devices[week % 2], devices[1 - week % 2]
        source.now = target.now = source.now + 7 * 86_400
        bring(target, backed_up(source))
    assert sorted(kept(target.reload()).history, key=lambda game: game.began) == played
    assert kept(target).points == 100 * sum(game.result == "win" for game in played)
    assert max(sum(map(len, tab.storage.values())) for tab in devices) < 150 * len(played)


def test_opening_and_picking_touch_no_full_volume():
    class Watched(MemoryStorage):
        def get(self, key, default=None):
            assert ":part:" not in key
            return super().get(key, default)

    tab = Driver("matchups/play", Watched(Driver("matchups", holding(history=GAMES)).storage))
    tab.wait(2)
    lock_first_card(tab)
    assert len(saved(tab).live.contest.plays) == 1


def test_an_import_is_no_way_out_of_a_game_in_progress():
    tab = on_the_clock()
    earlier = exported(tab)
    lock_first_card(tab)
    bring(tab, earlier)
    assert (len(saved(tab).live.contest.plays), saved(tab).waiting) == (1, ())
    bring(tab, PROFILE_1.encode())
    assert saved(tab).history == read_profile(PROFILE_1).history
    assert (len(saved(tab).live.contest.plays), saved(tab).waiting) == (1, (read_profile(PROFILE_1).live,))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "cut off"),
        (lambda text: text.replace('"version":1', '"version":4'), "newer Courtside"),
    ],
)
def test_an_unreadable_or_newer_file_is_refused_and_overwrites_nothing(damage, cause):
    tab = Driver("saved", holding(points=700))
    bring(tab, damage(PROFILE_1).encode())
    assert "profile.json was not imported" in tab.text
    assert cause in tab.text
    assert saved(tab).points == 700


def test_a_damaged_game_is_set_aside_alone_with_a_download():
    data = json.loads(PROFILE_1)
    data["history"][0]["plays"][1] = [9, 9]
    tab = Driver("matchups/history", MemoryStorage({KEY: json.dumps(data)}))
    whole = read_profile(PROFILE_1)
    assert "game 1 of the history: play 2" in tab.text
    assert saved(tab) == replace(whole, history=History().added(*list(whole.history)[1:]))
    tab.click("Download it")
    assert json.loads(tab.downloads[0].content) == data


def test_the_history_says_which_games_a_lost_volume_took_and_an_export_brings_them_back():
    tab = Driver("matchups", holding(history=GAMES[: VOLUME + 1]))
    file = exported(tab)
    tab.storage.pop(next(key for key in tab.storage if ":part:" in key))
    tab.reload().go("matchups/history")
    assert (f"Game {VOLUME} is damaged" in tab.text, f"Game {VOLUME + 1} is" in tab.text) == (True, False)
    bring(tab, file)
    assert list(kept(tab).history) == GAMES[: VOLUME + 1]
