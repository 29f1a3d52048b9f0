import assert from "node:assert/strict";
import test from "node:test";
import { entriesUntil, records } from "../../walkthroughs/browser/player/payload.js";
import { levelsAt } from "../../walkthroughs/browser/player/recursion.js";
import { TermFinder } from "../../walkthroughs/browser/player/terms.js";
import { wayToDifference } from "../../walkthroughs/browser/player/together.js";

test("columns become records, and null is no field", () => {
  assert.deepEqual(records({ time: [0, 3], bar: [null, 0] }), [{ time: 0 }, { time: 3, bar: 0 }]);
  assert.deepEqual(records({ time: [] }), []);
});

test("a history is read up to and with its time", () => {
  const history = [2, 2, 5].map((time) => ({ time }));
  assert.deepEqual(
    [1, 2, 4, 5].map((time) => entriesUntil(history, time)),
    [0, 2, 2, 3],
  );
});

test("the longest term is marked, once, as a whole word and never in an itemset", () => {
  const glossary = [["cap", "caps"], ["item cap"], ["cuf*"]].map((spellings) => ({ name: spellings[0], spellings }));
  const text = "{cap,b}: the Item cap escapes; caps and a cap.";
  const parts = new TermFinder(glossary).split(text, new Set());
  assert.equal(parts.map((part) => part.text).join(""), text);
  assert.deepEqual(
    parts.filter(({ term }) => term).map((part) => part.text),
    ["Item cap", "caps"],
  );
  assert.deepEqual(new TermFinder([]).split("a cap", new Set()), [{ text: "a cap" }]);
});

test("the map tells no verdict before its step", () => {
  const branches = [
    { item: "", first: 0, last: 30, children: [1, 2, 5] },
    { item: "d", first: 1, last: 9 },
    { item: "c", first: 10, last: 20, children: [3, 4] },
    { item: "b", first: 18, last: 20 },
    { item: "a", first: 15, last: 15, pruned_at: 15 },
    { item: "b", first: 21, last: 21, pruned_at: 21 },
  ];
  const states = (path, now) => levelsAt(branches, path, now).map((level) => level.map(({ state }) => state).join(" "));
  assert.deepEqual(states([2], 14), ["done here coming", "coming coming"]);
  assert.deepEqual(states([2], 15), ["done here coming", "coming pruned"]);
  assert.deepEqual(states([2, 3], 18), ["done here coming", "here pruned"]);
});

test("the way to a difference starts again after the last", () => {
  const way = (index) => wayToDifference([4, 9], index, "node");
  assert.deepEqual(way(0), { label: "First node that differs: step 5", to: 4 });
  assert.deepEqual(way(4), { label: "Next node that differs: step 10", to: 9 });
  assert.deepEqual(way(9), way(0));
  assert.deepEqual(wayToDifference([], 0, "verdict"), { label: "No verdict differs" });
});
