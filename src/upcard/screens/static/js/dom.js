/**
 * Small helpers for the page. The TV loads this, so it is written for Chromium 69.
 *
 * data-base: on the body, the address of this screen.
 * data-is: an element's flags, which a patch changes without sending the element again.
 * data-who: the id of the combatant that an element stands for.
 */
import { keepingChoices } from "./fields.js";

const PATIENCE_MS = 10000;

/** The element with this id, which every page that asks for it has. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @param {HTMLElement} element @param {string} flag */
export const is = (element, flag) => (element.dataset.is || "").split(" ").includes(flag);

/** The address of this screen, under which its socket and dialogs are. */
export const base = document.body.dataset.base || "";

/** The path that the GM's pages are under. Only the static site can have one. */
export const root = base.replace(/\/gm\/\d+$/, "");

/**
 * Fetch an answer with all of its body, or null: a server can stop after the headers, and reading would then throw.
 * What only asks is given up after a while, so that it cannot turn up long after the press.
 * @param {string} address @param {RequestInit} [options]
 */
export async function fetchWhole(address, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const answer = await fetch(address, options || { signal: patience.signal });
    await answer.clone().arrayBuffer();
    return answer;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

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

/** The last submit button pressed. Enter in a field presses the form's first. @type {HTMLButtonElement | null} */
let pressed = null;
on("click", "form button", (button) => {
  if (button.type === "submit") pressed = button;
});

/**
 * Handle a form, given the button that sent it: Safari 15 has no `event.submitter`.
 * @param {string} selector @param {(form: any, button: HTMLButtonElement | null) => void} handle
 */
export function onSubmit(selector, handle) {
  on("submit", selector, (form, event) => {
    event.preventDefault();
    const button = pressed && pressed.form === form ? pressed : null;
    pressed = null;
    handle(form, button);
  });
}

/** Replace an element's children. @param {Element} element @param {(Node | string)[]} children */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...children);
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
  return document.importNode(template.content, true); // or Chromium 69 never fetches its emblems
}

/** Attributes that the person or the script sets, and the server knows nothing of. */
const PAGES_OWN = ["aria-busy", "aria-invalid", "open"];

/** The attributes that say what an element stands for. */
const NAMING = /^(id|name|href|data-(who|move))$/;
/** On what is pressed or picked, these say it too. */
const NAMING_A_CHOICE = /^(value|data-(?!is$).*)$/;

const CHOICE = "button, option, [type=checkbox], [type=radio]";

/** What a node stands for, or "" if it is only text or layout. @param {Node} node */
function meaning(node) {
  if (!(node instanceof Element && node.hasAttributes())) return "";
  const naming = node
    .getAttributeNames()
    .filter((name) => NAMING.test(name) || (NAMING_A_CHOICE.test(name) && node.matches(CHOICE)));
  return naming.length ? node.tagName + naming.sort().map((name) => `${name}=${node.getAttribute(name)}`) : "";
}

/** @param {Node} node */
const shape = (node) => (node instanceof Element ? `${node.tagName}.${node.classList[0]}` : node.nodeName);

/** @typedef {Map<string, Node[]>} Spares */

/** @param {Spares} spares @param {string} key @param {Node} node */
const putBy = (spares, key, node) => spares.set(key, [...(spares.get(key) || []), node]);

/** What stands for something in here, however it is laid out. @param {Element} parent @param {Spares} found */
function meaningsIn(parent, found = new Map()) {
  for (const child of parent.children) {
    const key = meaning(child);
    if (key) putBy(found, key, child);
    else meaningsIn(child, found);
  }
  return found;
}

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name) && !PAGES_OWN.includes(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) || "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** @param {Element} old @param {ParentNode} fresh */
function copyText(old, fresh) {
  if (old.textContent !== fresh.textContent) old.textContent = fresh.textContent;
}

/**
 * An element that stands for something is kept for just that, wherever it now goes. Others are kept by their order.
 * @param {Element} old @param {ParentNode} fresh @param {Spares} named
 */
function copyChildren(old, fresh, named = meaningsIn(old)) {
  if (!(old.firstElementChild || fresh.firstElementChild)) return copyText(old, fresh);
  /** @type {Spares} */
  const plain = new Map();
  for (const node of old.childNodes) if (!meaning(node)) putBy(plain, shape(node), node);
  const wanted = [...fresh.childNodes].map((node) => {
    const key = meaning(node);
    const twin = ((key ? named.get(key) : plain.get(shape(node))) || []).shift() || node;
    if (twin instanceof Element && node instanceof Element) {
      if ((key || !named.size) && twin.isEqualNode(node)) return twin;
      if (twin !== node) copyAttributes(twin, node);
      copyChildren(twin, node, key ? undefined : named);
    } else if (twin.nodeValue !== node.nodeValue) twin.nodeValue = node.nodeValue;
    return twin;
  });
  arrange(old, wanted);
}

/**
 * Make `old` like `fresh` in place, so that focus, what has been chosen or typed and running animations all survive.
 * No element in it is ever reused for another target or another move.
 * @param {Element} old @param {Element} fresh
 */
export function morph(old, fresh) {
  if (meaning(old) !== meaning(fresh)) fill(old);
  copyAttributes(old, fresh);
  redraw(old, fresh);
}

/** The same for a part that the page has fetched. @param {Element} old @param {ParentNode} fresh */
export function morphChildren(old, fresh) {
  document.dispatchEvent(new Event("patching"));
  redraw(old, fresh);
}

/** @param {Element} old @param {ParentNode} fresh */
const redraw = (old, fresh) => keepingFocus(() => keepingChoices(old, () => copyChildren(old, fresh)));

/** An element loses the focus when it is moved. @param {() => void} change */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** Give a parent just these children, moving as few as it can. @param {Element} parent @param {Node[]} children */
export function arrange(parent, children) {
  const now = parent.childNodes;
  if (now.length === children.length && children.every((node, place) => node === now[place])) return;
  const kept = new Set(children);
  keepingFocus(() => {
    for (const node of [...now]) if (!kept.has(node)) node.remove();
    children.forEach((node, place) => {
      if (now[place] !== node) parent.insertBefore(node, now[place] || null);
    });
  });
}
