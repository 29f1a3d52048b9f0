// The home page: a tree to play with, and one way in for each kind of visitor.

import { h } from "../common/dom.js";
import { message } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { PictureScreen } from "../learn/picture-screen.js";

export const styles = ["learn/screen.css", "home/page.css"];

/** @typedef {{page: string, label: string, query?: Record<string, string>}} Link */
/** @typedef {{who: string, words: string, links: Link[]}} Way The first link that the host can follow leads in. */

/** @type {(element: HTMLElement, host: import("../host/host.js").Host) => void} */
export function mount(element, host) {
  /** @param {Way} way */
  function card({ who, words, links }) {
    const [first, ...others] = links
      .filter(({ page }) => host.has(page))
      .map(({ page, query, label }) => host.link(page, query, label));
    first.classList.add("home-way-in");
    return h("section", {}, h("h2", {}, who), h("p", {}, words), h("div", {}, first, ...others));
  }

  /** @param {{words: string, ways: Way[], screen: import("../learn/picture-screen.js").PictureData}} home */
  function show({ words, ways, screen }) {
    const picture = h("div", { class: "lesson-screen" });
    const heading = h("header", {}, h("h1", {}, "UFPM Lab"), h("p", {}, words));
    element.append(
      h(
        "div",
        { class: "home", "data-testid": "home" },
        heading,
        picture,
        h("div", { class: "home-ways" }, ...ways.map(card)),
      ),
    );
    new PictureScreen(picture, screen, () => {}).show(Infinity);
  }

  host.call("lessons.home").then(show, (error) => element.append(message(messageOf(error), "error")));
}
