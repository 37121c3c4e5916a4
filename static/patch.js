// Applies the patches of `base/patches.py`. It makes a few calls for each element, too many to make from Python.

// Each element's children as they were drawn. Translators and password managers add their own, which must not count.
const drawn = new WeakMap();
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };

function note(element) {
  const children = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    children.push(child);
    if (!drawn.has(child)) note(child);
  }
  drawn.set(element, children);
}

function setAttributes(element, head) {
  const wanted = new Map(Array.from(head.matchAll(/ ([^=]+)="([^"]*)"/g), ([, name, value]) => [name, value]));
  if (element.localName === "details") element.open ? wanted.set("open", "") : wanted.delete("open");
  for (const name of element.getAttributeNames()) if (!wanted.has(name)) element.removeAttribute(name);
  for (const [name, escaped] of wanted) {
    const value = escaped.replace(/&\w+;/g, (entity) => ENTITIES[entity]);
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

function setChildren(element, old, children) {
  const text = element.firstChild;
  if (text instanceof Text && !text.nextSibling && children.length === 1 && /^[^<&\r\0]+$/.test(children[0])) {
    text.data = children[0]; // Far quicker than the parser.
    return drawn.set(element, []);
  }
  const wanted = children.map((child) => (typeof child === "number" ? old[child] : child));
  const staying = new Set(wanted);
  if (!children.some(Number.isInteger)) element.replaceChildren();
  for (const node of [...element.childNodes]) if (!staying.has(node)) node.remove();
  wanted.forEach((child, place) => {
    if (typeof child !== "string") return;
    if (wanted[place + 1]) wanted[place + 1].insertAdjacentHTML("beforebegin", child);
    else element.insertAdjacentHTML("beforeend", child);
  });
  note(element);
}

function apply(element, [head, children, inner]) {
  const old = drawn.get(element) ?? [];
  if (old.some((child) => child.parentNode !== element) && (inner.length || children?.some(Number.isInteger))) return false;
  if (head) setAttributes(element, head);
  if (!inner.every(([place, patch]) => apply(old[place], patch))) return false;
  if (children) setChildren(element, old, children);
  return true;
}

// What a field holds is not part of its markup, so one that was typed in has to be told.
function resetFields(region) {
  for (const field of region.querySelectorAll("input:not([type=file]), textarea, option")) {
    const [now, drawnAs] =
      field.localName === "option" ? ["selected", "defaultSelected"]
      : field.type === "checkbox" ? ["checked", "defaultChecked"]
      : ["value", "defaultValue"];
    if (field[now] !== field[drawnAs]) field[now] = field[drawnAs];
  }
}

globalThis.afterFrame = (then) => requestAnimationFrame(() => setTimeout(then));

globalThis.partsInSight = () => {
  const inSight = (part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return (top < innerHeight && bottom > 0) || part.contains(document.activeElement);
  };
  return Array.from(document.querySelectorAll("[data-part]"), (part) => (inSight(part) ? part.id : "")).join(" ");
};

// False if something else has moved what was drawn, so that the patch no longer fits.
globalThis.applyPatch = (id, json, fresh) => {
  const region = document.getElementById(id);
  if (fresh) return apply(region, JSON.parse(json));
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused ?? {};
  const folds = region.querySelectorAll("details[id]");
  const fitted = apply(region, JSON.parse(json));
  resetFields(region);
  // An element that goes to another parent is made again. If it has an id, it gets back what the user did to it.
  const successor = (element) => (element?.id && !element.isConnected ? document.getElementById(element.id) : null);
  for (const fold of folds) successor(fold)?.toggleAttribute("open", fold.open);
  const again = successor(focused);
  again?.focus({ preventScroll: true });
  if (typeof selectionStart === "number") again?.setSelectionRange?.(selectionStart, selectionEnd);
  return fitted;
};
