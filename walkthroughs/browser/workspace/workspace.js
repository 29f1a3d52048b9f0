// One tab's data, draft, settings and place. Each change is stored at once, and only then does Python read or check it.

import { changed } from "../host/address.js";
import { messageOf } from "../host/calls.js";
import { LastWork } from "./last-work.js";
import { isExample, RUNNING_EXAMPLE, sameSettings } from "./settings.js";
import { Tables } from "./tables.js";
import { UndoHistory } from "./undo.js";

/** @typedef {import("./settings.js").Settings} Settings */
/** @typedef {import("./tables.js").Table} Table */
/** @typedef {{ settings: Settings, table: Table | null, place: readonly number[] | null }} Work The table is null for an example. */
/**
 * What `workspace.describe` says of the settings.
 * @typedef {object} Facts
 * @property {Settings} settings In their one spelling, with a bad one replaced.
 * @property {Partial<Settings>} problems
 * @property {string} [expired] Why the data is no longer there.
 * @property {string} [size]
 * @property {{ shown: string, text: string | null }} [otherMinsup] The count as a percentage, or the reverse.
 * @property {string} [ownOrder] To start an order of one's own from.
 */

const VERSION = 1;
const TYPING_PAUSE = 150;
const UNDO_PAUSE = 2000;
const LOST_FILE = "The browser keeps no file over a reload. Upload it again.";

/** Fires "switch" for another table, "change" when the settings mean something new, and "update" for anything new. */
export class Workspace extends EventTarget {
  /** @type {Facts | null} */
  facts = null;
  /** @type {Partial<Settings>} Why a setting was refused. */
  problems = {};
  /** @type {Partial<Settings>} The refused settings as they were typed. */
  refused = {};
  /** False while the browser's storage has no room for the table. */
  isStored = true;
  /** @type {Work} */
  #work;
  #history;
  #last;
  /** @type {Map<string, File>} By the table's id. */
  #files = new Map();
  #busy = { read: false, check: false };
  /** How often data has been entered or chosen. */
  #entries = 0;
  #editedAt = 0;
  #timer = 0;
  #closed = false;
  #caller;
  #tab;
  #courseTables;

  /**
   * @param {import("../host/calls.js").Caller} caller
   * @param {import("../host/storage.js").JsonStorage} storage
   * @param {import("../host/storage.js").JsonStorage} tab
   * @param {{ data: string }[]} courseTables Like the examples, they are always on offer.
   */
  constructor(caller, storage, tab, courseTables = []) {
    super();
    this.#courseTables = courseTables;
    this.#caller = caller;
    this.#tab = tab;
    this.tables = new Tables(storage);
    this.#last = new LastWork(storage, this.tables);
    this.#history = new UndoHistory(tab);
    const stored = tab.get("work");
    this.#work = stored?.version === VERSION ? stored.work : this.#last.get();
  }

  get settings() {
    return this.#work.settings;
  }

  get table() {
    return this.#work.table;
  }

  get place() {
    return this.#work.place;
  }

  /** The table was entered, and is not read yet or cannot be. The settings still name the data before it. */
  get hasDraft() {
    return this.table !== null && this.table.status !== "read";
  }

  /** The name of the data that the settings name, or null for an example. */
  get dataName() {
    if (!this.hasDraft) return this.table?.name ?? null;
    const { data } = this.settings;
    return isExample(data) ? null : (this.tables.withData(data)?.name ?? "The data before");
  }

  get isReading() {
    return this.table?.status === "waiting";
  }

  get canUndo() {
    return this.#history.stacks.undo.length > 0;
  }

  get canRedo() {
    return this.#history.stacks.redo.length > 0;
  }

  /** What the table is read from, if the Read as panel can read it anew. */
  get source() {
    const table = this.table;
    const file = table && this.#files.get(table.id);
    if (file) return { file, text: undefined };
    return table?.text && !table.grid ? { file: undefined, text: table.text } : null;
  }

  /** Resolves once all that was entered has been read and checked. */
  async settled() {
    while (this.#busy.read || this.#busy.check) {
      await new Promise((resolve) => this.addEventListener("update", resolve, { once: true }));
    }
  }

  /** @param {Partial<Record<keyof Settings, string | null>>} changes */
  change(changes) {
    const settings = /** @type {Settings} */ (changed(this.settings, changes));
    const hadProblems = Object.keys(this.problems).length > 0;
    this.problems = this.refused = {};
    if (sameSettings(settings, this.settings)) return void (hadProblems && this.announce());
    this.#set({ ...this.#work, settings });
    this.#check(this.facts?.settings);
    this.announce(true);
  }

  /** @param {readonly number[]} place */
  setPlace(place) {
    this.#work = { ...this.#work, place };
    this.#tab.set("work", { version: VERSION, work: this.#work });
    this.#last.notePlace(this.#work);
  }

