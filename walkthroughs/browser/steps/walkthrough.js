// The player on the workspace's data and settings, and what to offer when it cannot show them whole.

import { h } from "../common/dom.js";
import { button, copyLink, menu, message } from "../common/forms.js";
import { messageOf } from "../host/host.js";
import { createPlayer } from "../player/create.js";
import { isHeld } from "../workspace/settings.js";

/** @typedef {{ settings: import("../workspace/settings.js").Settings, certain: boolean, only: string | null }} View */
/**
 * What `steps.walkthrough` gives, or its error.
 * @typedef {{ payload?: string, view?: View, uncertain?: string, tooLong?: string, parts?: string[], error?: string }} Reply
 */

const CERTAIN_EXAMPLE = "example:table-2.1";
const ERRATA_KEY = "errata";
// No item is called this, and "" stands for the construction alone.
const NO_PART = " ";

export class Walkthrough {
  #offer = h("div", { class: "notices" });
  #frame = h("div", { hidden: true });
  /** @type {{ payload: string, view: View, title: string } | null} */
  #shown = null;
  /** The address's step holds for the walkthrough that it came with. For any other, the place does. */
  #addressLeads = true;
  /** Another table was chosen, with a place of its own, and is not on show yet. */
  #switching = false;
  #requests = 0;
  /** @type {string[] | undefined} */
  #trees;
  #host;
  #player;

  /**
   * @param {HTMLElement} parent
   * @param {import("../host/host.js").Host} host
   * @param {string[]} [trees] These algorithms in step, in place of the workspace's one.
   */
  constructor(parent, host, trees) {
    this.#host = host;
    this.#trees = trees;
    parent.append(this.#offer, this.#frame);
    const player = (this.#player = createPlayer(this.#frame));
    // A message that comes or goes above the player changes the height that is left for it.
    const watcher = new ResizeObserver(() => requestAnimationFrame(() => player.fitHeight()));
    watcher.observe(parent);
    host.signal.addEventListener("abort", () => watcher.disconnect());
    player.actions.prepend(button("Copy link", () => this.#copyLink(), { class: "copy-link" }));
    player.root.addEventListener("step", () => this.#noteStep());
    player.root.addEventListener("errata", () => host.storage.set(ERRATA_KEY, { version: 1, shown: player.errata }));
    const { workspace } = host;
    workspace.onSwitch(() => {
      this.#addressLeads = false;
      this.#switching = true;
    });
    workspace.onChange(() => this.#reload());
    workspace.onUpdate(() => workspace.isReading && this.#reload());
    host.address.onChange(() => {
      this.#addressLeads = true;
      this.#reload();
    });
    this.#reload();
  }

  /** What is on show, for an export. */
  current() {
    if (!this.#shown) return null;
    const { view, title } = this.#shown;
    return { view, title, step: this.#player.index + 1, steps: this.#player.steps.length };
  }

  /** @param {string[]} trees */
  showTrees(trees) {
    this.#trees = trees;
    this.#reload();
  }

  destroy() {
    this.#player.destroy();
  }

  get #isStale() {
    return this.#frame.hasAttribute("data-stale");
  }

  async #reload() {
    const { workspace, address } = this.#host;
    const request = ++this.#requests;
    this.#frame.toggleAttribute("data-stale", true);
    // The end of the reading brings us here again.
    if (workspace.isReading) return this.#host.drop("walkthrough");
    const view = { settings: workspace.settings, certain: address.get("certain") !== null, only: address.get("only") };
    /** @type {Reply} */
    const reply = await this.#host
      .call("steps.walkthrough", { view: { ...view, trees: this.#trees } }, { latest: "walkthrough" })
      .catch(async (error) => {
        // The workspace may be about to mend the cause.
        await workspace.settled();
        return { error: messageOf(error) };
      });
    if (request !== this.#requests) return;
    this.#offer.replaceChildren(...this.#offers(reply));
    this.#frame.hidden = !reply.payload;
    this.#frame.toggleAttribute("data-stale", false);
    if (reply.payload && reply.view) this.#show(reply.payload, reply.view);
    else this.#shown = null;
    this.#frame.dispatchEvent(new Event("shown"));
  }

  /**
   * @param {string} payload
   * @param {View} view
   */
  #show(payload, view) {
    const { workspace, address, storage } = this.#host;
    const step = Math.trunc(Number(address.get("step"))) || 1;
    const named = address.get("place")?.split(",").map(Number);
    const place = this.#addressLeads ? named : (workspace.place ?? [0]);
    this.#addressLeads = this.#switching = false;
    const isThere = place ? String(place) === String(this.#player.place) : step === this.#player.index + 1;
    if (this.#shown?.payload === payload && isThere) this.#shown.view = view;
    else {
      const walkthrough = JSON.parse(payload);
      this.#shown = null;
      this.#player.load(walkthrough, { step, place, errata: storage.get(ERRATA_KEY)?.shown });
      this.#shown = { payload, view, title: walkthrough.title };
    }
    address.update({ only: view.only });
    this.#noteStep();
  }

  #noteStep() {
    // A step in a walkthrough that is being replaced goes on to the next, unless that was asked for at a place.
    if (!this.#shown || this.#switching || this.#addressLeads) return;
    if (!this.#isStale) this.#host.address.update({ place: null, step: this.#player.index + 1 });
    this.#host.workspace.setPlace(this.#player.place);
  }

  /** @param {Reply} reply */
  #offers({ error, uncertain, tooLong, parts, view }) {
    const host = this.#host;
    /** @param {import("../host/address.js").Changes} changes */
    const choose = (changes) => {
      host.address.update(changes);
      this.#reload();
    };
    if (error) return [message(error, "error")];
    if (uncertain) {
      const example = button("Open thesis Table 2.1", () => host.workspace.use({ data: CERTAIN_EXAMPLE }), {
        class: "primary",
      });
      return [
        message(
          uncertain,
          "note",
          example,
          button("Treat all items as certain", () => choose({ certain: 1 })),
        ),
      ];
    }
    if (!tooLong) return [];
    if (!parts) {
      const large =
        host.has("large") && host.link("large", null, "Mine it all, or step through a sample, on Large files");
      return [message(tooLong, "note", large)];
    }
    const options = [
      { value: NO_PART, label: "Choose a part…" },
      { value: "", label: "The construction alone" },
      ...parts.map((item) => ({ value: item, label: `The projection on ${item}` })),
    ];
    const part = menu("Part", options, view?.only ?? NO_PART, (only) =>
      choose({ only: only === NO_PART ? null : only }),
    );
    return [message(`${tooLong} Raise minsup, or step through one part of it.`, "note", part)];
  }

  async #copyLink() {
    // A click straight after typing means what was typed.
    while (this.#isStale)
      await new Promise((resolve) => this.#frame.addEventListener("shown", resolve, { once: true }));
    if (!this.#shown) return;
    const [player, { settings, certain, only }] = [this.#player, this.#shown.view];
    if (isHeld(settings.data)) {
      const advice = "This data is too large for a link. Download it on the Data page and share the file.";
      return player.showCard("No link", h("p", {}, advice));
    }
    const query = { ...settings, certain: certain ? 1 : null, only, step: player.index + 1 };
    const link = this.#trees
      ? this.#host.href("compare", { view: "trees", trees: this.#trees.join(), ...query, algorithm: null })
      : this.#host.href("steps", query);
    const box = h("input", { type: "text", readonly: true, value: link, "aria-label": "Link to this step" });
    const title = (await copyLink(link)) ? "Link copied" : "Copy this link";
    player.showCard(title, h("p", {}, "It holds the data, the settings and this step."), box);
    box.select();
  }
}
