"""Finding a Chromium for the tests and benchmarks, or getting one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def launch_options(playwright):
    found = os.environ.get("COURTSIDE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    own = Path(playwright.chromium.executable_path)
    if not found and not own.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        if not own.exists():
            raise RuntimeError(
                "The browser tests need Chromium, and Playwright could not download it. Install it "
                "(on Debian: apt-get install chromium), or set COURTSIDE_CHROMIUM to its path."
            )
    return {"executable_path": found or str(own)}
