// Pyodide with our precompiled standard library and the app on its path, for PyScript and the worker.
import { loadPyodide as load, version } from "{{pyodide/pyodide.mjs}}";

const asset = (name) => new URL(name, import.meta.url).href;
const APP = "/lib/courtside.zip";

async function loadPyodide(options = {}) {
  const app = fetch(asset("{{app.zip}}")).then((response) => response.arrayBuffer());
  const indexURL = new URL(".", asset("{{pyodide/pyodide.mjs}}")).href;
  return load({
    ...options,
    indexURL,
    packageBaseUrl: indexURL,
    stdLibURL: asset("{{stdlib.zip}}"),
    lockFileContents: {{lock}},
    env: { PYTHONPATH: APP },
    fsInit: async (files) => files.writeFile(APP, new Uint8Array(await app)),
  });
}

export { loadPyodide, version };
