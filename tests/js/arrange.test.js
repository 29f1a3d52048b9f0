import assert from "node:assert/strict";
import test from "node:test";
import { chooseExtras, lookAt, shareWidth, sum } from "../../walkthroughs/browser/player/arrange.js";

/** Seeded, from 0 to 1. */
function chance(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

test("the widths fill the stage, and hold all the marks whenever any widths could", () => {
  const next = chance(7);
  for (let round = 0; round < 2000; round++) {
    const claims = Array.from({ length: 1 + Math.floor(3 * next()) }, () => {
      const whole = 60 + 900 * next();
      const marks = next() < 0.3 ? 0 : 60 + (whole - 60) * next();
      return { fixed: 100 * next(), whole, marks, node: Math.min(marks, 60) };
    });
    const width = 300 + 1200 * next();
    const widths = shareWidth(claims, width, 120);
    assert.ok(Math.abs(sum(widths) - width) < 1e-6);
    for (const need of ["whole", "marks", "node"]) {
      if (sum(claims.map((claim) => claim.fixed + claim[need])) + (need === "whole" ? 180 : 0) > width) continue;
      assert.ok(claims.every((claim, index) => widths[index] >= claim.fixed + claim[need] - 1e-6));
    }
  }
});

test("while the trees fit, their marks do not move them", () => {
  const widths = (marks) =>
    shareWidth(
      [300, 200].map((whole) => ({ fixed: 0, whole, marks, node: 0 })),
      1000,
      100,
    );
  assert.deepEqual(widths(0), [600, 400]);
  assert.deepEqual(widths(200), [600, 400]);
});

test("extras go, least useful first, until the stage has its room", () => {
  const kept = (width, needs, keepLeft = false) =>
    Object.entries(chooseExtras(width, needs, { left: 200, picture: 300, right: 100 }, keepLeft)).flatMap(
      ([name, on]) => (on ? name : []),
    );
  assert.deepEqual(kept(1100, [500]), ["left", "picture", "right"]);
  assert.deepEqual(kept(1000, [500]), ["left", "picture"]);
  assert.deepEqual(kept(800, [500]), ["left", "right"]);
  assert.deepEqual(kept(600, [500]), []);
  assert.deepEqual(kept(600, [500], true), ["left"]);
  assert.deepEqual(kept(800, [5000, 600]), ["left"]);
});

test("the view stays if it can, and otherwise takes in the first span that fits", () => {
  assert.equal(lookAt(50, 100, [[10, 90]]), 50);
  assert.equal(lookAt(50, 100, [[200, 300]]), 250);
  const centre = lookAt(50, 100, [
    [0, 400],
    [380, 400],
  ]);
  assert.ok(centre - 50 <= 380 && 400 <= centre + 50);
});
