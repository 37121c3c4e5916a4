"""Precompiling Python for the browser, where compiling is most of the start-up time.

Bytecode is particular to a Python version, so the pinned Pyodide makes it, under Node.js.
"""

import hashlib
import io
import json
import sys
import tempfile
import zipfile
from pathlib import Path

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


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes, and so the same hashed name."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], zipfile.ZIP_DEFLATED)
    return out.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {path: archive.read(path) for path in archive.namelist()}
