// Python's memory with the whole app imported, kept so that the next start can skip the importing.
// It is only a cache: whoever cannot have it starts the ordinary way.

// Memory fits only the files that it was made from, and the browser that made it.
const NAME = new URL("python-{{fits}}.snapshot", import.meta.url).href;
const BROWSER = encodeURIComponent(navigator.userAgent);

// Against accidents only. `crypto.subtle` would copy all the bytes first, and takes several times as long.
export function checksum(bytes) {
  const words = new Int32Array(bytes);
  let sum = words.length;
  for (let at = 0; at < words.length; at++) sum = Math.imul(sum ^ (sum >>> 15) ^ words[at], 0x01000193);
  return String(sum);
}

async function read() {
  const found = await caches.match(NAME);
  if (!found) return;
  const bytes = await found.arrayBuffer();
  const sound = found.headers.get("Browser") === BROWSER && found.headers.get("Checksum") === checksum(bytes);
  if (!sound) throw new Error("The snapshot is stale or damaged.");
  return bytes;
}

export async function discard() {
  try {
    for (const name of await caches.keys()) await (await caches.open(name)).delete(NAME);
  } catch {
    // Storage is blocked, or the origin is not secure.
  }
}

// It is read while the rest of the runtime loads.
let coming = read().catch(discard);

/** The stored bytes, if there are any. They are given once, so that they need not stay in memory. */
export function take() {
  const taken = coming;
  coming = undefined;
  return taken;
}

// Pyodide's snapshot is a header and then all of memory. Half of that is an idle stack and unused heap, so we
// store the header, what lies below the stack, and the heap in use.

export async function keep(cache, python) {
  const engine = python._module;
  const whole = python.makeMemorySnapshot();
  const memory = whole.subarray(whole.length - engine.HEAPU8.length);
  const bytes = await new Blob([
    whole.subarray(0, memory.byteOffset + engine._emscripten_stack_get_end()),
    memory.subarray(engine._emscripten_stack_get_base(), engine._sbrk(0)),
  ]).arrayBuffer();
  await cache.put(NAME, new Response(bytes, { headers: { Browser: BROWSER, Checksum: checksum(bytes) } }));
}

/** The options with which `loadPyodide` starts from `bytes`. `create` makes its Emscripten module. */
export function restoring(bytes, create) {
  const headerSize = new Uint32Array(bytes, 0, 2)[1];
  const header = new Uint8Array(bytes.slice(0, headerSize));
  let memory = new Uint8Array(bytes, headerSize);
  async function createPyodideModule(settings) {
    const engine = await create(settings);
    const [stackEnd, heapStart] = [engine._emscripten_stack_get_end(), engine._emscripten_stack_get_base()];
    const size = heapStart + memory.length - stackEnd;
    if (size > engine.HEAPU8.length) engine.growMemory(size);
    engine.HEAPU8.set(memory.subarray(0, stackEnd));
    engine.HEAPU8.set(memory.subarray(stackEnd), heapStart);
    memory = null; // Pyodide holds on to its options.
    return engine;
  }
  return { _loadSnapshot: header, createPyodideModule };
}
