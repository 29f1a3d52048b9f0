// The course: the way through it, the clicker and the address.

import { h, iconButton, setAttribute, textButton } from "../common/dom.js";
import { menu, message } from "../common/forms.js";
import { Presenter } from "../common/presenter.js";
import { messageOf } from "../host/host.js";
import { overview } from "./overview.js";
import { PictureScreen } from "./picture-screen.js";
import { PlayerScreen } from "./player-screen.js";
import { findPlace, placesOf } from "./route.js";

/** @typedef {import("./route.js").Place} Place */
/** @typedef {import("../host/host.js").Host} Host */

export const styles = ["player/style.css", "learn/screen.css", "learn/page.css"];

/** @type {Record<string, number | undefined>} */
const WAYS = { PageDown: 1, ArrowRight: 1, " ": 1, PageUp: -1, ArrowLeft: -1 };

/** @type {(element: HTMLElement, host: Host) => {destroy(): void}} */
export function mount(element, host) {
  element.classList.add("fills-window");
  /** @type {Course | undefined} */
  let course;
  host.call("lessons.outline").then(
    (outline) => (course = new Course(element, host, outline)),
    (error) => element.append(message(messageOf(error), "error")),
  );
  return { destroy: () => course?.screen?.destroy() };
}

class Course {
  /**
   * @param {HTMLElement} element
   * @param {Host} host
   * @param {import("./route.js").Outline} outline
   */
  constructor(element, host, outline) {
    this.host = host;
    this.outline = outline;
    this.places = placesOf(outline);
    /** @type {Place | undefined} Where the visitor is, or is about to be. None is the overview. */
    this.place = undefined;
    /** @type {PictureScreen | PlayerScreen | undefined} */
    this.screen = undefined;
    /** @type {number[] | undefined} While a part is on its way: the presses that wait for it. */
    this.waiting = undefined;
    /** @type {Map<Place, Promise<any>>} */
    this.fetched = new Map();

    const lessons = outline.lessons.map(({ key, number, title }) => ({ value: key, label: `${number}. ${title}` }));
    this.menu = menu("Lesson", [{ value: "", label: "All lessons" }, ...lessons], "", (key) =>
      this.go(this.places.find((place) => place.lesson.key === key)),
    );
    this.parts = h("nav", { class: "lesson-parts", "aria-label": "Parts of the lesson" });
    this.root = h("div", { class: "lesson", "data-testid": "lesson" });
    this.presenter = new Presenter(this.root, (on) => this.root.classList.toggle("is-presenting", on), host.signal);
    this.bar = h(
      "div",
      { class: "lesson-bar" },
      this.menu,
      this.parts,
      h(
        "div",
        { class: "lesson-turn" },
        this.presenter.button,
        iconButton("Back", "M13 4l-6 6 6 6", () => this.press(-1)),
        textButton("Next", () => this.press(1), { class: "primary" }),
      ),
    );
    this.body = h("div", { class: "lesson-screen" });
    this.root.append(this.bar, this.body);
    element.append(this.root);

    // A button that is clicked takes no focus, or the next Space would press it again.
    this.root.addEventListener("mousedown", (event) => {
      if (/** @type {Element} */ (event.target).closest("button")) event.preventDefault();
    });
    addEventListener("keydown", (event) => this.onKey(event), { signal: host.signal });
    host.address.onChange(() => this.followAddress());
    this.followAddress();
  }

  followAddress() {
    const address = this.host.address.all();
    const place = findPlace(this.places, address);
    this.open(place, (Number.parseInt(address.step, 10) || 1) - 1, address.at, []);
    if (address.lesson && !place) {
      this.body.prepend(message(`There is no lesson “${address.lesson.slice(0, 40)}”. Choose one below.`, "error"));
    }
  }

  /**
   * A page turn, which Back undoes.
   * @param {Place | undefined} place
   * @param {number[]} presses
   */
  go(place, step = 0, presses = []) {
    const address = { lesson: place?.lesson.key ?? null, part: place?.part.key ?? null, step: null, at: null };
    this.host.address.update(address, { push: true });
    this.open(place, step, undefined, presses);
  }

