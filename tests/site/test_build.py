import ast
import hashlib
import re
import subprocess
import urllib.error
import urllib.request
from types import ModuleType

import pytest

from courtside.site import bytecode, npm, sources
from courtside.site.build import HASHED_NAME, site_files, write_site
from courtside.site.serve import SiteServer
from tests.e2e.driving import running


@pytest.fixture(scope="module")
def files():
    return site_files()


def test_a_build_is_the_same_every_time(files):
    assert site_files() == files


def test_assets_are_named_by_their_content(files):
    assets = [path.split("/")[1] for path in files if path.startswith("assets/")]
    assert all(HASHED_NAME.fullmatch(name) for name in assets)
    (app,) = (path for path in files if path.startswith("assets/app-"))
    assert hashlib.sha256(hashlib.sha256(files[app]).digest()).hexdigest()[:12] in app


def test_the_page_refers_only_to_its_own_files_by_relative_paths(files):
    page = files["index.html"].decode()
    assert "{{" not in page
    assert [path for path in re.findall(r'(?:href|src)="([^"#]+)"', page) if path not in files] == []


def test_the_site_carries_the_licences_of_what_it_bundles(files):
    text = files["licences.txt"].decode()
    for words in (
        "MIT License",
        "Apache License",
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "SIL OPEN FONT",
        "Emscripten",
    ):
        assert words in text


def test_all_that_a_first_visit_can_fetch_is_smaller_than_a_bare_pyodide(files):
    later = re.compile(r"assets/(decoder|nostr|qr)-|licences")
    ours = sum(len(content) for path, content in files.items() if not later.match(path))
    bare = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
    pyodide = npm.fetch(npm.PYODIDE)
    assert ours < sum(len(pyodide[name]) for name in bare)


def test_a_build_replaces_an_earlier_one_and_nothing_else(files, tmp_path):
    write_site(
        tmp_path, files | {"assets/app-0123456789ab.zip": b"old", "assets/mine.png": b"", "CNAME": b""}
    )
    write_site(tmp_path, files)
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()}
    assert written == {*files, "assets/mine.png", "CNAME"}


def test_a_build_refuses_to_overwrite_another_site(cli, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    ran = cli("build", tmp_path)
    assert (ran.status, (tmp_path / "index.html").read_text()) == (2, "mine")
    assert "not from a Courtside build" in ran.err


def test_a_package_with_another_hash_is_refused(monkeypatch, tmp_path):
    def pack(*args, purpose):
        (tmp_path / args[-1] / "package.tgz").write_bytes(b"something else")

    monkeypatch.setenv("COURTSIDE_CACHE", str(tmp_path))
    monkeypatch.setattr(npm, "run_tool", pack)
    with pytest.raises(npm.BuildError, match="pinned hash"):
        npm.fetch(npm.NOSTR_TOOLS)


def test_without_node_the_build_says_how_to_get_it(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("COURTSIDE_CACHE", str(tmp_path))
    monkeypatch.setattr(npm.shutil, "which", lambda *_, **__: None)
    assert "install Node.js" in cli("build", tmp_path / "site").err


def test_the_standard_library_keeps_what_is_imported_and_drops_the_rest():
    library = {
        "json/__init__.py": b"from .decoder import (\n  Decoder)",
        "json/decoder.py": b"def main():\n    import re as r, doctest",
        "re.py": b"",
        "doctest.py": b"",
        "wave.py": b"",
    }
    assert set(bytecode.needed(library, [("app.py", b"import json")])) == {
        "json/__init__.py",
        "json/decoder.py",
        "re.py",
    }


def test_what_a_page_cannot_use_is_left_hollow_and_the_app_may_not_import_it():
    library = {"asyncio/__init__.py": b"import socket", "socket.py": b"import wave", "wave.py": b""}
    kept = bytecode.needed(library, [("app.py", b"import asyncio")])
    assert set(kept) == {"asyncio/__init__.py", "socket.py"}
    socket = ModuleType("socket")
    exec(kept["socket.py"], vars(socket))
    with pytest.raises(NotImplementedError, match="socket is left out"):
        socket.create_connection()
    with pytest.raises(npm.BuildError, match="imports socket"):
        bytecode.needed(library, [("app.py", b"from socket import gethostname")])


def test_data_files_are_read_only_where_the_snapshot_reads_them_beforehand():
    reads = 0
    for path, source in sources.app().items():
        for part in ast.parse(source).body if b"get_data(" in source else ():
            if "get_data(" in (text := ast.unparse(part)):
                assert re.match(r"@cache\ndef \w+\(\)", text), path
                reads += 1
    assert reads


def test_the_server_sends_the_headers_of_netlify_toml(files):
    wasm = next(path for path in files if path.endswith(".wasm"))
    with running(SiteServer(files)) as server:
        page, runtime = (urllib.request.urlopen(server.url + path).headers for path in ("", wasm))
        with pytest.raises(urllib.error.HTTPError, match="404"):
            urllib.request.urlopen(server.url + "pyproject.toml")
    assert page["Content-Security-Policy"].startswith(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval';"
    )
    assert page["Cache-Control"] == "no-cache"
    assert (runtime["Content-Type"], "immutable" in runtime["Cache-Control"]) == ("application/wasm", True)


def test_serve_names_a_busy_port(cli):
    with SiteServer({}) as taken:
        ran = cli("serve", "--no-browser", "--port", taken.server_port)
    assert ran.status == 2
    assert f"--port {taken.server_port}" in ran.err


def test_netlifys_own_config_package_accepts_netlify_toml():
    folder = npm.cache_dir() / "netlify-config-23.2.0"
    if not (folder / "node_modules" / "@netlify" / "config").exists():
        npm.run_tool(
            "npm", "install", "--prefix", folder, "--ignore-scripts", "@netlify/config@23.2.0", purpose="test"
        )
    check = """
        import { resolveConfig } from "@netlify/config";
        const { config } = await resolveConfig({ cwd: process.argv[1], offline: true });
        console.log(config.build.command, config.build.publish, ...config.headers.map((rule) => rule.for));
    """
    command = [npm.find_tool("node", "test"), "--input-type=module", "-e", check, sources.ROOT]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    assert done.stdout.strip().endswith(
        f"courtside build site {sources.ROOT / 'site'} /* /assets/* / /index.html /sw.js"
    )
    assert done.stderr == ""
