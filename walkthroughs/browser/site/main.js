// The static site's host: it shows the page that the address names, and answers calls from files or from Python.

import { followLink, LINK_EVENTS, navigationOf } from "../host/host.js";
import { mountPage } from "../host/mount.js";
import { keepForOffline, useServiceWorker } from "./offline.js";
import { preparedAnswers } from "./prepared.js";
import { Python } from "./python.js";

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const root = new URL("../../", import.meta.url);
const settings = JSON.parse(find("#settings").textContent);
const siteTitle = document.title;
const prepared = preparedAnswers(settings.prepared);
const status = find("#status");
const python = new Python(new URL(`${settings.runtime}/`, root), settings.sizes, useServiceWorker(root), (percent) => {
  // A screen reader would read out each percent that stood in the text.
  status.dataset.percent = `${percent}`;
  if (!percent) status.textContent = percent === null ? "" : "Loading Python…";
});

/** @type {import("../host/host.js").Platform} */
const platform = {
  kind: "site",
  lacking: settings.lacking,
  tables: settings.tables,
  page: () => location.pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, "") || "home",
  url: (page) => new URL(page === "home" ? "" : `${page}/`, root).href,
  navigate(url) {
    history.pushState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  },
  send(name, args, options) {
    const answer = prepared(name, args, options.signal);
    // No page waits for the check of its settings.
    if (name !== "workspace.describe" && !answer) status.classList.add("awaited");
    return answer ?? python.send(name, args, options);
  },
};

const navigation = navigationOf(platform);
const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-page]"))];
let shown = "";
/** @type {Promise<{ destroy: () => void } | undefined>} */
let mounted = Promise.resolve(undefined);

function showPage() {
  const page = platform.page();
  if (page === shown) return;
  shown = page;
  status.classList.remove("awaited");
  document.title = `${settings.titles[page]} – ${siteTitle}`;
  for (const link of links) {
    if (link.dataset.page === page) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  mounted = mounted.then((before) => {
    before?.destroy();
    if (page !== shown) return;
    scrollTo(0, 0);
    const component = settings.lacking.includes(page) ? "site" : page;
    return mountPage(find("main"), component, platform, settings.titles[page]).catch((error) => {
      // A newer build has taken this one's files, or the connection is gone. Loading the address tells which.
      if (before) location.reload();
      throw error;
    });
  });
}

// Relative addresses would change their meaning from page to page.
for (const link of document.links) link.setAttribute("href", link.href);
for (const link of links) {
  const page = /** @type {string} */ (link.dataset.page);
  for (const type of LINK_EVENTS) link.addEventListener(type, (event) => followLink(navigation, event, link, page));
}
navigation.addEventListener("arrive", showPage);
navigation.workspace.addEventListener("switch", () => status.classList.remove("awaited"));
showPage();

// The first page has the connection to itself, unless it needs Python.
mounted
  .then(() => prepared.settled())
  .then(() => python.start())
  .then(keepForOffline, keepForOffline);
