"""Reading the FILE argument, with errors that name it."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from courtside.base.errors import InputError, at
from courtside.base.fields import documents
from courtside.base.files import FILE_LIMIT, check_size, json_text


def file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the file to read, or - for standard input")
    parser.add_argument("--json", action="store_true", help="answer in JSON")


def file_name(path: str) -> str:
    return "stdin" if path == "-" else path


def read_bytes(path: str, most: int = FILE_LIMIT + 1) -> bytes:
    """The file's content, or its first `most` bytes. One over the limit is refused, unread if it has a size."""
    try:
        if path == "-":
            content = sys.stdin.buffer.read(most)
        else:
            check_size(Path(path).stat().st_size)
            with Path(path).open("rb") as file:
                content = file.read(most)
    except OSError as error:
        raise InputError(error.strerror or "it cannot be read") from None
    check_size(len(content))
    return content


def for_each_script(path: str, handle: Callable[[object], None]) -> None:
    with at(file_name(path)):
        line = 0
        for line, script in documents(json_text(read_bytes(path), "a script in JSON")):
            with at(f"line {line}"):
                handle(script)
        if not line:
            raise InputError("the file is empty")
