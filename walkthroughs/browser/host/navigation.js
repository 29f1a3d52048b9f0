// Keeps the address and the workspace in step, and goes from page to page.
//
// Opening a link starts a visit, and each history entry is marked with its visit. Within one, the tab's work goes along
// with Back and Forward. The address of any other entry is complete in itself, and a bare one resumes the last work.

import { sameSettings, settingsIn, withoutSettings } from "../workspace/settings.js";
import { Workspace } from "../workspace/workspace.js";
import { Address, changed, withQuery } from "./address.js";
import { Caller } from "./calls.js";
import { JsonStorage, newId } from "./storage.js";

/** @typedef {import("./address.js").Query} Query */
/** @typedef {import("./address.js").Changes} Changes */

const WALKTHROUGH_PAGES = ["steps", "data"];
const WORKSPACE_PAGES = [...WALKTHROUGH_PAGES, "compare", "large", "worksheets"];
const VERSION = 1;
const REMEMBERED_ADDRESSES = 3;
const FORGET_PATIENCE = 1500;

/**
 * Those of the settings that an address carries. Practice has them on the current data, and an algorithm of its own.
 * @param {string} page
 * @param {Query} query
 * @param {Query} settings
 */
function carried(page, query, settings) {
  if (WORKSPACE_PAGES.includes(page)) return settingsIn(settings);
  const { data, minsup, order } = settings;
  return page === "practice" && query.level === "own" ? changed({}, { data, minsup, order }) : null;
}

/** Fires "arrive" after Back, Forward and `open`. */
export class Navigation extends EventTarget {
  address = new Address();
  storage = new JsonStorage(() => localStorage);
  tab = new JsonStorage(() => sessionStorage);
  #platform;
  #caller;
  /** @type {{ version: number, id: string, visit: string, pages: Record<string, Query>, forgotten: string | null, shown?: string[] }} */
  #state;

  /** @param {import("./host.js").Platform} platform */
  constructor(platform) {
    super();
    this.#platform = platform;
    this.#caller = new Caller((name, args, options) => platform.send(name, args, options));
    const forgotten = this.storage.get("forgotten");
    let stored = this.tab.get("navigation");
    if (stored && stored.forgotten !== forgotten) {
      new JsonStorage(() => sessionStorage).forget();
      stored = null;
    }
    this.#state =
      stored?.version === VERSION ? stored : { version: VERSION, id: newId(), visit: newId(), pages: {}, forgotten };
    this.workspace = new Workspace(this.#caller, this.storage, this.tab, platform.tables);
    if (this.#isOwnReload()) this.#write(this.#state.pages[platform.page()] ?? {});
    this.#arrive();
    this.workspace.addEventListener("update", () => this.update({}));
    addEventListener("popstate", () => this.#arrive());
    // A page that the browser kept for Back has missed what the tab did since.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    addEventListener("storage", () => {
      if (this.storage.get("forgotten") !== forgotten) this.#startAfresh();
      else this.workspace.announce();
    });
  }

  /** It outlasts a reload. */
  get tabId() {
    return this.#state.id;
  }

  get usesWorkspace() {
    return WORKSPACE_PAGES.includes(this.#platform.page());
  }

  /**
   * @param {Changes} changes
   * @param {boolean} push
   */
  update(changes, push = false) {
    const query = changed(this.address.all(), changes);
    const own = this.usesWorkspace ? withoutSettings(query) : changed(query, { data: null, minsup: null, order: null });
    this.#state.pages[this.#platform.page()] = own;
    const others = (this.#state.shown ?? []).filter((address) => address !== location.href);
    this.#state.shown = [...others, location.href].slice(-REMEMBERED_ADDRESSES);
    this.tab.set("navigation", this.#state);
    this.#write(own, push);
  }

  /** @param {Query} own The page's part of the address. */
  #write(own, push = false) {
    const query = { ...carried(this.#platform.page(), own, this.workspace.settings), ...own };
    this.address.write(query, { visit: this.#state.visit }, push);
  }

  /**
   * @param {string} page
   * @param {Changes} [query]
   */
  href(page, query) {
    // A draft has no link yet, but a bare address resumes it.
    const bare = !query && WORKSPACE_PAGES.includes(page) && this.workspace.hasDraft;
    return withQuery(this.#platform.url(page), bare ? {} : this.#queryFor(page, query));
  }

  /**
   * @param {string} page
   * @param {Changes} [query]
   */
  open(page, query) {
    if (!query && page === this.#platform.page()) return;
    if (query && !query.data && WORKSPACE_PAGES.includes(page)) this.workspace.change(settingsIn(changed({}, query)));
    const url = withQuery(this.#platform.url(page), this.#queryFor(page, query));
    this.address.flush();
    this.address.discard();
    if (url !== location.href) this.#platform.navigate(url);
  }

  /** Removes what is stored for this browser, in every tab and on the server. Homework goes only if asked. */
  async forget({ homework = false } = {}) {
    const patience = AbortSignal.timeout(FORGET_PATIENCE);
    await this.#caller.call("workspace.forget", {}, { signal: patience }).catch(() => {});
    this.storage.forget({ homework });
    new JsonStorage(() => localStorage).set("forgotten", newId());
    this.#startAfresh();
  }

  #startAfresh() {
    this.tab.forget();
    this.workspace.close();
    location.replace(this.#platform.url(this.#platform.page()));
  }

  /**
   * @param {string} page
   * @param {Changes} [query]
   */
  #queryFor(page, query) {
    const own = query ? changed({}, query) : changed(this.#state.pages[page] ?? {}, this.#place(page));
    return own.data ? own : { ...carried(page, own, this.workspace.settings), ...own };
  }

  /**
   * A step's number holds for one walkthrough, and a place for any.
   * @param {string} page
   */
  #place(page) {
    return WALKTHROUGH_PAGES.includes(page) ? { step: null, place: this.workspace.place?.join(",") } : {};
  }

  /** The address lags a moment behind the work, so a quick reload arrives at an earlier one of this tab's. */
  #isOwnReload() {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return load?.type === "reload" && Boolean(this.#state.shown?.includes(location.href));
  }

  #arrive() {
    this.address.discard();
    const [page, query, visit] = [this.#platform.page(), this.address.all(), history.state?.visit];
    /** @type {Changes} */
    let changes = {};
    const [named, current] = [query, this.workspace.settings].map((settings) => carried(page, query, settings));
    if (named && current) {
      const bare = !Object.keys(query).length;
      if (bare || !sameSettings(named, current)) {
        const sameVisit = visit === this.#state.visit;
        if (!sameVisit) this.#state.visit = visit ?? newId();
        if (bare && !sameVisit) this.workspace.resume();
        else if (!sameVisit) this.workspace.openLink(settingsIn(query));
        if (bare || sameVisit) changes = this.#place(page);
      }
      this.workspace.refresh();
    }
    this.update(changes);
    this.dispatchEvent(new Event("arrive"));
  }
}
