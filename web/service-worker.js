// Keeps a whole release for offline use. scripts/assemble fills in the two placeholders.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `oddsmith ${scope.registration.scope} `;
const CACHE = `${PREFIX}%RELEASE%`;
const FILES = ["./", ..."%FILES%".split(" ")];
/** How long a poor connection may keep the page waiting. */
const PATIENCE_MS = 2500;

/** Read at once: a browser holds only a few connections, and an unread response keeps its own. @param {string} file */
async function fetchWhole(file) {
  const response = await fetch(file, { cache: "no-cache", priority: "low" });
  return new Response(await response.blob(), response);
}

async function install() {
  const responses = await Promise.all(FILES.map(fetchWhole));
  const page = await responses[0].clone().text();
  if (!responses.every((response) => response.ok) || !page.includes("assets-%RELEASE%/")) {
    throw new Error("The host does not have this release whole.");
  }
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map((response, index) => cache.put(FILES[index], response)));
  await scope.skipWaiting();
}

/** An open tab may yet load a view from its own release, so it holds a lock on that. The last release stays for one still starting. */
async function activate() {
  const { held = [] } = await navigator.locks.query();
  const isInUse = (/** @type {string} */ cache) => held.some(({ name }) => name?.endsWith(`/assets-${cache.slice(PREFIX.length)}/`));
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).filter((name) => !isInUse(name)).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** The network's answer, so that a new release shows at once, or else the kept one. @param {Request} request @param {string} file */
async function freshOrKept(request, file) {
  const kept = await caches.match(file, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then(
    (response) => (response.status < 400 ? response : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

/** @param {Request} request @param {string} file */
async function respond(request, file) {
  if (!file.startsWith("./assets-")) return freshOrKept(request, file === "./index.html" ? "./" : file);
  return (await caches.match(file, { ignoreVary: true })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const file = `./${url.slice(scope.registration.scope.length).split(/[?#]/)[0]}`;
  const isOurs = FILES.includes(file) || file === "./index.html" || file.startsWith("./assets-");
  if (method === "GET" && url.startsWith(scope.registration.scope) && isOurs) {
    event.respondWith(respond(event.request, file));
  }
});
