// Pyodide with our precompiled standard library and the app on its path, for PyScript and the workers.
import * as snapshot from "{{snapshot.js}}";
import createEngine from "{{pyodide/pyodide.asm.mjs}}";
import { loadPyodide as load, version } from "{{pyodide/pyodide.mjs}}";

const asset = (name) => new URL(name, import.meta.url).href;
const APP = "/lib/courtside.zip";

// Pyodide only logs a failure here and then hangs, and some hosts do not know the type of a .wasm file.
// On the page, the loading screen sees to both.
if (!globalThis.document) {
  WebAssembly.instantiateStreaming = (response, imports) =>
    response
      .then((file) => file.arrayBuffer())
      .then((bytes) => WebAssembly.instantiate(bytes, imports))
      .catch(reportError);
}

function start(options) {
  const app = fetch(asset("{{app.zip}}")).then((response) => response.arrayBuffer());
  const indexURL = new URL(".", asset("{{pyodide/pyodide.mjs}}")).href;
  return load({
    ...options,
    indexURL,
    packageBaseUrl: indexURL,
    stdLibURL: asset("{{stdlib.zip}}"),
    lockFileContents: {{lock}},
    env: { PYTHONPATH: APP },
    fsInit: async (files) => files.writeFile(APP, new Uint8Array(await app), { canOwn: true }),
  });
}

async function loadPyodide(options = {}) {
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
  const python = await start({ _makeSnapshot: true });
  python.pyimport("courtside.browser.snapshot").prepare();
  await snapshot.keep(cache, python);
}

export { loadPyodide, makeSnapshot, version };
