"""Cutting Pyodide's standard library down to what the page and the worker can import."""

import re
from collections.abc import Iterable, Iterator

_IMPORT = re.compile(
    r"^[ \t]*(?:from (?P<base>[\w.]+) import (?P<names>\([^)]*\)|.*)|import (?P<modules>[\w., ]+))",
    re.MULTILINE,
)

_IMPORTED_BY_NAME = """
    _pyodide._future_helper _pyodide.docstring _pyodide.jsbind
    pyodide.code pyodide.ffi.wrappers pyodide.webloop pyodide._package_loader pyodide._state
    _py_warnings _pylong _strptime copyreg importlib.abc importlib.util traceback warnings zipimport
    encodings.ascii encodings.cp437 encodings.cp1252 encodings.latin_1 encodings.raw_unicode_escape
    encodings.unicode_escape encodings.utf_8 encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be
    encodings.utf_16_le encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
"""
"""What the interpreter, Pyodide's JavaScript and the codec registry load with no import statement."""

_NEVER_REACHED = """
    _aix_support _ios_support _osx_support _pydatetime _pyio _pyrepl argparse bdb concurrent.futures.interpreter
    concurrent.futures.process concurrent.interpreters ctypes decimal difflib doctest email fractions getopt gettext
    gzip hashlib http importlib.metadata importlib.readers importlib.resources multiprocessing pdb pickle
    platform plistlib pprint py_compile pydoc pyodide.console pyodide.http rlcompleter runpy statistics
    sysconfig tarfile tracemalloc unittest urllib xml asyncio.windows_events asyncio.windows_utils
"""
"""Named only in self-tests, debuggers, other platforms' branches and features that we do not use."""

_FROZEN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap importlib._bootstrap_external
    importlib.machinery importlib.util io ntpath os posixpath site stat zipimport
"""
"""Built into the interpreter, which never reads the library's copies."""


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imports(path: str, source: bytes) -> Iterator[str]:
    """Every name in an import statement, by pattern: this Python may not parse a newer one's source."""
    for found in _IMPORT.finditer(source.decode(errors="replace")):
        if found["modules"]:
            yield from (part.split()[0] for part in found["modules"].split(",") if part.strip())
            continue
        base = found["base"].lstrip(".")
        if dots := len(found["base"]) - len(base):
            base = ".".join(filter(None, [*path.split("/")[:-dots], base]))
        yield base
        yield from (f"{base}.{name}" for name in re.findall(r"\w+", found["names"]))


def needed(library: dict[str, bytes], programs: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """The files of `library` that `programs` can reach."""
    paths = {_module(path): path for path in library if path.endswith(".py")}
    unreached = tuple(f"{name}." for name in _NEVER_REACHED.split())
    queue = _IMPORTED_BY_NAME.split() + [name for program in programs for name in _imports(*program)]
    kept: dict[str, bytes] = {}
    while queue:
        name = queue.pop()
        path = paths.get(name)
        if path and path not in kept:
            kept[path] = library[path]
            queue.append(name.rpartition(".")[0])
            queue += [name for name in _imports(path, library[path]) if not f"{name}.".startswith(unreached)]
    return {path: source for path, source in kept.items() if _module(path) not in _FROZEN.split()}
