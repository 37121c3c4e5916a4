"""Whether a long history slows the page: opening a profile and making a pick, with 5,000 games against 100.

    python -m benchmarks.matchups_history

It runs the real screens and store in CPython, and takes the least CPU time of many runs. The latest volume of a
history may be empty or nearly full, so both are measured.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from time import process_time

from courtside.matchups import history
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import Saves
from courtside.ui.site.app import App
from tests.matchups.games import games
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.matchups_tabs import holding

FEW, MANY = 100, 5_000
RUNS = 150


def opening(storage: MemoryStorage, route: str) -> float:
    history._unpack.cache_clear()
    began = process_time()
    app = App(Page(Saves(storage), lambda: 1_800_000_000, Random(0)), print)
    app.guarded(app.open, route)
    app.render()
    return process_time() - began


def picking(storage: MemoryStorage) -> float:
    """With a second tab open, which reads the profile again."""
    storage = MemoryStorage(storage)
    tab = Driver("matchups/play", storage)
    other = Driver("matchups", storage, listening=True)
    tab.wait(2)
    began = process_time()
    tab.run(tab.app.key, "1")
    spent = process_time() - began
    assert other.app.screen.profile.live.pick == 0
    return spent


def main() -> None:
    works: dict[str, Callable[[MemoryStorage], float]] = {
        "Open the lobby": partial(opening, route="matchups"),
        "Open home": partial(opening, route=""),
        "Open the history": partial(opening, route="matchups/history"),
        "Pick, with two tabs": picking,
    }
    for more in (0, history.VOLUME - 1):
        stores = [Driver("matchups", holding(history=games(count + more))).storage for count in (FEW, MANY)]
        sizes = " and ".join(f"{sum(map(len, store.values())):,}" for store in stores)
        print(f"{FEW + more:,} games against {MANY + more:,}: {sizes} characters stored")
        for name, work in works.items():
            few, many = map(min, zip(*([work(store) for store in stores] for _ in range(RUNS)), strict=True))
            print(f"  {name:<20} {1000 * few:6.2f} ms {1000 * many:6.2f} ms   ratio {many / few:.2f}")


if __name__ == "__main__":
    main()
