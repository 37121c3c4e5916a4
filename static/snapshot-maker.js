// A worker that makes the snapshot and ends. Its Python is its own, and a worker cannot read the saves.
import { makeSnapshot } from "{{interpreter.js}}";

// Whatever fails, nothing is said: the next visit starts the ordinary way, and tries again.
for (const failure of ["error", "messageerror", "unhandledrejection"]) {
  addEventListener(failure, (event) => {
    event.preventDefault();
    close();
  });
}

addEventListener("message", async ({ data: { wasm, cacheName } }) => {
  globalThis.pyodideWasm = wasm;
  await makeSnapshot(await caches.open(cacheName));
  close();
});
