"""The library that turns a file's bytes into text. The page fetches it when a file is first opened."""

from importlib import metadata

from courtside.site import stdlib

NAMES = ("beautifulsoup4", "typing_extensions")


def sources(standard: dict[str, bytes]) -> dict[str, bytes]:
    """What it imports of its own files, as they are installed here, and of the `standard` library."""
    paths = (path for name in NAMES for path in metadata.files(name) or () if path.suffix == ".py")
    own = {path.as_posix(): path.read_binary() for path in paths}
    own["bs4/__init__.py"] = b""  # It would load the HTML parser.
    return stdlib.needed(standard | own, [("decoder.py", b"import bs4.dammit")])


def licences() -> list[tuple[str, str]]:
    return [
        (f"{name} {metadata.version(name)}", path.read_text(encoding="utf-8"))
        for name in NAMES
        for path in metadata.files(name) or ()
        if path.name == "LICENSE"
    ]
