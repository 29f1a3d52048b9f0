import assert from "node:assert/strict";
import test from "node:test";
import { Editor } from "../../walkthroughs/browser/builder/editor.js";
import { neighbour, pathName, withoutNode } from "../../walkthroughs/browser/builder/nodes.js";
import { keysOf, typedValue, withNumber } from "../../walkthroughs/browser/builder/typing.js";
import { choiceIn, nextSeed } from "../../walkthroughs/browser/practice/choice.js";

const node = (parent, item, value = 1) => ({ parent, item, values: [value] });
const NODES = [node(0, "a"), node(1, "b", 2), node(0, "b", 3), node(2, "c"), node(3, "c")];
const paths = (nodes) => nodes.map(({ values }, index) => `${pathName(nodes, index + 1)} ${values}`);

function editorAt(task, answer) {
  const tree = { title: "", fields: [{ name: "cap", tag: "", join: "sum" }] };
  const sheet = {
    items: [..."abcx"].map((name) => ({ name })),
    transactions: [{}],
    projected: "x",
    trees: { tree, projection: tree, pruning: tree },
    tasks: ["tree", "projection", "pruning", "candidates"].map((key) => ({ key })),
    given: {},
    limits: { written: 8 },
  };
  const editor = new Editor(sheet, null);
  editor.move({ answer });
  editor.open(task);
  return editor;
}

test("the arrows reach every node, and stop at the edges", () => {
  const walk = (start, ...keys) => keys.reduce((at, key) => neighbour(NODES, at, `Arrow${key}`), start);
  assert.deepEqual(
    [walk(0, "Down", "Down", "Down"), walk(2, "Right"), walk(5, "Right"), walk(5, "Up", "Up", "Up")],
    [4, 5, 5, 0],
  );
});

test("a node that is removed leaves its children to its parent", () => {
  assert.deepEqual(paths(withoutNode(NODES, 2)), ["a 1", "b 3", "a – c 1", "b – c 1"]);
});

test("pruning takes nodes away, and leaves the merging and its values to the student", () => {
  const editor = editorAt("pruning", { projection: { nodes: NODES } });
  editor.decide(false);
  assert.deepEqual(paths(editor.part().nodes), ["b 2", "b 3", "b – c 1", "b – c 1"]);
  editor.move({ cursor: { node: 2 } });
  editor.merge();
  assert.deepEqual(paths(editor.part().nodes), ["b ", "b – c 1", "b – c 1"]);
  editor.type(0, 5);
  editor.move({ cursor: { row: 1 } });
  editor.decide(true);
  assert.equal(paths(editor.part().nodes)[0], "b 5");

  editor.open("projection");
  editor.add("c");
  assert.equal(editor.part("pruning").nodes.length, 5);
  editor.step("undo");
  assert.equal(editor.part("pruning").nodes.length, 3);
});

test("the keys typed into one value are undone as one, and can be done again", () => {
  const editor = editorAt("tree", {});
  editor.add("a");
  for (const value of [1, 12, 123]) editor.type(0, value);
  editor.step("undo");
  assert.deepEqual(editor.part().nodes, [node(0, "a", null)]);
  editor.step("redo");
  assert.deepEqual(editor.part().nodes, [node(0, "a", 123)]);
  for (let more = 0; more < 20; more++) editor.add("bc"[more % 2]);
  assert.equal(editor.part().nodes.length, 8);
});

test("a candidate's items go in and out, and it goes with its last one", () => {
  const editor = editorAt("candidates", { pruning: { nodes: NODES } });
  for (const item of "acb") editor.add(item);
  editor.add("b");
  assert.equal(editor.subject, "{x,c,a}");
  for (const item of "ca") editor.add(item);
  assert.deepEqual(editor.part().rows, []);
});

test("each item has a key of its own", () => {
  const keys = (items) => items.map((item) => keysOf(items).get(item)).join("");
  assert.deepEqual(
    [
      ["bread", "b", "Milk", "牛奶"],
      ["I1", "I2", "I3"],
    ].map(keys),
    ["abmc", "abc"],
  );
});

test("a value is read while it is typed", () => {
  const read = (text) => typedValue(text, 100);
  assert.deepEqual(["", "–", "+0.1+0.2", "0.6×", "(1", "1000"].map(read), [null, null, 0.3, 0.6, undefined, undefined]);
  assert.deepEqual(
    ["", "0.5", "0.5+"].map((text) => withNumber(text, "0.7", "×")),
    ["0.7", "0.5×0.7", "0.5+0.7"],
  );
});

test("the next exercise is the first that has not been tried", () => {
  const choice = choiceIn({ seed: "4" }, "puf");
  assert.equal(
    nextSeed(choice, (key) => key === "puf/easy/5"),
    "6",
  );
  assert.equal(
    nextSeed({ ...choice, seed: String(10 ** 15) }, () => false),
    "0",
  );
});
