// Starts Python in the worker. The rest is courtside.browser.worker.
import { loadPyodide } from "{{interpreter.js}}";

// A message with no ticket tells the page that this worker is dead.
addEventListener("unhandledrejection", () => postMessage("{}"));

const worker = loadPyodide().then((python) => python.pyimport("courtside.browser.worker").Worker());
addEventListener("message", async (event) => (await worker).receive(event.data));