  /** @type {(place: Place | undefined, step: number, at: string | undefined, presses: number[]) => Promise<void>} */
  async open(place, step, at, presses) {
    this.place = place;
    this.waiting = presses;
    this.drawBar();
    this.body.toggleAttribute("data-stale", true);
    const data = place && (await this.fetch(place).catch((error) => ({ error })));
    if (this.waiting !== presses) return;
    this.waiting = undefined;
    this.body.toggleAttribute("data-stale", false);
    this.screen?.destroy();
    this.screen = undefined;
    if (!place) this.body.replaceChildren(overview(this.outline, this.host, () => this.go(this.places[0])));
    else if (data.error) this.body.replaceChildren(message(messageOf(data.error), "error"));
    else {
      const onChange = () => this.noteStep();
      this.screen = data.walkthrough
        ? new PlayerScreen(this.body, data, onChange, this.host)
        : new PictureScreen(this.body, data, onChange);
      this.screen.open(step, at);
    }
    this.root.dataset.part = place ? `${place.lesson.key}/${place.part.key}` : "";
    if (this.bar.getBoundingClientRect().top < 0) this.root.scrollIntoView({ block: "start" });
    for (const way of presses) this.press(way);
    for (const near of [this.beside(1), this.beside(-1)]) if (near) this.fetch(near).catch(() => {});
  }

  /** @param {Place} place */
  fetch(place) {
    const asked =
      this.fetched.get(place) ?? this.host.call("lessons.screen", { lesson: place.lesson.key, part: place.part.key });
    this.fetched.set(place, asked);
    asked.catch(() => this.fetched.delete(place));
    return asked;
  }

  /** @type {(way: number) => Place | undefined} */
  beside(way) {
    return this.places[(this.place ? this.places.indexOf(this.place) : -1) + way];
  }

  /** @param {number} way */
  press(way) {
    if (this.waiting) this.waiting.push(way);
    else if (!this.screen?.press(way) && (this.place || way > 0)) this.go(this.beside(way), way > 0 ? 0 : Infinity);
  }

  noteStep() {
    if (!this.screen || !this.place || this.waiting) return;
    const { address } = this.screen;
    this.root.dataset.step = String(address.step ?? 1);
    this.host.address.update({ part: this.place.part.key, p: null, ...address });
  }

  drawBar() {
    const { place } = this;
    this.bar.hidden = !place;
    if (!place) return;
    const own = this.places.filter(({ lesson }) => lesson === place.lesson);
    if (this.parts.dataset.lesson !== place.lesson.key) {
      this.parts.dataset.lesson = place.lesson.key;
      this.parts.replaceChildren(
        ...own.map((other) => textButton(other.part.name, () => other === this.place || this.go(other))),
      );
    }
    this.menu.value = place.lesson.key;
    [...this.parts.children].forEach((button, index) => {
      setAttribute(button, "aria-current", own[index] === place ? "page" : null);
    });
    const current = /** @type {HTMLElement} */ (this.parts.children[own.indexOf(place)]);
    this.parts.scrollLeft = current.offsetLeft - (this.parts.clientWidth - current.offsetWidth) / 2;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const [target, way] = [/** @type {Element} */ (event.composedPath()[0]), WAYS[event.key]];
    // A clicker's page keys work everywhere. A control that was reached by keyboard keeps its own.
    const own = event.key === " " ? "input, select, button" : "input, select";
    if (!event.key.startsWith("Page") && target.matches?.(own)) return;
    if (event.key.toLowerCase() === "f") this.presenter.toggle();
    else if (event.key === "Escape") this.presenter.leave();
    else if (!way) return;
    // A key that is held down runs to the end of the part, and no further.
    else if (!event.repeat) this.press(way);
    else if (!this.waiting) this.screen?.press(way);
    event.preventDefault();
  }
}
