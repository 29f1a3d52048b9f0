// Keeps the site for use offline. It knows no build: files lie in folders that are named after their content, and
// pages come from the host whenever it answers. A classic script, since Firefox has no modules here.

const scope = /** @type {any} */ (self);
const ROOT = scope.registration.scope;
const LASTING = /^(course|runtime)-[0-9a-f]+\//;
// A connection that is there but carries nothing must not hold up a stored page.
const PATIENCE = 3000;

const store = () => caches.open(`ufpm ${ROOT}`);

scope.addEventListener("install", () => scope.skipWaiting());
scope.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("message", (/** @type {any} */ event) =>
  event.waitUntil(
    keep().then(
      () => event.source.postMessage("kept"),
      () => {},
    ),
  ),
);
scope.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (LASTING.test(request.url.slice(ROOT.length))) event.respondWith(file(request.url));
});

/** @param {string} url */
async function file(url) {
  const cache = await store();
  const stored = await cache.match(url);
  if (stored) return stored;
  const response = await fetch(url);
  // A full disk must not fail the request.
  if (response.ok) cache.put(url, response.clone()).catch(() => {});
  return response;
}

/** @param {Request} request */
async function page(request) {
  const url = new URL(request.url);
  const folder = url.pathname.replace(/\/?(index\.html)?$/, "/");
  const stored = await (await store()).match(url.origin + folder);
  if (!stored) return fetch(request);
  // As a host does, so that the page's relative addresses hold.
  if (!url.pathname.startsWith(folder)) return Response.redirect(url.origin + folder + url.search);
  const fresh = fetch(url.origin + folder, { cache: "no-cache" }).then(
    (response) => (response.ok && !response.redirected ? response : stored),
    () => stored,
  );
  return Promise.race([fresh, new Promise((done) => setTimeout(done, PATIENCE, stored))]);
}

/** Stores the host's build, its pages last, and only then lets go of the one before. */
async function keep() {
  const cache = await store();
  const manifest = await (await fetch(`${ROOT}ufpm-site.json`, { cache: "no-cache" })).json();
  /** @type {string[][]} */
  const [files, pages] = [manifest.files, manifest.pages].map((names) =>
    names.map((/** @type {string} */ name) => ROOT + name),
  );
  const stored = new Set((await cache.keys()).map((request) => request.url));
  await cache.addAll(files.filter((url) => !stored.has(url)));
  await cache.addAll(pages.map((url) => new Request(url, { cache: "no-cache" })));
  for (const url of stored) if (!files.includes(url) && !pages.includes(url)) await cache.delete(url);
}
