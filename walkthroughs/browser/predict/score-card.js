// A score by skill, on the player's card.

import { h } from "../common/dom.js";

/** @import { Player } from "../player/player.js" */
/** @typedef {{skill: string, right: boolean}} Try */

/** @param {Try[]} tries */
export function fraction(tries) {
  return `${tries.filter(({ right }) => right).length} / ${tries.length}`;
}

/**
 * @param {Player} player
 * @param {Record<string, Try[]>} columns By heading.
 * @param {HTMLElement[]} actions The first is the likeliest.
 */
export function showScoreCard(player, columns, actions) {
  const lists = Object.values(columns);
  /** @param {string} name @param {string} [skill] All of them, if none is given. */
  const row = (name, skill) =>
    h(
      "tr",
      { class: !skill && "total" },
      h("th", { scope: "row" }, name),
      ...lists.map((tries) => h("td", {}, fraction(tries.filter((one) => !skill || one.skill === skill)))),
    );
  const skills = Object.entries(player.walkthrough.skills).filter(([key]) =>
    lists.flat().some(({ skill }) => skill === key),
  );
  const headings = ["right first time", ...Object.keys(columns)].map((name) => h("th", { scope: "col" }, name));
  const body = h("tbody", {}, ...skills.map(([key, name]) => row(name, key)), row("All"));
  const table = h("table", {}, h("thead", {}, h("tr", {}, ...headings)), body);
  const score = h("div", { class: "score", tabindex: -1 }, table, h("div", {}, ...actions));
  actions[0].classList.add("primary");
  player.showCard("Your score", score);
  // Not the first button, or a second Enter would close the score unread.
  score.focus({ preventScroll: true });
}
