import { predicting } from "../predict/predictor.js";
import { Player } from "./player.js";
import { together } from "./together.js";

/**
 * A player with the usual extensions. Its page must hold player/style.css.
 * @param {Element | ShadowRoot} parent
 */
export function createPlayer(parent) {
  return new Player(parent, [predicting, together]);
}