  /**
   * Switches to an example, or to data that Python has made. The table before it stays among the recent ones.
   * @param {Settings & { title?: string, sample?: boolean, place?: readonly number[] }} chosen
   */
  use({ title = "Your data", sample, place, ...given }) {
    const { data } = given;
    const whole = (sample && (this.table?.whole ?? this.table)) || undefined;
    const table = this.#isOnOffer(data)
      ? null
      : this.tables.create({ name: title, data, status: "read", given: true, whole });
    const minsup = table ? this.settings.minsup : null;
    const settings = /** @type {Settings} */ (changed(this.settings, { minsup, order: null, ...given }));
    this.#replace({ settings, table, place: place ?? null });
  }

  /** Whatever is entered or chosen while it is being made comes first. */
  async useRandom() {
    const before = this.#entries;
    const made = await this.#caller.call("workspace.random").catch((error) => {
      this.problems = { data: messageOf(error) };
      this.announce();
    });
    if (made && before === this.#entries) this.use(made);
  }

  /** @param {Table} table A recent one. */
  reopen(table) {
    const { data, minsup, order } = table;
    this.#replace({
      settings: /** @type {Settings} */ (changed(this.settings, { data, minsup, order })),
      table,
      place: null,
    });
  }

  /** Takes up the work last edited in this browser. */
  resume() {
    this.#replace(this.#last.get());
  }

  /** @param {Partial<Settings>} named What a link's address says. All else is as for a new visitor. */
  openLink(named) {
    const settings = { data: RUNNING_EXAMPLE, ...named };
    const { data } = settings;
    const known = this.table?.data === data && !this.hasDraft ? this.table : this.tables.withData(data);
    const table = this.#isOnOffer(data)
      ? null
      : (known ?? this.tables.create({ name: "Data from a link", data, status: "read", given: true }));
    this.#replace({ settings, table, place: null }, "link");
  }

  /**
   * Takes what is in the text box or the grid.
   * @param {{ text: string } | { grid: import("./tables.js").Grid }} entered
   * @param {boolean} replaces It was put in the place of the table, which therefore stays as it was.
   */
  edit(entered, replaces = false) {
    const current = replaces ? null : this.table;
    const changesKind = "grid" in entered !== Boolean(current?.grid);
    if (!current || changesKind || Date.now() - this.#editedAt > UNDO_PAUSE) this.#remember();
    this.#editedAt = Date.now();
    const table = current ?? this.tables.create({ name: "Your data", data: this.settings.data, status: "waiting" });
    this.#files.delete(table.id);
    // Choices are about the columns of the text, which the grid writes anew.
    const choices = "text" in entered && !table.grid ? table.choices : undefined;
    this.#enter({ ...table, grid: undefined, ...entered, choices, given: false }, TYPING_PAUSE);
  }

  /**
   * @param {File} file
   * @param {boolean} suggestMinsup
   */
  upload(file, suggestMinsup = false) {
    this.#remember();
    const table = this.tables.create({ name: file.name, file: file.name, data: this.settings.data, status: "waiting" });
    this.#files.set(table.id, file);
    this.#enter({ ...table, suggestMinsup });
  }

  /** @param {object} choices How to read this table, and no other. */
  readAs(choices) {
    if (!this.table) return;
    this.#remember();
    this.#enter({ ...this.table, choices });
  }

  /** Goes back to before an upload or a choice that is being read. */
  cancelReading() {
    const { table } = this;
    if (!table || !this.isReading) return;
    const before = this.#history.step("undo", null);
    if (before) this.#switchTo(before, "data");
    else this.use({ data: RUNNING_EXAMPLE });
    if (this.table?.id !== table.id) this.tables.remove(table.id);
    this.announce();
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const work = this.#history.step(way, this.#work);
    if (work) this.#switchTo(work, "data");
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    this.tables.rename(id, name);
    if (this.table?.id === id) this.#set({ ...this.#work, table: { ...this.table, name, named: true } }, "link");
    this.announce();
  }

  /** @param {Table} table Undo brings it back. */
  remove(table) {
    if (this.table?.id === table.id) this.use({ data: RUNNING_EXAMPLE });
    else this.#remember({ ...this.#work, table, settings: { ...this.settings, data: table.data } });
    this.tables.remove(table.id);
    this.announce();
  }

  /** Has Python read and check whatever it has not yet. */
  refresh() {
    if ((this.isReading || this.table?.unanswered) && !this.#busy.read) this.#read();
    if (!this.#busy.check) this.#check();
  }

  announce(isChange = false) {
    if (this.#closed) return;
    this.dispatchEvent(new Event("update"));
    if (isChange) this.dispatchEvent(new Event("change"));
  }

  /** Nothing is stored or fired after this. */
  close() {
    this.#closed = true;
    this.#stopReading();
    this.#caller.close();
  }

  /** @param {string} data */
  #isOnOffer(data) {
    return isExample(data) || this.#courseTables.some((table) => table.data === data);
  }

  /**
   * Takes new work, and stores it.
   * @param {Work} work
   * @param {"data" | "settings" | "link"} cause
   */
  #set(work, cause = "settings") {
    if (this.#closed) return;
    let { table } = work;
    this.isStored = true;
    if (table) {
      const { minsup, order } = cause === "link" && table.minsup ? table : work.settings;
      const before = this.table?.id === table.id ? this.table : table;
      const file = this.#files.get(table.id);
      ({ table, stored: this.isStored } = this.tables.keep({ ...table, minsup, order }, before));
      if (file) this.#files.set(table.id, file);
    }
    this.#work = { ...work, table };
    if (!this.#tab.set("work", { version: VERSION, work: this.#work })) this.#tab.set("work", null);
    this.#last.note(this.#work, cause);
  }

  /** @param {Work} work */
  #remember(work = this.#work) {
    this.#history.add(work);
    this.#editedAt = 0;
  }

  /**
   * @param {Work} work
   * @param {"data" | "link"} cause
   */
  #replace(work, cause = "data") {
    if (this.table?.id !== work.table?.id || this.settings.data !== work.settings.data) {
      // Another tab may have edited this table since, and then this version is stored nowhere else.
      if (this.table) this.#set(this.#work, "link");
      this.#remember();
    }
    this.#switchTo(work, cause);
  }

  /**
   * @param {Work} work
   * @param {"data" | "link"} cause
   */
  #switchTo(work, cause) {
    this.#entries++;
    this.#stopReading();
    this.problems = this.refused = {};
    this.facts = null;
    this.#editedAt = 0;
    this.#set(work, cause);
    if (this.isReading) this.#read();
    this.#check();
    this.dispatchEvent(new Event("switch"));
    this.announce(true);
  }

  /**
   * @param {Table} table
   * @param {number} delay
   */
  #enter(table, delay = 0) {
    this.#entries++;
    this.#stopReading();
    this.problems = this.refused = {};
    this.#set({ ...this.#work, table: { ...table, status: "waiting" } }, "data");
    this.#busy.read = true;
    this.#timer = setTimeout(() => this.#read(), delay);
    this.announce();
  }

  #stopReading() {
    clearTimeout(this.#timer);
    this.#caller.drop("read");
    this.#busy.read = false;
  }

  async #read() {
    this.#busy.read = true;
    /** @type {Partial<Table>} */
    const { minsup, ...read } = await this.#askToRead(/** @type {Table} */ (this.table)).then(
      (read) => ({ ...read, status: read.data ? "read" : "bad" }),
      (error) => ({ report: messageOf(error), status: "bad", unanswered: !this.source?.file }),
    );
    this.#busy.read = false;
    const table = { .../** @type {Table} */ (this.table), panel: undefined, unanswered: undefined, ...read };
    if (minsup) table.suggestMinsup = false;
    const settings = { ...this.settings, data: table.data, ...(minsup && { minsup }) };
    this.#set({ ...this.#work, settings, table });
    this.#check();
    this.announce(true);
  }

  /** @param {Table} table */
  async #askToRead({ grid, choices = {}, suggestMinsup, text }) {
    const options = { latest: "read", file: this.source?.file };
    if (grid) return this.#caller.call("data.read_grid", { grid }, options);
    if (!options.file && text === undefined) return { report: LOST_FILE };
    // A percentage means the same on any data, and a count does not.
    const suggest = Boolean(suggestMinsup) && !this.settings.minsup?.endsWith("%");
    return this.#caller.call("data.read", { text: options.file ? undefined : text, choices, suggest }, options);
  }

  /** @param {Settings} [earlier] What to go back to where a setting is bad. */
  async #check(earlier) {
    this.#busy.check = true;
    const asked = this.settings;
    /** @type {Facts} */
    const facts = await this.#caller
      .call("workspace.describe", { settings: asked, earlier }, { latest: "check" })
      .catch((error) => ({ settings: asked, problems: { data: messageOf(error) } }));
    this.#busy.check = false;
    this.facts = facts;
    const { table } = this;
    if (facts.expired && table?.status === "read" && (table.grid || this.source)) return this.#enter(table);
    const bad = /** @type {(keyof Settings)[]} */ (Object.keys(facts.problems));
    if (bad.length) {
      this.problems = facts.problems;
      this.refused = earlier ? Object.fromEntries(bad.map((name) => [name, asked[name]])) : {};
    }
    const damaged = facts.settings.data !== asked.data;
    if (damaged && table?.given) this.tables.remove(table.id);
    if (!sameSettings(facts.settings, asked)) {
      const cause = this.#last.has(asked) ? "settings" : "link";
      this.#set({ ...this.#work, settings: facts.settings, table: damaged ? null : table }, cause);
    }
    this.announce(bad.length > 0);
  }
}
