// Starts the player of a one-file page.

import { createPlayer } from "./create.js";

const source = /** @type {HTMLElement} */ (document.getElementById("walkthrough"));
const step = Number(new URLSearchParams(location.hash.slice(1)).get("step")) || Number(source.dataset.step);
const player = createPlayer(/** @type {HTMLElement} */ (document.getElementById("host")));
player.load(JSON.parse(source.textContent), { step });
