"""The project's own files that go into the site, from a checkout or from an installed wheel."""

import os
import re
import tomllib
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from courtside.base.errors import InputError

_DISCORD_API = "https://discord.com/api/v10"
PACKAGE = Path(__file__).parent.parent
_INSTALLED = PACKAGE / "site" / "web"
ROOT = _INSTALLED if _INSTALLED.is_dir() else PACKAGE.parent.parent


def text(path: str) -> str:
    return (ROOT / path).read_text(encoding="utf-8")


def styles() -> str:
    """Every stylesheet as one, the shared ones first so that a screen's own can override them."""
    shared = ["base.css", "widgets.css"]
    others = sorted({path.name for path in (ROOT / "static" / "styles").glob("*.css")} - {*shared})
    return "\n".join(text(f"static/styles/{name}") for name in shared + others)


def app() -> dict[str, bytes]:
    """The part of the package that runs in the browser."""
    files = {}
    for path in sorted(PACKAGE.rglob("*")):
        inside = path.relative_to(PACKAGE)
        if path.suffix in (".py", ".json") and inside.parts[0] not in ("cli", "site", "__main__.py"):
            files[f"{PACKAGE.name}/{inside.as_posix()}"] = path.read_bytes()
    return files


def discord_api() -> str:
    """Where the page calls Discord's webhooks. `COURTSIDE_DISCORD_API` points a build at a stand-in."""
    address = os.environ.get("COURTSIDE_DISCORD_API", _DISCORD_API).rstrip("/")
    if not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w.-]+)*", address, re.ASCII):
        raise InputError(f"COURTSIDE_DISCORD_API must be an address such as {_DISCORD_API}")
    return address


def headers(path: str, relays: Sequence[str]) -> dict[str, str]:
    """The headers that netlify.toml gives a path such as `/sw.js`, with no WebSocket allowed but to `relays`."""
    rules = tomllib.loads(text("netlify.toml"))["headers"]
    return {
        name: value.replace(_DISCORD_API, discord_api()).replace("wss:", " ".join(relays))
        for rule in rules
        if fnmatchcase(path, rule["for"])
        for name, value in rule["values"].items()
    }
