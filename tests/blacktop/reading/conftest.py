import time

import pytest


@pytest.fixture
def zone():
    """`zone("Europe/Berlin")` sets this machine's time zone for the test."""
    with pytest.MonkeyPatch.context() as patch:

        def move_to(name):
            patch.setenv("TZ", name)
            time.tzset()

        yield move_to
    time.tzset()
