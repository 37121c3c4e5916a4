"""The files of PyScript and Pyodide that the site serves, and our few changes to them."""

import re

from courtside.site import npm

Files = dict[str, bytes]

_IN_MEMORY = "Object.assign(new Map,{sync(){},close(){}})"
_PYSCRIPT_CHANGES = [
    # It opens IndexedDB for its package cache and for `pyscript.fs`, and cannot start where storage is
    # blocked. We use neither.
    ("new h(`${c}@${t}`)", _IN_MEMORY, "no IndexedDB"),
    ("new y(eo)", _IN_MEMORY, "no IndexedDB"),
    # It writes out its Python package and compiles it at every start.
    ('ho.join("\\n")', '""', "the pyscript package comes precompiled"),
]
_PYODIDE_CHANGES = [
    # It fetches its WebAssembly in each worker again. static/interpreter.js supplies that ready compiled.
    ('_(e+"pyodide.asm.wasm")', "{response:true}", "the WebAssembly is supplied"),
    # It indexes thousands of functions at every start, for extension modules to link to. We load none.
    ("updateGOT(origExports)", "", "no dynamic linking"),
    # It compiles a small module for each of OpenGL's functions, which Python never calls.
    ("if(entry.value==-1){", 'if(entry.value==-1&&!symName.startsWith("emscripten_gl")){', "no OpenGL"),
]


def _changed(package: npm.Package, files: Files, changes: list[tuple[str, str, str]]) -> Files:
    for old, new, why in changes:
        if sum(content.count(old.encode()) for content in files.values()) != 1:
            raise npm.BuildError(f"{package.name} {package.version} does not hold `{old}` exactly once")
        marked = f"/* Changed by Courtside: {why}. */{new}".encode()
        files = {path: content.replace(old.encode(), marked) for path, content in files.items()}
    return files


def pyodide(package: Files) -> Files:
    scripts = {name: package[name] for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    return _changed(npm.PYODIDE, scripts, _PYODIDE_CHANGES) | {
        "pyodide.asm.wasm": package["pyodide.asm.wasm"]
    }


def pyscript(package: Files) -> Files:
    # The `error` plugin is loaded even to be turned off.
    loaded = filter(re.compile(r"dist/(core|core-.*|error-.*)\.js").fullmatch, package)
    scripts = {path.removeprefix("dist/"): package[path] for path in loaded}
    return _changed(npm.PYSCRIPT, scripts, _PYSCRIPT_CHANGES)


def pyscript_modules(package: Files) -> Files:
    """The `pyscript` Python package."""
    paths = filter(re.compile(r"src/stdlib/pyscript/\w+\.py").fullmatch, package)
    return {path.removeprefix("src/stdlib/"): package[path] for path in paths}
