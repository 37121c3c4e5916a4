"""The Python that the browser gets: cut down to what it can import, and precompiled, since compiling is slow.

Bytecode is particular to a Python version, so the pinned Pyodide makes it, under Node.js.
"""

import gzip
import hashlib
import io
import json
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from courtside.site import npm

_COMPILE = """
import ast, importlib.util, json, marshal

UNCHECKED = importlib.util.MAGIC_NUMBER + b"\\1" + bytes(11)

for key, path in json.load(open("/build/jobs.json")).items():
    tree = ast.parse(open(f"/build/{key}.py", "rb").read(), path)
    if path.startswith("courtside/"):  # Each annotated function would carry a second one, for its annotations.
        for node in ast.walk(tree):
            if isinstance(node, ast.arg):
                node.annotation = None
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                node.returns = None
    for node in ast.walk(tree):  # A dataclass that has no docstring would spend time on writing itself one.
        if isinstance(node, ast.ClassDef) and "dataclass" in " ".join(map(ast.unparse, node.decorator_list)):
            node.body += ast.increment_lineno(ast.parse("__doc__ = '-'"), node.end_lineno - 1).body
    code = compile(tree, path, "exec", optimize=0 if "pyodide/" in path else 2)  # Pyodide reads its docstrings.
    with open(f"/build/{key}.pyc", "wb") as out:
        out.write(UNCHECKED + marshal.dumps(code))
"""
_RUNNER = f"""
import {{ loadPyodide }} from "./pyodide.mjs";
const python = await loadPyodide({{ env: {{ PYTHONNODEBUGRANGES: "1" }} }}); // Tracebacks keep lines, not columns.
python.mountNodeFS("/build", process.argv[2]);
python.runPython({json.dumps(_COMPILE)});
"""


def compiled(files: dict[str, bytes], pyodide: dict[str, bytes]) -> dict[str, bytes]:
    """`files`, with each .py replaced by its .pyc."""
    cache = npm.cache_dir() / f"bytecode-{npm.PYODIDE.version}"
    cache.mkdir(exist_ok=True)
    keys = {
        path: hashlib.sha256(f"{_RUNNER}\0{path}\0".encode() + source).hexdigest()[:32]
        for path, source in files.items()
        if path.endswith(".py")
    }
    if missing := {key: path for path, key in keys.items() if not (cache / f"{key}.pyc").exists()}:
        print(f"Compiling {len(missing)} Python files for the browser", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=cache) as name:
            folder = Path(name)
            inputs = pyodide | {f"{key}.py": files[path] for key, path in missing.items()}
            inputs |= {"jobs.json": json.dumps(missing).encode(), "compile.mjs": _RUNNER.encode()}
            for filename, content in inputs.items():
                (folder / filename).write_bytes(content)
            npm.run_tool("node", folder / "compile.mjs", folder, purpose="compile Python for the browser")
            for key in missing:
                (folder / f"{key}.pyc").replace(cache / f"{key}.pyc")
    data = {path: content for path, content in files.items() if path not in keys}
    return data | {f"{path}c": (cache / f"{key}.pyc").read_bytes() for path, key in keys.items()}


def zipped(files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """The same files always give the same bytes, and so the same hashed name."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], method, compresslevel=9)
    return out.getvalue()


def packed(files: dict[str, bytes]) -> bytes:
    """A zip that is gzipped as a whole. It is smaller, and the browser unpacks it faster than Python would."""
    return gzip.compress(zipped(files, zipfile.ZIP_STORED), mtime=0)


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}


_IMPORT = re.compile(
    r"^[ \t]*(?:from (?P<base>[\w.]+) import (?P<names>\([^)]*\)|.*)|import (?P<modules>[\w., ]+))",
    re.MULTILINE,
)

_IMPORTED_BY_NAME = """
    _pyodide._future_helper _pyodide.docstring _pyodide.jsbind
    pyodide.code pyodide.ffi.wrappers pyodide.webloop pyodide._package_loader pyodide._state
    _py_warnings _pylong copyreg importlib.abc importlib.util traceback warnings zipimport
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
    concurrent.futures.thread pyodide._nodesock_transport shutil
"""
"""Named only in self-tests, debuggers, other platforms' branches and features that we do not use."""

_FROZEN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap importlib._bootstrap_external
    importlib.machinery importlib.util io ntpath os posixpath site stat zipimport
"""
"""Built into the interpreter, which never reads the library's copies."""

_NO_USE_IN_A_PAGE = """
    selectors socket subprocess asyncio.base_events asyncio.base_subprocess
    asyncio.selector_events asyncio.streams asyncio.subprocess
"""
"""Sockets, processes and asyncio's own loop, which asyncio imports though Pyodide brings another loop."""

_HOLLOW = b"""
__all__ = ()

def refuse(self, *args, **keywords):
    raise NotImplementedError(f"{__name__} is left out of the site's Python")

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return type(name, (), {"__init__": refuse})
"""
"""A module whose every name can be imported and subclassed, but not used."""

_NO_PACKAGES = b"""
from pyodide_js import loadedPackages  # A snapshot is refused without it.

SITE_PACKAGES = DSO_DIR = object()

def init_loaded_packages():
    pass
"""
"""All that Pyodide's start asks of its package loader, which would import zipfile, shutil, tempfile and pathlib."""

_STAND_INS = dict.fromkeys(_NO_USE_IN_A_PAGE.split(), _HOLLOW) | {"pyodide._package_loader": _NO_PACKAGES}


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imports(path: str, source: bytes) -> Iterator[str]:
    """Every name in an import statement, by pattern: this Python may not parse a newer one's source."""
    if b".strptime(" in source:  # datetime imports it from C.
        yield "_strptime"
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
    queue = [name for program in programs for name in _imports(*program)]
    if hollow := sorted(_STAND_INS.keys() & queue):
        raise npm.BuildError(f"the app imports {', '.join(hollow)}, which the site's Python leaves out")
    queue += _IMPORTED_BY_NAME.split()
    kept: dict[str, bytes] = {}
    while queue:
        name = queue.pop()
        path = paths.get(name)
        if path and path not in kept:
            kept[path] = _STAND_INS.get(name, library[path])
            queue.append(name.rpartition(".")[0])
            queue += [name for name in _imports(path, kept[path]) if not f"{name}.".startswith(unreached)]
    return {path: source for path, source in kept.items() if _module(path) not in _FROZEN.split()}


class OnDemand(NamedTuple):
    """`blank` is a file of its own that would bring in much that we do not use."""

    distributions: tuple[str, ...]
    module: str
    blank: str


ON_DEMAND = {
    "decoder": OnDemand(("beautifulsoup4", "typing_extensions"), "bs4.dammit", "bs4/__init__.py"),
    "qr": OnDemand(("segno",), "segno", "segno/writers.py"),
}
"""The libraries that the page fetches when it first opens a file, and when it first shows a QR code."""


def on_demand(library: OnDemand, standard: dict[str, bytes]) -> dict[str, bytes]:
    """What it imports of its own files, as they are installed here, and of the `standard` library."""
    paths = (path for name in library.distributions for path in metadata.files(name) or ())
    own = {path.as_posix(): path.read_binary() for path in paths if path.suffix == ".py"}
    return needed(standard | own | {library.blank: b""}, [("page.py", f"import {library.module}".encode())])


def on_demand_licences() -> list[tuple[str, str]]:
    return [
        (f"{name} {metadata.version(name)}", path.read_text(encoding="utf-8"))
        for library in ON_DEMAND.values()
        for name in library.distributions
        for path in metadata.files(name) or ()
        if path.name == "LICENSE"
    ]
