// The page's side of the service worker. Without one, as over plain HTTP, the site works while it is online.

// After a forced reload no service worker takes the page, so none is waited for long.
const PATIENCE = 1000;

/** Settles once requests pass through the service worker, or will not. @param {URL} root */
export async function useServiceWorker(root) {
  try {
    const { serviceWorker } = navigator;
    const taken = new Promise((done) => {
      serviceWorker.addEventListener("controllerchange", done);
      setTimeout(done, serviceWorker.controller ? 0 : PATIENCE);
    });
    await Promise.race([taken, serviceWorker.register(new URL("service-worker.js", root)).then(() => taken)]);
  } catch {
    // Browsers forbid it on plain HTTP, in some frames and in some private windows.
  }
}

/** Has the rest of the site stored. `<html data-offline>` then says that it is. */
export async function keepForOffline() {
  try {
    const { serviceWorker } = navigator;
    serviceWorker.onmessage = () => document.documentElement.toggleAttribute("data-offline", true);
    (await serviceWorker.ready).active?.postMessage("keep");
  } catch {
    // As above.
  }
}
