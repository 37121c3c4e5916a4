// Keeps one whole release in a cache of its own, and serves the site from it.
const RELEASE = "{{release}}";
const FILES = {{files}};
const FAMILY = `courtside ${registration.scope} `;
const CACHE = FAMILY + RELEASE;
// Fetched only when the page asks for it, and kept from then on.
const onDemand = (path) => /^assets\/(decoder|nostr|qr)-/.test(path);

async function verified(path, integrity) {
  const attempt = (cache) => fetch(path, { integrity, cache });
  const unchanged = path.startsWith("assets/") && (await caches.match(path));
  return unchanged || attempt("default").catch(() => attempt("reload"));
}

async function install() {
  // A host may add to the page, so it is checked by its release and not by its hash.
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The page is from another release.");
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]) => {
    const held = () => fetch(path, { integrity, cache: "only-if-cached", mode: "same-origin" }).catch(() => null);
    const file = onDemand(path) ? ((await caches.match(path)) ?? (await held())) : await verified(path, integrity);
    if (file?.ok) await cache.put(path, file);
  };
  await Promise.all(Object.entries(FILES).map(keep));
  await cache.put("./", page);
  // Open pages keep running: their files have other names, and stay cached until they close.
  await skipWaiting();
}

async function respond(request) {
  const path = request.url.slice(registration.scope.length).split(/[?#]/)[0];
  const cache = await caches.open(CACHE);
  if (request.mode === "navigate" && (path === "" || path === "index.html")) {
    return (await cache.match("./")) ?? fetch(request);
  }
  if (request.cache === "reload" && path in FILES) {
    const fresh = await fetch(path, { integrity: FILES[path], cache: "reload" });
    await cache.put(path, fresh.clone());
    return fresh;
  }
  if (onDemand(path) && path in FILES && !(await cache.match(path))) {
    await cache.put(path, await verified(path, FILES[path]));
  }
  return (await cache.match(path)) ?? (await caches.match(path)) ?? fetch(request);
}

async function greeted(page, release) {
  if (release !== RELEASE) return page.postMessage(RELEASE);
  const pages = await clients.matchAll({ includeUncontrolled: true });
  if (pages.length > 1 || registration.installing || registration.waiting) return;
  const names = await caches.keys();
  const older = names.slice(0, names.indexOf(CACHE)).filter((name) => name.startsWith(FAMILY));
  await Promise.all(older.map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(greeted(event.source, event.data)));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) event.respondWith(respond(request));
});
