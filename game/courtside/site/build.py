"""One build serves Netlify, `courtside serve` and the tests."""

import base64
import hashlib
import json
import re
import shutil
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from courtside.base.markup import escape
from courtside.site import bytecode, npm, relay, runtime, sources
from courtside.ui.kit.store.kinds import all_kinds
from courtside.ui.rooms import door
from courtside.ui.site import home, rules, shell

Files = dict[str, bytes]

_SCRIPTS = ("snapshot.js", "interpreter.js", "patch.js", "pyscript.js", "worker.js", "snapshot-maker.js")
"""Each comes after those that it imports, whose hashed names it needs."""
_FONTS = {
    "display": (npm.DISPLAY_FONT, "barlow-condensed-latin-700-normal"),
    "text": (npm.TEXT_FONT, "barlow-latin-400-normal"),
    "text-bold": (npm.TEXT_FONT, "barlow-latin-600-normal"),
}


FOLDER = "assets"
HASHED_NAME = re.compile(r".+-[0-9a-f]{12}(\.\w+)?")


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:12]


class Assets:
    """Files named by the hash of their content, and the {{placeholders}} that refer to them."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        """By path inside the assets folder."""
        self._paths: dict[str, str] = {}

    def add(self, name: str, content: bytes) -> None:
        plain = PurePosixPath(name)
        self._put(name, f"{plain.stem}-{digest([content])}{plain.suffix}", content)

    def add_folder(self, name: str, files: dict[str, bytes]) -> None:
        """For files that find each other by name, the hash goes on their folder."""
        folder = f"{name}-{digest(files[path] for path in sorted(files))}"
        for path, content in files.items():
            self._put(f"{name}/{path}", f"{folder}/{path}", content)

    def fill(self, template: str, base: str = ".", **values: str) -> bytes:
        """Replace each {{name}} with its value, or with that asset's path from `base`."""

        def replacement(found: re.Match[str]) -> str:
            return values[found[1]] if found[1] in values else f"{base}/{self._paths[found[1]]}"

        return re.sub(r"\{\{([\w./-]+)\}\}", replacement, template).encode()

    def _put(self, name: str, path: str, content: bytes) -> None:
        self._paths[name] = path
        self.files[path] = content


def site_files(app: Files | None = None, relays: Sequence[str] = (), live_site: str = "") -> Files:
    """The whole site by path.

    `app` stands in for the package's own files. `live_site` is where live links lead, if not to the page's own address.
    """
    relays = relays or relay.chosen() or relay.PUBLIC
    pinned = (npm.PYODIDE, npm.PYSCRIPT, npm.NOSTR_TOOLS, npm.DISPLAY_FONT, npm.TEXT_FONT)
    packages = {package: npm.fetch(package) for package in pinned}
    assets = Assets()
    _add_runtime(assets, packages, app or sources.app())
    _add_looks(assets, packages)
    sizes = {f"./{path}": len(content) for path, content in assets.files.items()}
    secrets = json.dumps([kind.name for kind in all_kinds() if kind.secret])
    assets.add(
        "boot.js", assets.fill(sources.text("static/boot.js"), sizes=json.dumps(sizes), secrets=secrets)
    )
    assets.add("nostr.js", packages[npm.NOSTR_TOOLS]["lib/nostr.bundle.js"])

    files = {f"{FOLDER}/{path}": content for path, content in assets.files.items()}
    files["manifest.webmanifest"] = assets.fill(sources.text("static/manifest.webmanifest"), FOLDER)
    files["licences.txt"] = _licences(packages)
    hashes = {
        path: f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
        for path, data in files.items()
    }
    service_worker = sources.text("static/sw.js")
    release = digest([*files.values(), _page(assets, "", relays, live_site), service_worker.encode()])
    files["sw.js"] = assets.fill(service_worker, release=release, files=json.dumps(hashes, indent=1))
    files["index.html"] = _page(assets, release, relays, live_site)
    return files


