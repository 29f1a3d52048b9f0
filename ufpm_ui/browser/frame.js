// The browser's side of every page: links between pages, and the address for pages of Streamlit's widgets.
// ufpm_ui/shell/address.py is the other side.

import { followLink, LINK_EVENTS, navigationOf } from "../../walkthroughs/browser/host/host.js";
import { newId } from "../../walkthroughs/browser/host/storage.js";
import { settingsIn } from "../../walkthroughs/browser/workspace/settings.js";
import { pageAt, platform } from "./platform.js";
import * as streamlit from "./streamlit.js";

/**
 * A change that Python asks for.
 * @typedef {object} Request
 * @property {string} id
 * @property {string} page The page that asked.
 * @property {Record<string, string | null>} [changes]
 * @property {string | null} [push] For a stop for Back: the move that it follows. A later Back cancels it.
 * @property {string} [open] Another page, with `changes` as its query.
 * @property {Parameters<typeof workspace.use>[0]} [use]
 */
/**
 * Python sends one before a page and one after it.
 * @typedef {object} Report
 * @property {string} page
 * @property {Request[]} requests
 * @property {{ needsAddress: boolean, heard: string | null, knowsTab: boolean }} [end]
 */

const REMEMBERED_REQUESTS = 200;

const navigation = navigationOf(platform);
const { workspace } = navigation;
/** @type {Set<string>} The pages whose Python reads the address. */
const listening = new Set();
/** @type {string[]} */
const obeyed = [];
/** @type {((name: string, value: unknown) => void) | undefined} */
let setStateValue;
/** @type {Report | null} */
let lastRun = null;
let shownPage = platform.page();
let move = newId();
let told = { id: "", page: "" };

function tellIfListening() {
  if (listening.has(platform.page())) tell();
}

function tell() {
  const page = platform.page();
  if (!setStateValue || !streamlit.find("connected")) return;
  // What was typed is read in a moment, and then the workspace changes. Python is not to act on the data before it.
  if (workspace.isReading && listening.has(page) && navigation.usesWorkspace && !workspace.source?.file) return;
  told = { id: newId(), page };
  const { settings, dataName } = workspace;
  const query = navigation.address.all();
  setStateValue("address", {
    ...told,
    query,
    settings,
    title: dataName,
    tab: navigation.tabId,
    move,
    obeyed: [...obeyed],
  });
}

/** @param {Request} request */
function obey({ id, page, changes, push, open, use }) {
  if (obeyed.includes(id)) return;
  if (obeyed.push(id) > REMEMBERED_REQUESTS) obeyed.shift();
  if (use) workspace.use(use);
  else if (page !== platform.page() || (push && push !== move)) return;
  else if (open) navigation.open(open, changes);
  else if (changes) {
    navigation.update(changes, Boolean(push));
    if (navigation.usesWorkspace) workspace.change(settingsIn(/** @type {Record<string, string>} */ (changes)));
  }
}

workspace.addEventListener("change", tellIfListening);
navigation.addEventListener("arrive", () => {
  move = newId();
  // After Streamlit's own listener has asked for the page.
  setTimeout(tellIfListening);
});

// A server that was started again knows nothing of this page. It draws it anew before anything can be clicked.
streamlit.onReconnect(() => {
  if (shownPage !== platform.page()) streamlit.followAddress();
  streamlit.setBlocked(listening.has(platform.page()));
  tell();
});

for (const type of LINK_EVENTS) {
  streamlit.onPageLink(type, (event, link) => followLink(navigation, event, link, pageAt(link.href)));
}
streamlit.keepConnectionErrorsClosed();

function answerReport() {
  if (!lastRun?.end || !setStateValue) return;
  const { page, requests, end } = lastRun;
  lastRun = null;
  if (end.needsAddress) listening.add(page);
  if (!end.needsAddress || end.heard === told.id) streamlit.setBlocked(false);
  const lacksAddress = end.needsAddress && page === platform.page() && (told.page !== page || !end.heard);
  // Python repeats its requests until it is told that they were obeyed.
  if (lacksAddress || !end.knowsTab || requests.length > REMEMBERED_REQUESTS / 4) tell();
}

/**
 * A run's two reports may arrive in either order. Only the first one's component has the state that Python reads.
 * @param {streamlit.Component<Report>} component
 */
export default function (component) {
  const report = component.data;
  shownPage = report.page;
  streamlit.adoptTheme();
  report.requests.forEach(obey);
  if (report.end) lastRun = report;
  else setStateValue = component.setStateValue;
  answerReport();
}
