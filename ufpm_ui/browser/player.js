// Joins the player to a Streamlit page. Streamlit calls this again on every new data or theme.

import { h } from "../../walkthroughs/browser/common/dom.js";
import { createPlayer } from "../../walkthroughs/browser/player/create.js";
import { find } from "./streamlit.js";

/**
 * @typedef {object} Page
 * @property {string} walkthrough
 * @property {string} key
 * @property {[string, number[]] | null} jump A token, and the place to go to once.
 * @property {string | null} link
 * @property {boolean} linkable
 * @property {object} options
 */
/** @typedef {ReturnType<typeof createPlayer> & { page: Page, index: number, steps?: unknown[] }} Mounted */

// Browsers limit how often the address may change.
const ADDRESS_DELAY = 120;

/**
 * @param {string} address
 * @param {number} step
 */
function withStep(address, step) {
  const url = new URL(address, location.href);
  const others = url.search
    .slice(1)
    .split("&")
    .filter((part) => part && !part.startsWith("step="));
  url.search = [...others, `step=${step}`].join("&");
  return url.href;
}

/** @param {ShadowRoot} parentElement */
function mountPlayer(parentElement) {
  const player = /** @type {Mounted} */ (createPlayer(parentElement));
  players.set(parentElement, player);
  let timer = 0;
  player.root.addEventListener("step", () => {
    clearTimeout(timer);
    const page = location.pathname;
    timer = setTimeout(() => {
      if (player.root.isConnected && location.pathname === page)
        history.replaceState(history.state, "", withStep(location.href, player.index + 1));
    }, ADDRESS_DELAY);
    memory.places[player.page.key] = player.place;
  });
  player.actions.prepend(
    h("button", { type: "button", class: "copy-link", onclick: () => copyLink(player) }, "Copy link"),
  );
  new ResizeObserver(() => requestAnimationFrame(() => player.fitHeight())).observe(find("page") ?? document.body);
  return player;
}

/** @param {Mounted} player */
async function copyLink(player) {
  if (!player.page.linkable) {
    return player.showCard(
      "No link",
      h("p", {}, "This data is too large for a link. Download it on the Data page and share the file."),
    );
  }
  const link = withStep(player.page.link ?? location.href, player.index + 1);
  const box = h("input", { type: "text", readonly: true, value: link, "aria-label": "Link to this step" });
  // Browsers give no clipboard to a page that another machine serves over plain HTTP.
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  player.showCard(
    copied ? "Link copied" : "Copy this link",
    h("p", {}, "It holds the data, the settings and this step."),
    box,
  );
  box.select();
}

function stepInAddress() {
  return Number(new URLSearchParams(location.search).get("step")) || 1;
}

/**
 * This outlives a change of page. The address is read only on a cold start, and on going back.
 * @type {{ places: Record<string, readonly number[] | undefined>, step: number, jump?: string }}
 */
const memory = { places: {}, step: stepInAddress() };
addEventListener("popstate", () => (memory.step = stepInAddress()));

/** @type {WeakMap<ShadowRoot, Mounted>} */
const players = new WeakMap();

/** @param {ShadowRoot | null | undefined} root */
export function playerIn(root) {
  return root ? players.get(root) : undefined;
}

/** @param {import("./streamlit.js").Component<Page>} component */
export default function ({ parentElement, data, setStateValue, setTriggerValue }) {
  const player = players.get(parentElement) ?? mountPlayer(parentElement);
  const jump = data.jump && data.jump[0] !== memory.jump ? data.jump : null;
  const unchanged =
    player.page?.walkthrough === data.walkthrough &&
    JSON.stringify(player.page.options) === JSON.stringify(data.options);
  Object.assign(player, { page: data, setStateValue, setTriggerValue });
  if (unchanged && !jump) return;
  const place = jump?.[1] ?? memory.places[data.key];
  player.load(JSON.parse(data.walkthrough), { ...data.options, place, step: memory.step });
  memory.places[data.key] = player.place;
  memory.step = 1;
  if (jump) memory.jump = jump[0];
}
