// Puts a page component into a document.

import { h, pageTop } from "../common/dom.js";
import { createHost } from "./host.js";

/** @typedef {{ destroy?: () => void, update?: (props: any) => void }} Mounted */

/**
 * @param {Element | ShadowRoot} container An element gets a shadow root.
 * @param {string} name The component's folder.
 * @param {import("./host.js").Platform} platform
 * @param {unknown} [props]
 * @returns {Promise<Required<Mounted>>}
 */
export async function mountPage(container, name, platform, props) {
  const root =
    container instanceof ShadowRoot ? container : (container.shadowRoot ?? container.attachShadow({ mode: "open" }));
  /** @type {HTMLElement[]} */
  const sheets = [];
  /** @param {string} path */
  const loadStyle = (path) =>
    new Promise((done) => {
      const href = new URL(`../${path}`, import.meta.url).href;
      sheets.push(root.appendChild(h("link", { rel: "stylesheet", href, onload: done, onerror: done })));
    });
  const common = loadStyle("common/common.css");
  const component = await import(`../${name}/page.js`).catch((error) => {
    // A browser never asks again for a module that it failed to get.
    root.append(h("p", { role: "alert" }, "This page did not arrive whole. Reload it; your work is kept."));
    throw error;
  });
  await Promise.all([common, .../** @type {string[]} */ ([...new Set(component.styles ?? [])]).map(loadStyle)]);

  /** @param {unknown} props */
  function start(props) {
    const life = new AbortController();
    const element = root.appendChild(h("div", { class: "page" }));
    // For the class `fills-window`.
    const fit = () => element.style.setProperty("--page-top", `${Math.ceil(pageTop(element))}px`);
    addEventListener("resize", fit, { signal: life.signal });
    fit();
    /** @type {Mounted | undefined} */
    const mounted = component.mount(element, createHost(platform, life.signal), props);
    requestAnimationFrame(fit);
    return {
      mounted,
      stop() {
        life.abort();
        mounted?.destroy?.();
        element.remove();
      },
    };
  }

  let running = start(props);
  return {
    update(props) {
      if (running.mounted?.update) return running.mounted.update(props);
      running.stop();
      running = start(props);
    },
    destroy() {
      running.stop();
      for (const sheet of sheets) sheet.remove();
    },
  };
}
