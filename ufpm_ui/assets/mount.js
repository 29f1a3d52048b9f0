
// Joins the player to a Streamlit page. Streamlit calls this again on every new data or theme.

// Streamlit runs this file from a blob, where a relative import means nothing.
const load = (path) => import(new URL(`browser/${path}`, document.baseURI));
const [{ h }, { createPlayer }] = await Promise.all([load("common/dom.js"), load("player/create.js")]);

// Browsers limit how often the address may change.
const ADDRESS_DELAY = 120;

function withStep(address, step) {
  const url = new URL(address, location.href);
  const others = url.search.slice(1).split("&").filter((part) => part && !part.startsWith("step="));
  url.search = [...others, `step=${step}`].join("&");
  return url.href;
}

function mountPlayer(parentElement, memory) {
  const player = createPlayer(parentElement);
  let timer;
  player.root.addEventListener("step", () => {
    clearTimeout(timer);
    const page = location.pathname;
    timer = setTimeout(() => {
      if (player.root.isConnected && location.pathname === page) history.replaceState(history.state, "", withStep(location.href, player.index + 1));
    }, ADDRESS_DELAY);
    memory.places[player.page.key] = player.place;
  });
  player.actions.prepend(h("button", { type: "button", class: "copy-link", onclick: () => copyLink(player) }, "Copy link"));
  new ResizeObserver(() => requestAnimationFrame(() => player.fitHeight())).observe(document.querySelector(".stMainBlockContainer"));
  return player;
}

// When the server goes away, Streamlit covers the page with a dialog. A loaded player does not need
// the server, and the header still says "Connecting".
function closeConnectionError() {
  const offline = !document.querySelector('.stApp[data-test-connection-state="CONNECTED"]');
  if (offline && document.querySelector('[class*="st-key-player-"]')) document.querySelector('.stDialog [aria-label="Close"]')?.click();
}
new MutationObserver(closeConnectionError).observe(document.body, { childList: true });

async function copyLink(player) {
  if (!player.page.linkable) {
    return player.showCard("No link", h("p", {}, "This data is too large for a link. Download it on the Data page and share the file."));
  }
  const link = withStep(player.page.link ?? location.href, player.index + 1);
  const box = h("input", { type: "text", readonly: true, value: link, "aria-label": "Link to this step" });
  // Browsers give no clipboard to a page that another machine serves over plain HTTP.
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  player.showCard(copied ? "Link copied" : "Copy this link", h("p", {}, "It holds the data, the settings and this step."), box);
  box.select();
}

function stepInAddress() {
  return Number(new URLSearchParams(location.search).get("step")) || 1;
}

// This outlives a change of page. The address is read only on a cold start, and on going back.
function newMemory() {
  const memory = { places: {}, step: stepInAddress() };
  addEventListener("popstate", () => (memory.step = stepInAddress()));
  return memory;
}

export default function ({ parentElement, data, setStateValue, setTriggerValue }) {
  const memory = (window.ufpmMemory ??= newMemory());
  const player = (parentElement.player ??= mountPlayer(parentElement, memory));
  const jump = data.jump && data.jump[0] !== memory.jump ? data.jump : null;
  const unchanged = player.page?.walkthrough === data.walkthrough && JSON.stringify(player.page.options) === JSON.stringify(data.options);
  Object.assign(player, { page: data, setStateValue, setTriggerValue });
  if (unchanged && !jump) return;
  const place = jump?.[1] ?? memory.places[data.key];
  player.load(JSON.parse(data.walkthrough), { ...data.options, place, step: memory.step });
  memory.places[data.key] = player.place;
  memory.step = 1;
  if (jump) memory.jump = jump[0];
}
