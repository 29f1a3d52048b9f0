// All that the app's scripts know of Streamlit's own markup, which any release may change.
// tests/browser/test_streamlit_markup.py fails when a part of it has moved.

/**
 * What Streamlit gives a component's script: at first, and again with each new `data` or theme.
 * @template Data
 * @typedef {object} Component
 * @property {ShadowRoot} parentElement
 * @property {Data} data
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const CONNECTION_STATE = "data-test-connection-state";

export const MARKUP = {
  app: ".stApp",
  connected: `.stApp[${CONNECTION_STATE}="CONNECTED"]`,
  scroller: ".stMain",
  page: ".stMainBlockContainer",
  closeDialog: '.stDialog [aria-label="Close"]',
  topLink: "[data-testid=stTopNavLink]",
  sidebarLink: "[data-testid=stSidebarNavLink]",
  foldedLink: "[data-testid=stTopNavDropdownLink]",
  closeSidebar: "[data-testid=stSidebarCollapseButton] button",
};

const PAGE_LINK = [MARKUP.topLink, MARKUP.foldedLink, MARKUP.sidebarLink].join();

/** @param {keyof typeof MARKUP} part */
export function find(part) {
  return /** @type {HTMLElement | null} */ (document.querySelector(MARKUP[part]));
}

/** Has the palette follow the theme that was chosen in Streamlit's menu. */
export function adoptTheme() {
  document.documentElement.dataset.theme = getComputedStyle(find("app") ?? document.body).colorScheme;
}

/** When the server goes away, Streamlit covers the page with a dialog. Its header says "Connecting" too. */
export function keepConnectionErrorsClosed() {
  new MutationObserver(() => find("connected") || find("closeDialog")?.click()).observe(document.body, {
    childList: true,
  });
}

/**
 * Streamlit's own links between pages drop the query, so the listener takes their place.
 * @param {string} type
 * @param {(event: Event, link: HTMLAnchorElement) => void} listener
 */
export function onPageLink(type, listener) {
  /** @param {Event} event */
  function intercept(event) {
    const link = event.target instanceof Element && event.target.closest(PAGE_LINK);
    if (!(link instanceof HTMLAnchorElement)) return;
    listener(event, link);
    if (type !== "click") return;
    event.stopPropagation();
    // On a phone the pages are listed in a side bar, which would go on covering the one that was chosen.
    find("closeSidebar")?.click();
    if (link.matches(MARKUP.foldedLink))
      link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  }
  addEventListener(type, intercept, true);
}

/** Streamlit shows the page that the address names, as it does after Back. */
export function followAddress() {
  dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
}

/** @param {string} url */
export function openPage(url) {
  const isOther = new URL(url).pathname !== location.pathname;
  history.pushState(null, "", url);
  followAddress();
  if (isOther) find("scroller")?.scrollTo(0, 0);
}

/** @param {() => void} listener */
export function onReconnect(listener) {
  const observer = new MutationObserver(() => find("connected") && listener());
  observer.observe(find("app") ?? document.body, { attributeFilter: [CONNECTION_STATE] });
}

/** @param {boolean} blocked Whether the page ignores the pointer and the keys. */
export function setBlocked(blocked) {
  find("page")?.toggleAttribute("inert", blocked);
}
