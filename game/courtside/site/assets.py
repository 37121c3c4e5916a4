"""Files named by the hash of their content, and the {{placeholders}} that refer to them."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

FOLDER = "assets"
HASHED_NAME = re.compile(r".+-[0-9a-f]{12}(\.\w+)?")


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:12]


class Assets:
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
