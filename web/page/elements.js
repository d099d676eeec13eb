// The real element that stands for each kind of node. See src/ui/kit/node.hpp.

/**
 * @typedef {{tag: string, style: string, text: string, children: Markup[]}} Markup
 * @typedef {object} PageNode
 * @property {string} kind
 * @property {string} id
 * @property {string} label
 * @property {string} value
 * @property {string} hint
 * @property {string} group
 * @property {number[]} box x, y, width, height and corner radius
 * @property {boolean} [on]
 * @property {boolean} [disabled]
 * @property {boolean} [visible]
 * @property {boolean} [measured]
 * @property {{size: number, leading: number, face: number, align: number, colour: string}} [style]
 * @property {number[]} [range] low, high and step
 * @property {string[][]} [options] value and label
 * @property {Markup} [markup]
 * @property {string} [shortcut] the key that presses a button
 *
 * @typedef {object} Kind
 * @property {string} tag
 * @property {Record<string, string>} [attributes]
 * @property {"click" | "input" | "change" | "drag"} [event] what tells the core
 * @property {(element: any, node: PageNode) => void} fill called when the node's content has changed
 * @property {(element: any, node: PageNode) => void} [sync] called each frame, for what the user can change
 */

// The keyboard must be able to reach what can scroll.
const SCROLLING = /\b(figures|address)\b/;

/**
 * @param {Markup} markup
 * @returns {HTMLElement}
 */
function build({ tag, style, text, children }) {
  const element = document.createElement(tag);
  element.className = style;
  // A mark is part of its sentence, and takes that sentence's direction.
  if ((text && tag !== "mark") || children[0]?.tag === "mark") element.dir = "auto";
  if (SCROLLING.test(style)) element.tabIndex = 0;
  element.append(text, ...children.map((child) => (child.tag ? build(child) : child.text)));
  return element;
}

/** @type {WeakMap<Element, string>} the markup that each part was built from */
const sources = new WeakMap();

/**
 * Replaces only the parts that differ, so that a list which grows keeps its open folds and its selection.
 * @param {HTMLElement} element
 * @param {PageNode} node
 */
function fillDocument(element, { markup }) {
  if (!markup) return;
  if (element.firstElementChild?.className !== markup.style)
    element.replaceChildren(build({ ...markup, children: [] }));
  const root = /** @type {HTMLElement} */ (element.firstElementChild);
  markup.children.forEach((child, i) => {
    const source = JSON.stringify(child);
    const old = root.children[i];
    if (old && sources.get(old) === source) return;
    const made = build(child);
    sources.set(made, source);
    if (old) old.replaceWith(made);
    else root.append(made);
  });
  while (root.children.length > markup.children.length) root.lastElementChild?.remove();
}

/** @type {Kind["fill"]} */
function fillText(element, node) {
  element.textContent = node.label;
}

/** @type {Kind["fill"]} */
function fillName(element, node) {
  element.setAttribute("aria-label", node.label);
}

/**
 * The list lies inside its field, where it is never drawn, so that it comes and goes with it.
 * @type {Kind["fill"]}
 */
function fillSuggestions(element, { id, options }) {
  element.replaceChildren();
  element.removeAttribute("list");
  if (!options) return;
  const list = Object.assign(document.createElement("datalist"), { id: `${id}-suggestions` });
  for (const [value, label] of options) list.append(new Option(label, value));
  element.append(list);
  element.setAttribute("list", list.id);
}

/** @type {Kind["fill"]} */
function syncValue(element, node) {
  if (element.value !== node.value) element.value = node.value;
}

/** @type {(tag: string, attributes?: Record<string, string>) => Kind} */
const words = (tag, attributes) => ({ tag, attributes, fill: fillText });

/** @type {(type: string) => Kind} */
const toggle = (type) => ({
  tag: "input",
  attributes: { type },
  event: "change",
  fill(element, node) {
    fillName(element, node);
    element.name = node.group;
  },
  sync: (element, node) => (element.checked = Boolean(node.on)),
});

/** @type {(tag: string, attributes?: Record<string, string>) => Kind} */
const field = (tag, attributes) => ({
  tag,
  attributes: { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes },
  event: "input",
  fill(element, node) {
    fillName(element, node);
    element.placeholder = node.hint;
    fillSuggestions(element, node);
  },
  sync: syncValue,
});

/** @type {Record<string, Kind>} */
export const kinds = {
  text: words("p"),
  h1: words("h1"),
  h2: words("h2"),
  h3: words("h3"),
  alert: words("p", { role: "alert" }),
  news: words("p", { "aria-live": "polite" }),
  announcement: words("p", { "aria-live": "polite" }),
  caption: words("span", { "aria-hidden": "true" }),
  button: {
    ...words("button", { type: "button" }),
    event: "click",
    sync: (element, node) => node.shortcut && element.setAttribute("aria-keyshortcuts", node.shortcut),
  },
  disclosure: {
    ...words("button", { type: "button" }),
    event: "click",
    sync: (element, node) => element.setAttribute("aria-expanded", Boolean(node.on)),
  },
  // With `on`, it opens in a tab of its own.
  link: {
    ...words("a"),
    sync(element, { value, on }) {
      if (element.getAttribute("href") !== value) element.setAttribute("href", value);
      element.toggleAttribute("download", !value.startsWith("#"));
      element.target = on ? "_blank" : "";
    },
  },
  // For pointers alone. Sliders do the same for the keyboard.
  handle: { tag: "div", attributes: { "aria-hidden": "true" }, event: "drag", fill() {} },
  picture: { tag: "div", attributes: { role: "img" }, fill: fillName },
  group: { tag: "div", attributes: { role: "group" }, fill: fillName },
  document: { tag: "div", fill: fillDocument },
  radio: toggle("radio"),
  checkbox: toggle("checkbox"),
  line: field("input", { type: "text" }),
  secret: field("input", { type: "password" }),
  lines: field("textarea"),
  progress: {
    tag: "div",
    attributes: { role: "progressbar" },
    fill: fillName,
    sync: (element, node) => element.setAttribute("aria-valuenow", node.value),
  },
  range: {
    tag: "input",
    attributes: { type: "range" },
    event: "input",
    fill(element, node) {
      fillName(element, node);
      [element.min, element.max, element.step] = node.range ?? [];
      element.setAttribute("aria-valuetext", node.hint);
    },
    sync: syncValue,
  },
  select: {
    tag: "select",
    event: "change",
    fill(element, node) {
      fillName(element, node);
      element.replaceChildren(...(node.options ?? []).map(([value, label]) => new Option(label, value)));
    },
    sync: syncValue,
  },
  // With `on`, what it picks stays with the browser: any files of the kind in `hint`, or else a whole folder.
  file: {
    tag: "label",
    event: "change",
    fill(element, node) {
      const input = Object.assign(document.createElement("input"), { type: "file", accept: node.hint });
      input.disabled = Boolean(node.disabled);
      input.multiple = Boolean(node.on && node.hint);
      input.webkitdirectory = Boolean(node.on && !node.hint);
      element.replaceChildren(node.label, input);
    },
  },
};
