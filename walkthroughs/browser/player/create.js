import { predicting } from "../predict/predictor.js";
import { Player } from "./player.js";
import { together } from "./together.js";

/**
 * A player with the usual extensions. Its page must hold player/style.css.
 * @param {Element | ShadowRoot} parent
 * @param {import("./hooks.js").Extension[]} extensions
 */
export function createPlayer(parent, extensions = []) {
  return new Player(parent, [predicting, together, ...extensions]);
}
