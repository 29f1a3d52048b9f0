/**
 * Only for the HTML of the content files, which holds nothing that a visitor typed.
 * @template {HTMLElement} Holder
 * @param {Holder} element
 * @param {string} html
 */
export function withProse(element, html) {
  if (element.innerHTML !== html) element.innerHTML = html;
  return element;
}
