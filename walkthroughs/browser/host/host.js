// What a page component may ask of its surroundings: the same in the app and on the static site.

import { h } from "../common/dom.js";
import { Caller } from "./calls.js";
import { Navigation } from "./navigation.js";

export { CallError, messageOf } from "./calls.js";

/** @typedef {import("./address.js").Changes} Changes */
/** @typedef {ReturnType<typeof createHost>} Host */
/**
 * All that differs between the app and the static site.
 * @typedef {object} Platform
 * @property {"app" | "site"} kind
 * @property {string[]} [lacking] The pages that it does not have.
 * @property {{ title: string, data: string, minsup: string }[]} [tables] A lecturer's own, for the data menu.
 * @property {() => string} page The page that the address names.
 * @property {(page: string) => string} url A whole URL, with no query.
 * @property {(url: string) => void} navigate It loads the page, or adds a history entry and fires "popstate".
 * @property {import("./calls.js").Send} send It throws a CallError for Python's errors.
 */

// Safari reads a blob only after the click that saves it has returned.
const BLOB_LIFE = 60_000;

/** @type {Navigation | undefined} */
let shared;

/**
 * The document has one, which outlasts its pages.
 * @param {Platform} platform
 */
export function navigationOf(platform) {
  shared ??= new Navigation(platform);
  return shared;
}

/**
 * @param {Platform} platform
 * @param {AbortSignal} signal Aborting it ends the host's calls and listeners.
 */
export function createHost(platform, signal = new AbortController().signal) {
  const navigation = navigationOf(platform);
  const caller = new Caller((name, args, options) => platform.send(name, args, options));
  signal.addEventListener("abort", () => caller.close());
  const page = platform.page();
  // A page stays on show for a moment after the address has gone on to the next.
  const isCurrent = () => !signal.aborted && platform.page() === page;

  return {
    kind: platform.kind,
    courseTables: platform.tables ?? [],
    signal,
    storage: navigation.storage,
    tab: navigation.tab,
    workspace: listenedUntil(navigation.workspace, signal),
    call: caller.call,
    save,

    /**
     * Ends the call with this `latest` key, if there is one.
     * @param {string} latest
     */
    drop: (latest) => caller.drop(latest),

    /**
     * Saves the file that a Python function makes, and gives its name.
     * @param {string} name
     * @param {object} [args]
     * @param {import("./calls.js").CallOptions} [options]
     */
    async download(name, args, options) {
      const file = /** @type {{ blob: Blob, name: string }} */ (await caller.ask(name, args, options));
      save(file.name, file.blob);
      return file.name;
    },

    address: {
      all: () => navigation.address.all(),
      /** @type {(name: string) => string | null} */
      get: (name) => navigation.address.all()[name] ?? null,
      /** @param {Changes} changes */
      update(changes, { push = false } = {}) {
        if (isCurrent()) navigation.update(changes, push);
      },
      /** @param {() => unknown} listener */
      onChange(listener) {
        navigation.addEventListener("arrive", () => isCurrent() && listener(), { signal });
      },
    },

    /** @param {string} page */
    has: (page) => !platform.lacking?.includes(page),
    href: navigation.href.bind(navigation),
    open: navigation.open.bind(navigation),
    forget: navigation.forget.bind(navigation),

    /**
     * @param {string} page
     * @param {Changes | null | undefined} query
     * @param {import("../common/dom.js").Child[]} children
     */
    link(page, query, ...children) {
      const link = h("a", { href: navigation.href(page, query ?? undefined) }, ...children);
      for (const type of LINK_EVENTS) {
        link.addEventListener(type, (event) => followLink(navigation, event, link, page, query ?? undefined));
      }
      return link;
    },
  };
}

/**
 * The workspace, with listeners that end with the page.
 * @param {import("../workspace/workspace.js").Workspace} workspace
 * @param {AbortSignal} signal
 */
function listenedUntil(workspace, signal) {
  /** @type {(type: string) => (listener: () => unknown) => void} */
  const on = (type) => (listener) => workspace.addEventListener(type, () => listener(), { signal });
  const listeners = { onChange: on("change"), onUpdate: on("update"), onSwitch: on("switch") };
  const view = new Proxy(workspace, {
    get(target, name) {
      const value = Reflect.get(listeners, name) ?? Reflect.get(target, name);
      return typeof value === "function" ? value.bind(target) : value;
    },
  });
  return /** @type {typeof workspace & typeof listeners} */ (view);
}

export const LINK_EVENTS = ["pointerdown", "contextmenu", "click"];

/**
 * A plain click opens the page here. Any other use of the link finds its address up to date.
 * @param {Navigation} navigation
 * @param {Event} event
 * @param {HTMLAnchorElement} link
 * @param {string} page
 * @param {Changes} [query]
 */
export function followLink(navigation, event, link, page, query) {
  link.href = navigation.href(page, query);
  const { type, ctrlKey, metaKey, shiftKey, altKey } = /** @type {MouseEvent} */ (event);
  if (type !== "click" || ctrlKey || metaKey || shiftKey || altKey) return;
  event.preventDefault();
  navigation.open(page, query);
}

/**
 * @param {string} name
 * @param {string | Blob} content
 */
function save(name, content) {
  const url = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFE);
}
