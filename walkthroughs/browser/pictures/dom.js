// A picture is made anew for each frame, and copied into the elements that show the last one.
// Those keep their focus and the pointer, and CSS moves them from the old place to the new.

/**
 * @param {Node} parent
 * @param {Node[]} wanted
 */
export function morphChildren(parent, wanted) {
  const shown = [...parent.childNodes];
  for (const extra of shown.slice(wanted.length)) extra.remove();
  wanted.forEach((fresh, index) => {
    const old = shown[index];
    if (!old) parent.appendChild(fresh);
    else if (old instanceof Element && fresh instanceof Element && isSame(old, fresh)) morph(old, fresh);
    else if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  });
}

/**
 * A `data-key` keeps one thing from turning into another.
 * @param {Element} old
 * @param {Element} fresh
 */
function isSame(old, fresh) {
  return old.tagName === fresh.tagName && old.getAttribute("data-key") === fresh.getAttribute("data-key");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morph(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, [...fresh.childNodes]);
}

/**
 * A style attribute that gives each property a share of its parent.
 * @param {Record<string, number>} shares
 */
export function percent(shares) {
  return Object.entries(shares)
    .map(([name, share]) => `${name}:${(100 * share).toFixed(2)}%`)
    .join(";");
}
