// Keeps one real element for each of a frame's nodes, in reading order, over what the canvas drew.
import { kinds } from "./elements.js";
import { listenForShortcuts } from "./shortcuts.js";

/**
 * @typedef {import("./elements.js").PageNode} PageNode
 * @typedef {{element: HTMLElement, kind: string, content: string, look: string, node?: PageNode}} Entry
 * @typedef {object} Listeners
 * @property {(id: string, value: string) => void} input
 * @property {(id: string, file: File) => void} file
 * @property {(id: string, files: File[]) => void} folder
 * @property {() => void} resized a measured node has a new height
 */

/**
 * @param {HTMLElement} element
 * @param {PageNode} node
 */
function position(element, { kind, box, style, visible, measured }) {
  const [left, top, width, height, radius] = box.map((length) => `${length}px`);
  element.className = `node ${kind}${visible ? " visible" : ""}`;
  Object.assign(element.style, { left, top, width, height: measured ? "" : height, borderRadius: radius });
  if (!style) return;
  Object.assign(element.style, {
    fontSize: `${style.size}px`,
    lineHeight: `${style.leading}px`,
    fontWeight: style.face === 0 ? "400" : "600",
    letterSpacing: style.face === 2 ? "-1.2px" : "",
    textAlign: ["left", "center", "right"][style.align],
  });
  element.style.setProperty("--colour", style.colour);
}

/** @type {(element: HTMLElement, root: HTMLElement, tell: (place: string) => void) => void} a place is "x,y" in the nodes' units */
function listenForDrags(element, root, tell) {
  element.addEventListener("pointerdown", ({ pointerId }) => element.setPointerCapture(pointerId));
  element.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!element.hasPointerCapture(pointerId)) return;
    const { left, top, width } = root.getBoundingClientRect();
    const zoom = width / root.offsetWidth;
    tell(`${(clientX - left) / zoom},${(clientY - top) / zoom}`);
  });
}

/**
 * An element that was moved gets its focus back. A button that has gone leaves it to the button before it.
 * @type {(lost: Element | null, before?: Element | null) => void}
 */
function restoreFocus(lost, before) {
  const heir = lost?.isConnected ? lost : lost?.matches(".button") && before?.matches(".button") && before;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} root
 * @param {Listeners} listeners
 */
export function createMirror(root, listeners) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Set<HTMLElement>} */
  const measured = new Set();
  /** @type {Map<string, PageNode>} the last frame's nodes, by their JSON */
  let parsed = new Map();
  const observer = new ResizeObserver(listeners.resized);
  listenForShortcuts(root);

  /** @type {(node: PageNode) => Entry} */
  function create({ id, kind }) {
    const { tag, attributes = {}, event } = kinds[kind];
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.dataset.id = id;
    if (event === "drag") {
      listenForDrags(element, root, (place) => listeners.input(id, place));
    } else if (event) {
      element.addEventListener(event, (happened) => {
        // A button with a key of its own moves on to another reply, which a double click would decide unseen.
        const isDouble = happened instanceof MouseEvent && happened.detail > 1;
        if (isDouble && element.matches("[aria-keyshortcuts]")) return;
        const control = /** @type {HTMLInputElement} */ (happened.target);
        if (kind !== "file") return listeners.input(id, control.value);
        const files = [...(control.files ?? [])];
        if (control.webkitdirectory || control.multiple) listeners.folder(id, files);
        else if (files.length > 0) listeners.file(id, files[0]);
        control.value = ""; // so that the same file can be chosen again
      });
    }
    return { element, kind, content: "", look: "" };
  }

  /** @type {(element: HTMLElement, on: boolean) => void} */
  function measure(element, on) {
    if (on === measured.has(element)) return;
    measured[on ? "add" : "delete"](element);
    observer[on ? "observe" : "unobserve"](element);
  }

  /** @type {(entry: Entry, node: PageNode) => void} */
  function refresh(entry, node) {
    const { element } = entry;
    const content = JSON.stringify([node.label, node.hint, node.disabled, node.options, node.markup]);
    const look = JSON.stringify([node.box, node.style, node.visible, node.measured]);
    if (content !== entry.content) {
      kinds[node.kind].fill(element, node);
      if ("disabled" in element) element.disabled = Boolean(node.disabled);
    }
    if (look !== entry.look && node.kind !== "group") position(element, node);
    Object.assign(entry, { content, look, node });
    measure(element, Boolean(node.measured));
  }

  return {
    /** @param {string[]} lines each node as JSON */
    update(lines) {
      /** @type {PageNode[]} */
      const nodes = lines.map((line) => parsed.get(line) ?? JSON.parse(line));
      parsed = new Map(lines.map((line, at) => [line, nodes[at]]));
      const wanted = new Map(nodes.map((node) => [node.id, node.kind]));
      const focused = document.activeElement;
      const before = focused?.previousElementSibling;
      for (const [id, { element, kind }] of entries) {
        if (wanted.get(id) === kind) continue;
        measure(element, false);
        element.remove();
        entries.delete(id);
      }
      /** @type {Map<HTMLElement, HTMLElement>} the last child placed in each parent */
      const placed = new Map();
      for (const node of nodes) {
        const entry = entries.get(node.id) ?? create(node);
        entries.set(node.id, entry);
        if (entry.node !== node) refresh(entry, node);
        kinds[node.kind].sync?.(entry.element, node);
        const parent = entries.get(node.group)?.element ?? root;
        const next = placed.has(parent) ? (placed.get(parent)?.nextSibling ?? null) : parent.firstChild;
        // Moving an element takes its focus away, so only those out of place are moved.
        if (next !== entry.element) parent.insertBefore(entry.element, next);
        placed.set(parent, entry.element);
      }
      if (focused !== document.activeElement) restoreFocus(focused, before);
    },

    heights: () => [...measured].map((element) => [element.dataset.id, element.offsetHeight]),

    /** @type {(id: string) => void} scrolls to a node and gives it the focus; "(top)" is the start of a new screen */
    reveal(id) {
      const element =
        id === "(top)"
          ? /** @type {HTMLElement | null} */ (root.querySelector("h2"))
          : entries.get(id)?.element;
      if (!element) return;
      if (element.tabIndex < 0) element.tabIndex = -1;
      element.focus({ preventScroll: true });
      if (id === "(top)") return scrollTo(0, 0);
      const { top } = element.getBoundingClientRect();
      const startsSomething = /^H\d$/.test(element.tagName) && top > innerHeight / 2;
      element.scrollIntoView({ block: startsSomething ? "start" : "nearest" });
    },
  };
}
