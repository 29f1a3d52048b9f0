/**
 * The value that has this number in a pool of lessons/pool.py.
 * @param {any[]} pool
 * @param {number} number
 * @returns {any}
 */
export function unpool(pool, number) {
  const stored = pool[number];
  if (!Array.isArray(stored)) return stored;
  const [keys, ...members] = stored;
  const values = members.map((member) => unpool(pool, member));
  if (keys < 0) return values;
  return Object.fromEntries(
    unpool(pool, keys).map(/** @type {(key: string, index: number) => any} */ (key, index) => [key, values[index]]),
  );
}
