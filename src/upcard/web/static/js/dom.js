/** Small helpers for the page. */

/** The element with this id, which every page that asks for it has. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @param {HTMLElement} element @param {string} flag */
export const is = (element, flag) => (element.dataset.is ?? "").split(" ").includes(flag);

/** The address of this screen, under which its socket and dialogs are. */
export const base = document.body.dataset.base ?? "";

/**
 * Handle an event on whatever matches, now or after any patch.
 * @param {string} type
 * @param {string} selector
 * @param {(element: any, event: any) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(element, event);
  });
}

/** A new element. Its text is never read as markup. @param {string} tag @param {object} properties @param {(Node | string)[]} children */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** HTML that the server rendered, as nodes. @param {string} html */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  return template.content;
}

/**
 * Make `old` like `fresh` in place, so that focus, what has been typed and running animations all survive.
 * @param {Element} old @param {Element} fresh
 */
export function morph(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, fresh);
}

/** @param {Element} old @param {ParentNode} fresh */
export function morphChildren(old, fresh) {
  /** @param {Node} node */
  const kind = (node) =>
    node instanceof Element ? `${node.tagName}#${node.id || node.getAttribute("name") || node.classList[0]}` : "";
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of old.childNodes) spare.set(kind(node), [...(spare.get(kind(node)) ?? []), node]);
  const wanted = [...fresh.childNodes].map((node) => {
    const twin = spare.get(kind(node))?.shift();
    if (twin instanceof Element) morph(twin, /** @type {Element} */ (node));
    else if (twin && twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
    return twin ?? node;
  });
  arrange(old, wanted);
}

/** Give a parent just these children, moving as few as it can and keeping the focus. @param {Element} parent @param {Node[]} children */
export function arrange(parent, children) {
  const focused = document.activeElement;
  const kept = new Set(children);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  children.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
