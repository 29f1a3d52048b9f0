import assert from "node:assert/strict";
import { test } from "node:test";
import { CallError, Caller } from "../../walkthroughs/browser/host/calls.js";
import { JsonStorage } from "../../walkthroughs/browser/host/storage.js";
import { Workspace } from "../../walkthroughs/browser/workspace/workspace.js";

function storage(mostCharacters = Infinity) {
  const values = new Map();
  const area = {
    get length() {
      return values.size;
    },
    key: (index) => [...values.keys()][index],
    getItem: (key) => values.get(key) ?? null,
    removeItem: (key) => values.delete(key),
    setItem(key, value) {
      if (value.length > mostCharacters) throw new Error("full");
      values.set(key, value);
    },
  };
  return new JsonStorage(() => area);
}

// A Python for which a text's word is the text itself.
async function python(name, { text, settings }, { file }) {
  if (name === "workspace.describe") return { json: { settings, problems: {} } };
  return { json: { data: `1.${file ? await file.text() : text}`, report: "Read." } };
}

const openTab = (browser, tab = storage()) => new Workspace(new Caller(python), browser, tab);
const texts = (workspace) => workspace.tables.all().flatMap(({ text }) => text ?? []);

test("a replaced call is aborted and never settles, and a cancelled one rejects", async () => {
  const sent = [];
  const caller = new Caller((_name, _args, { signal }) => new Promise((resolve) => sent.push({ signal, resolve })));
  const settled = [];
  for (const _ of [1, 2]) caller.call("a", {}, { latest: "key" }).then((answer) => settled.push(answer));
  assert.deepEqual(
    sent.map(({ signal }) => signal.aborted),
    [true, false],
  );
  for (const [json, { resolve }] of sent.entries()) resolve({ json });
  const cancel = new AbortController();
  const cancelled = caller.call("a", {}, { signal: cancel.signal });
  cancel.abort();
  await assert.rejects(cancelled, { name: "AbortError" });
  await new Promise(setImmediate);
  assert.ok(sent[2].signal.aborted);
  assert.deepEqual(settled, [1]);
});

test("no number of links pushes out a table of one's own, or what a bare address resumes", async () => {
  const browser = storage();
  const workspace = openTab(browser);
  workspace.edit({ text: "mine" }, true);
  await workspace.settled();
  for (let link = 0; link < 40; link++) {
    workspace.openLink({ data: `1.link${link}` });
    workspace.change({ minsup: "3" });
    workspace.setPlace([link]);
  }
  assert.deepEqual(texts(workspace), ["mine"]);
  assert.equal(workspace.tables.all().length, 6);
  assert.deepEqual(openTab(browser).settings, { data: "1.mine" });
});

test("a table that was given a name outlasts any number of later ones", () => {
  const workspace = openTab(storage());
  workspace.edit({ text: "exam" }, true);
  workspace.rename(workspace.table.id, "Exam");
  for (let later = 0; later < 40; later++) workspace.edit({ text: `later ${later}` }, true);
  assert.equal(texts(workspace).length, 16);
  assert.ok(texts(workspace).includes("exam"));
  workspace.close();
});

test("a version that only one tab still shows is kept when that tab leaves it", async () => {
  const browser = storage();
  const first = openTab(browser);
  first.edit({ text: "one" }, true);
  await first.settled();
  const second = openTab(browser);
  second.edit({ text: "one, changed" });
  await second.settled();
  first.use({ data: "example:blimp" });
  assert.deepEqual(texts(first).sort(), ["one", "one, changed"]);
});

test("after the box was emptied, a bare address resumes the table before", async () => {
  const browser = storage();
  const workspace = openTab(browser);
  workspace.edit({ text: "mine" }, true);
  await workspace.settled();
  workspace.edit({ text: "" }, true);
  assert.equal(openTab(browser).table.text, "mine");
  workspace.close();
});

test("a sample leads back to the whole after a reload and an edit", async () => {
  const [browser, tab] = [storage(), storage()];
  const workspace = openTab(browser, tab);
  workspace.use({ data: "held.whole", title: "Large", minsup: "1%" });
  workspace.use({ data: "1.sample", title: "A sample", minsup: "2", sample: true });
  const reloaded = openTab(browser, tab);
  reloaded.edit({ text: "edited" });
  await reloaded.settled();
  reloaded.reopen(reloaded.table.whole);
  assert.deepEqual(reloaded.settings, { data: "held.whole", minsup: "1%" });
});

test("a cancelled upload leaves no trace", async () => {
  const workspace = openTab(storage());
  workspace.edit({ text: "mine" }, true);
  await workspace.settled();
  workspace.upload(new File(["other"], "other.txt"));
  workspace.cancelReading();
  await workspace.settled();
  assert.equal(workspace.settings.data, "1.mine");
  assert.equal(workspace.tables.all().length, 1);
});

test("a table that found no Python is read after a reload", async () => {
  const [browser, tab] = [storage(), storage()];
  const cutOff = new Workspace(new Caller(() => Promise.reject(new CallError("No Python."))), browser, tab);
  cutOff.edit({ text: "mine" }, true);
  await cutOff.settled();
  assert.equal(cutOff.table.report, "No Python.");
  const reloaded = openTab(browser, tab);
  reloaded.refresh();
  await reloaded.settled();
  assert.deepEqual([reloaded.table.status, reloaded.settings.data], ["read", "1.mine"]);
});

test("with full or forbidden storage the tab works on, and says so", async () => {
  const forbidden = new JsonStorage(() => assert.fail());
  for (const area of [storage(10), forbidden]) {
    const workspace = openTab(area, area);
    workspace.edit({ text: "mine" }, true);
    await workspace.settled();
    assert.deepEqual([workspace.settings.data, workspace.isStored], ["1.mine", false]);
    workspace.use({ data: "example:blimp" });
    workspace.step("undo");
    assert.equal(workspace.table.text, "mine");
  }
});
