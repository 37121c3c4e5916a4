"""The library that turns a file's bytes into text. The page fetches it when a file is first opened."""

from importlib import metadata

NAME = "charset-normalizer"


def sources() -> dict[str, bytes]:
    """Its Python files as they are installed here, less its command line."""
    paths = (path for path in metadata.files(NAME) or () if path.suffix == ".py" and len(path.parts) == 2)
    return {path.as_posix(): path.read_binary() for path in paths if path.stem != "__main__"}


def licence() -> tuple[str, str]:
    path = next(path for path in metadata.files(NAME) or () if path.name == "LICENSE")
    return f"{NAME} {metadata.version(NAME)}", path.read_text(encoding="utf-8")
