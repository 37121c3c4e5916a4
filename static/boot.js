// The loading screen: it fetches the runtime with progress, starts PyScript, and explains a failure.
(() => {
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const here = document.currentScript.src;
  const asset = (name) => new URL(name, here).href;
  const ready = () => root.hasAttribute("data-ready");
  const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
  const STALL_MS = 40000;

  let workers;
  try {
    workers = navigator.serviceWorker;
  } catch {
    // Blocking storage blocks service workers too. The page works without one.
  }
  // On a return every file is at hand and has been checked, so there is no download to show.
  const kept = Boolean(workers?.controller);

  // The home page, the rules and the ways into a room are in index.html, so they work before Python does.
  function showEarlyPage() {
    const [section, part] = location.hash.replace(/^#\/?/, "").split("/");
    const room = { "": "room", join: "join" }[part ?? ""];
    root.dataset.page = { "": "home", rules: "rules", room }[section] ?? "other";
    if (!ready() && part) byId(`rules-${part}`)?.scrollIntoView();
  }
  addEventListener("hashchange", showEarlyPage);
  showEarlyPage();
  parsed.then(showEarlyPage);

  // Python draws the page afresh. If that comes between the press and the release of a mouse, no click follows.
  let pressed;
  addEventListener("mousedown", (event) => {
    const plain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey);
    pressed = plain && !ready() ? event.target.closest?.("a[href^='#']") : null;
  });
  addEventListener("mouseup", (event) => {
    if (pressed && !pressed.isConnected && event.target.closest?.("a")?.hash === pressed.hash) {
      location.hash = pressed.hash;
    }
  });

  // A name can be typed and sent before Python is here. Both are then done again, on the form that Python draws.
  let early;
  addEventListener("focusin", ({ target }) => target.dataset?.earlyFor && (early = target));
  addEventListener("hashchange", () => (early = null));
  addEventListener("submit", (event) => {
    if (ready()) return;
    event.preventDefault();
    early = event.target.querySelector("input");
    for (const button of event.target.querySelectorAll("button")) {
      button.toggleAttribute("data-pressed", button === event.submitter);
    }
  });
  addEventListener("courtside:ready", () => {
    const field = early && byId(early.dataset.earlyFor);
    if (!field) return;
    if (early.value) {
      field.value = early.value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    field.focus();
    field.setSelectionRange(early.selectionStart, early.value ? early.selectionEnd : field.value.length);
    const words = early.form.querySelector("[data-pressed]")?.textContent;
    [...field.form.querySelectorAll("button")].find((button) => button.textContent === words)?.click();
  });

  // Long saves that have moved to IndexedDB, each by the note that stands for it in localStorage. They are read
  // here so that they are at hand when Python starts, or fails to. browser/storage.py decides what moves.
  const archive = (window.savesArchive = {
    bytes: new Map(),
    ask: (mode, method, ...args) =>
      new Promise((done, failed) => {
        const opening = indexedDB.open("courtside");
        opening.onupgradeneeded = () => opening.result.createObjectStore("saves");
        opening.onerror = () => failed(opening.error);
        opening.onsuccess = () => done(opening.result);
      }).then((database) =>
        new Promise((done, failed) => {
          const transaction = database.transaction("saves", mode, { durability: "strict" });
          const request = transaction.objectStore("saves")[method](...args);
          transaction.oncomplete = () => done(request.result);
          transaction.onabort = () => failed(transaction.error);
        }).finally(() => database.close()),
      ).catch((cause) => {
        // Pyodide does not take Chrome's QuotaExceededError for an error, and Python would wait for ever.
        throw new Error(String(cause));
      }),
    notes: () => Object.values(localStorage).filter((text) => text.startsWith("archived:")),
    async read() {
      const read = async (note) => archive.bytes.set(note, await archive.ask("readonly", "get", note));
      await Promise.all(archive.notes().filter((note) => !archive.bytes.has(note)).map(read));
    },
  });

  // The same file as "Back up all" writes, and so without Discord's webhooks.
  async function offerSaves() {
    await archive.read().catch(() => {});
    const saves = {};
    for (const [key, text] of Object.entries(localStorage)) {
      if (!key.startsWith("courtside:") || {{secrets}}.some((kind) => `${key}:`.includes(`:${kind}:`))) continue;
      const archived = archive.bytes.get(text);
      saves[key.slice("courtside:".length)] = archived ? new TextDecoder().decode(archived) : text;
    }
    if (Object.keys(saves).every((key) => key.startsWith("setting:"))) return;
    const file = new Blob([JSON.stringify({ format: "courtside-backup", version: 1, saves }, null, 1)]);
    const link = { className: "button", textContent: "Back up my saves", download: "courtside-backup.json" };
    byId("trouble-actions").append(Object.assign(document.createElement("a"), link, { href: URL.createObjectURL(file) }));
  }

  async function fail(cause) {
    await parsed;
    if (!byId("trouble").hidden) return;
    byId("trouble-title").textContent = ready() ? "Something went wrong." : "Courtside could not load.";
    byId("trouble-cause").textContent = String(cause?.message ?? cause).trim().split("\n").pop();
    byId("trouble").hidden = false;
    root.dataset.failed = "";
    scrollTo(0, 0);
    offerSaves().catch(() => {}); // Where storage is blocked there are no saves.
  }
  const ours = (error) => !ready() || error?.name === "PythonError" || error?.pyodide_fatal_error;
  addEventListener("error", (event) => ours(event.error) && fail(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => ours(event.reason) && fail(event.reason));
  addEventListener("py:done", () => ready() || fail("Python stopped while it was starting."), true);

  const sizes = {{sizes}};
  const network = fetch.bind(window);
  async function retry() {
    byId("retry").disabled = true;
    // A damaged file may sit in a cache that would serve it for ever.
    const refetch = (name) => network(asset(name), { cache: "reload" }).then((response) => response.blob());
    const forget = () => import(asset("{{snapshot.js}}")).then((snapshot) => snapshot.discard());
    await Promise.allSettled([forget(), ...(ready() ? [] : Object.keys(sizes).map(refetch))]);
    location.reload();
  }
  parsed.then(() => byId("retry").addEventListener("click", retry));

  let stall;
  function advance(share, step) {
    byId("loading-bar").value = share;
    byId("loading-step").textContent = step;
    clearTimeout(stall);
    stall = setTimeout(() => ready() || fail("Nothing has arrived for a while. Check your connection."), STALL_MS);
  }

  // A return most likely has the app in its snapshot.
  const large = ["{{pyodide/pyodide.asm.wasm}}", "{{stdlib.zip}}", ...(kept ? [] : ["{{app.pack}}"])];
  const total = large.reduce((sum, name) => sum + sizes[name], 0);
  let received = 0;
  async function follow(name, body) {
    let size = 0;
    const reader = body.getReader();
    for (let part; (part = await reader.read().catch(() => ({})))?.value; ) {
      size += part.value.length;
      received += part.value.length;
      const share = received / total;
      advance(0.85 * share, share < 1 ? `Loading the games: ${Math.floor(100 * share)}%` : "Starting Python");
    }
    if (size !== sizes[name]) fail(`The file ${name.split("/").pop()} was cut off.`);
  }

  async function download(name) {
    const response = await network(asset(name)).catch(() => null);
    if (!response?.ok) throw new Error(`The file ${name.split("/").pop()} is missing, or you are offline.`);
    if (!kept) follow(name, response.clone().body);
    return response;
  }

  function compile(response) {
    if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
    return response.arrayBuffer().then(WebAssembly.compile); // Some hosts do not know the type.
  }

  async function start() {
    parsed.then(() => (kept ? advance(0.85, "Starting Python") : advance(0, "Loading the games")));
    // Everything is asked for at once. When Pyodide asks in its turn, it is handed what is on its way.
    const snapshot = import(asset("{{snapshot.js}}"));
    window.savesAtHand = archive.read().catch(() => {}); // Python says so if it needs one that could not be read.
    const early = new Map(large.map((name) => [asset(name), download(name)]));
    const compiled = early.get(asset(large[0])).then(compile);
    window.pyodideWasm = compiled;
    for (const name of Object.keys(sizes).filter((name) => /(pyscript|pyodide|patch).*js$/.test(name))) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: asset(name) }));
    }
    window.fetch = (url, options) => {
      const coming = early.get(String(url));
      early.delete(String(url)); // A body can be read once, and Pyodide starts twice if the snapshot is refused.
      return coming ?? network(url, options);
    };
    const scripts = [import(asset("{{interpreter.js}}")), parsed.then(() => import(asset("{{pyscript.js}}")))];
    const handOn = compiled.then((module) => (window.pyodideWasm = module)); // A promise cannot go to a worker.
    await Promise.all([snapshot, handOn, ...early.values(), ...scripts]);
  }

  async function keepForNextTime() {
    const release = document.querySelector("meta[name=courtside-release]").content;
    // The service worker answers only when it holds another release than this page.
    const greet = () => workers.controller?.postMessage(release);
    workers.addEventListener("message", () => dispatchEvent(new Event("courtside:update")));
    workers.addEventListener("controllerchange", greet);
    workers.startMessages();
    greet();
    const registration = await workers.register("sw.js");
    if (registration && !performance.getEntriesByName("courtside:snapshot").length) {
      const maker = new Worker(asset("{{snapshot-maker.js}}"), { type: "module" });
      // It goes into the service worker's cache, and so is deleted with its release.
      maker.postMessage({ wasm: window.pyodideWasm, cacheName: `courtside ${registration.scope} ${release}` });
    }
    await registration?.update();
  }

  addEventListener("courtside:ready", () => {
    clearTimeout(stall);
    window.fetch = network;
    byId("trouble").hidden = true;
    byId("trouble-actions").replaceChildren(byId("retry"));
    delete root.dataset.failed;
    if (workers) keepForNextTime().catch(() => {});
  });

  // OffscreenCanvas came with Safari 16.4, and :has() with Firefox 121. Chrome says its version.
  const chrome = Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1] ?? Infinity);
  const capable = window.WebAssembly && window.OffscreenCanvas && CSS.supports("selector(:has(a))") && chrome >= 114;

  // On a first visit the first paint comes first. A tab in the background has no frames, so it waits for none.
  const begin = () => start().catch(fail);
  if (!capable) {
    parsed.then(() => {
      byId("retry").remove();
      fail(byId("needs").textContent);
    });
  } else if (kept) begin();
  else parsed.then(() => (document.hidden ? begin() : requestAnimationFrame(() => setTimeout(begin))));
})();
