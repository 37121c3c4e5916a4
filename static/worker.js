// Starts Python in the worker. The rest is courtside.browser.worker.
import "{{snapshot.js}}"; // It begins to read while the interpreter loads.

// A message with no ticket tells the page that this worker is dead.
for (const failure of ["unhandledrejection", "messageerror"]) addEventListener(failure, () => postMessage("{}"));

async function start() {
  const { loadPyodide } = await import("{{interpreter.js}}");
  return (await loadPyodide()).pyimport("courtside.browser.worker").Worker();
}

let worker;
addEventListener("message", async ({ data }) => {
  if (data instanceof WebAssembly.Module) globalThis.pyodideWasm = data;
  worker ??= start();
  if (typeof data === "string") (await worker).receive(data);
});
