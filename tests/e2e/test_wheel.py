import os
import subprocess
import sys
import venv
from pathlib import Path

from playwright.sync_api import expect

from tests.paths import ROOT


def test_a_wheel_installed_outside_the_checkout_serves_the_app(visit, tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "--python", tmp_path / "env", "install", wheel], check=True)

    # Node.js may be the one in this environment.
    path = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)])
    command = [scripts / "courtside", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | {"PATH": path}, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            page = visit("matchups", at=server.stdout.readline().split()[3])
            page.get_by_role("button", name="Play the Rookie").click()
            expect(page.get_by_role("button", name="Lock in")).to_be_visible()
            page.close()
        finally:
            server.terminate()
