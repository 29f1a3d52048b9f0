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

export const MARKUP = {
  app: ".stApp",
  connected: '.stApp[data-test-connection-state="CONNECTED"]',
  idle: '.stApp[data-test-script-state="notRunning"]',
  scroller: ".stMain",
  page: ".stMainBlockContainer",
  component: "[data-testid=stBidiComponentIsolated]",
  closeDialog: '.stDialog [aria-label="Close"]',
  sidebarLink: "[data-testid=stSidebarNavLink]",
  closeSidebar: "[data-testid=stSidebarCollapseButton] button",
};

/** @param {keyof typeof MARKUP} part */
export function find(part) {
  return /** @type {HTMLElement | null} */ (document.querySelector(MARKUP[part]));
}

/** @param {string} key The `key` that Python gave an element or a container. */
export function keyed(key) {
  return document.querySelector(`.st-key-${key}`);
}

/** @param {string} key */
export function componentRoot(key) {
  return keyed(key)?.querySelector(MARKUP.component)?.shadowRoot;
}

/** @param {Element} element */
export function isInSlider(element) {
  return element.matches(".stSlider *");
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

/** On a phone the pages are listed in a side bar, which would go on covering the one that was chosen. */
export function closeSidebarAfterUse() {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(MARKUP.sidebarLink)) find("closeSidebar")?.click();
  });
}