def _add_runtime(assets: Assets, packages: dict[npm.Package, Files], app: Files) -> None:
    pyodide, pyscript = packages[npm.PYODIDE], packages[npm.PYSCRIPT]
    assets.add_folder("pyodide", runtime.pyodide(pyodide))
    assets.add_folder("pyscript", runtime.pyscript(pyscript))

    standard, extra = bytecode.unzipped(pyodide["python_stdlib.zip"]), runtime.pyscript_modules(pyscript)
    programs = [(path, source) for path, source in (app | extra).items() if path.endswith(".py")]
    library = bytecode.needed(standard, programs) | extra
    zips = {"stdlib": library}
    for name, later in bytecode.ON_DEMAND.items():
        zips[name] = {
            path: text for path, text in bytecode.on_demand(later, standard).items() if path not in library
        }
    for name, files in zips.items():
        assets.add(f"{name}.zip", bytecode.zipped(bytecode.compiled(files, pyodide)))
    # Not named .gz, which some hosts would have the browser unpack on the way.
    assets.add("app.pack", bytecode.packed(bytecode.compiled(app, pyodide)))

    lock = json.dumps({"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}})
    scripts = {name: sources.text(f"static/{name}") for name in _SCRIPTS}
    fits = digest([*assets.files.values(), *map(str.encode, scripts.values())])
    for name, script in scripts.items():
        assets.add(name, assets.fill(script, lock=lock, fits=fits))


def _add_looks(assets: Assets, packages: dict[npm.Package, Files]) -> None:
    for name, (package, face) in _FONTS.items():
        assets.add(f"fonts/{name}.woff2", packages[package][f"files/{face}.woff2"])
    for icon in sorted((sources.ROOT / "static" / "icons").glob("icon*")):
        assets.add(f"icons/{icon.name}", icon.read_bytes())
    assets.add("styles.css", assets.fill(sources.styles()))


def _page(assets: Assets, release: str, relays: Sequence[str], live_site: str) -> bytes:
    config = json.dumps(tomllib.loads(sources.text("pyscript.toml")))
    # For hosts that send no headers. Only a header may hold frame-ancestors.
    policy = re.sub(r"; frame-ancestors [^;]*", "", sources.headers("/", relays)["Content-Security-Policy"])
    return assets.fill(
        sources.text("index.html"),
        FOLDER,
        release=release,
        policy=escape(policy),
        relays=" ".join(relays),
        live_site=live_site,
        discord=sources.discord_api(),
        config=assets.fill(config, FOLDER).decode(),
        nav=shell.nav(""),
        home=home.content(),
        rules=rules.content(),
        room=door.early_door(),
        join=door.early_join(),
    )


def _licences(packages: dict[npm.Package, Files]) -> bytes:
    parts = [("Courtside", sources.text("LICENSE")), *bytecode.on_demand_licences()]
    for package, files in packages.items():
        if "LICENSE" in files:
            parts.append((f"{package.name} {package.version}", files["LICENSE"].decode()))
    for path in sorted((sources.ROOT / "static" / "licences").glob("*.txt")):
        parts.append((path.stem, path.read_text(encoding="utf-8")))
    rule = "=" * 78
    return "\n\n".join(f"{rule}\n{title}\n{rule}\n\n{text.strip()}" for title, text in parts).encode() + b"\n"


def write_site(folder: Path, files: Files) -> None:
    """Write a site into `folder`. It replaces an earlier build there, and nothing else."""
    page = folder / "index.html"
    if page.exists() and not re.search(rb'"courtside-release" content="[0-9a-f]+"', page.read_bytes()):
        raise npm.BuildError(f"{page} is not from a Courtside build; choose an empty or new folder")
    for old in (folder / FOLDER).glob("*") if page.exists() else ():
        if HASHED_NAME.fullmatch(old.name):
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
