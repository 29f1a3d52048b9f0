// The list of lessons.

import { h } from "../common/dom.js";
import { button } from "../common/forms.js";

/**
 * @param {import("./route.js").Outline} outline
 * @param {import("../host/host.js").Host} host
 * @param {() => void} start
 */
export function overview({ lectures, lessons }, host, start) {
  /** @param {import("./route.js").Lesson} lesson */
  const card = ({ key, number, title, idea, parts }) =>
    h(
      "li",
      {},
      host.link(
        "learn",
        { lesson: key, part: parts[0].key },
        h("i", {}, String(number)),
        h("b", {}, title),
        h("span", {}, idea),
      ),
    );
  const sections = lectures.map((title, index) =>
    h(
      "section",
      {},
      h("h2", {}, h("small", {}, `Lecture ${index + 1}`), title),
      h("ol", {}, ...lessons.filter(({ lecture }) => lecture === index + 1).map(card)),
    ),
  );
  const words = "The lessons need no other reading. Go on with the Next button, a clicker or the arrow keys.";
  return h(
    "div",
    { class: "lesson-overview" },
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, "From possible worlds to Tube-P"), h("p", {}, words)),
      button("Start the course", start, { class: "primary" }),
    ),
    h("div", { class: "lesson-lectures" }, ...sections),
  );
}
