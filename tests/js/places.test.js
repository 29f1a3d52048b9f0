import assert from "node:assert/strict";
import test from "node:test";
import { indexAt } from "../../walkthroughs/browser/player/places.js";

const steps = [[0], [1, 0], [1, 0, 2], [1, 3], [2]].map((place) => ({ place }));

test("each step is found at its own place", () => {
  assert.deepEqual(
    steps.map(({ place }) => indexAt(steps, place)),
    [0, 1, 2, 3, 4],
  );
});

test("a place that a walkthrough lacks gives the step before it", () => {
  assert.equal(indexAt(steps, [1, 0, 1]), 1);
  assert.equal(indexAt(steps, [1, 3, 9]), 3);
  assert.equal(indexAt(steps, [1]), 0);
  assert.equal(indexAt(steps, [7]), 4);
});
