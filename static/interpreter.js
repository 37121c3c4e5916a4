// Pyodide with our precompiled standard library and the app on its path, for PyScript and the workers.
import * as snapshot from "{{snapshot.js}}";
import createEngine from "{{pyodide/pyodide.asm.mjs}}";
import { loadPyodide as load, version } from "{{pyodide/pyodide.mjs}}";

const asset = (name) => new URL(name, import.meta.url).href;
const download = (name) => fetch(asset(name)).then((response) => response.arrayBuffer());
const APP = "/lib/courtside.zip";

// Where it can, Pyodide runs each task on a stack of its own, so that Python may block. Ours never does, and Chromium
// now and then reads past the end of such a stack, which crashes the tab.
delete WebAssembly.Suspending;

// The loading screen compiles `pyodideWasm` once, and the page hands it to its workers.
function useCompiledWasm() {
  const compiled = Promise.resolve(
    globalThis.pyodideWasm ?? download("{{pyodide/pyodide.asm.wasm}}").then(WebAssembly.compile),
  );
  WebAssembly.instantiateStreaming = (_response, imports) =>
    compiled
      .then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }))
      .catch(reportError); // Pyodide would only log it, and then hang.
}

async function unpackApp() {
  const { body } = await fetch(asset("{{app.pack}}"));
  return new Uint8Array(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

function start(options) {
  const app = options._loadSnapshot ? null : unpackApp(); // A snapshot holds all of the app already.
  const indexURL = new URL(".", asset("{{pyodide/pyodide.mjs}}")).href;
  return load({
    ...options,
    indexURL,
    packageBaseUrl: indexURL,
    stdLibURL: asset("{{stdlib.zip}}"),
    lockFileContents: {{lock}},
    env: { PYTHONPATH: APP },
    async fsInit(files) {
      if (app) files.writeFile(APP, await app, { canOwn: true });
      await globalThis.savesAtHand;
    },
  });
}

async function loadPyodide(options = {}) {
  useCompiledWasm();
  const stored = await snapshot.take();
  if (stored) {
    try {
      const python = await start({ ...options, ...snapshot.restoring(stored, createEngine) });
      python.pyimport("courtside.browser.snapshot").resume();
      performance.mark("courtside:snapshot");
      return python;
    } catch {
      await snapshot.discard();
    }
  }
  return start(options);
}

async function makeSnapshot(cache) {
  useCompiledWasm();
  const python = await start({ _makeSnapshot: true });
  python.pyimport("courtside.browser.snapshot").prepare();
  await snapshot.keep(cache, python);
}

export { loadPyodide, makeSnapshot, version };
