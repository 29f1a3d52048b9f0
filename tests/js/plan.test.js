import assert from "node:assert/strict";
import test from "node:test";
import { Planner } from "../../walkthroughs/browser/player/plan.js";

const table = { columns: ["item", "sum"], histories: [] };
const views = [{ layout: { width: 430, face: { name_size: 16 } } }, { ...table, beside: 0 }, table, table];
const [tree, header, candidates, data] = views.map((_, view) => ({ view, time: 0 }));
const building = { chapter: "Build", stage: [tree], tables: [header, candidates], data, picture: {} };
const mining = { chapter: "Mine", stage: [tree], tables: [header, candidates], data, branches: [1] };
const verifying = { chapter: "Verify", stage: [candidates], data };
const planner = new Planner({ views, code: [{}], steps: [building, mining, verifying, verifying] });

function regions(step, width, audience = false) {
  const plan = planner.plan(step, false, { width, em: 14, narrow: width < 680, audience });
  return [plan.data, plan.code, plan.picture, plan.map, ...plan.tables].join(" ");
}

test("a wide window shows everything", () => {
  assert.equal(regions(building, 1340), "left left stage none stage right");
  assert.equal(regions(mining, 1340), "left left none right stage right");
});

test("an audience gets the stage, and the transactions only while they are read", () => {
  assert.equal(regions(building, 1340, true), "left more left none stage more");
  assert.equal(regions(mining, 1340, true), "more more none above stage more");
});

test("a phone keeps what the caption or the question speaks of", () => {
  assert.equal(regions(building, 370), "below more none none below more");
  assert.equal(regions(mining, 370), "more more none above below more");
  assert.equal(regions(verifying, 370), "more more none none");
  assert.equal(regions({ ...verifying, veiled: true }, 370), "below more none none");
});
