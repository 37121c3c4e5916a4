// Starts Python in the worker. The rest is courtside.browser.worker.
import { loadPyodide } from "{{interpreter.js}}";

// A message with no ticket tells the page that this worker is dead.
const die = () => postMessage("{}");
addEventListener("unhandledrejection", die);

// Pyodide only logs a failure here and then hangs, and some hosts do not know the type of a .wasm file.
WebAssembly.instantiateStreaming = async (response, imports) =>
  WebAssembly.instantiate(await (await response).arrayBuffer(), imports).catch(die);

const worker = loadPyodide().then((python) => python.pyimport("courtside.browser.worker").Worker());
addEventListener("message", async (event) => (await worker).receive(event.data));
