// The page's data, and the only ways in which text enters the page: never as markup.

const data = JSON.parse(document.getElementById("dtviz-data").textContent);
const words = data.words;

/** An element. An `on…` attribute is a listener; a false or absent one is left out. */
function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened, and what is falsy is left out. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** A catalogue entry, with texts or elements in its gaps. `count` picks the plural form. */
function phrase(entry, facts) {
  const form = typeof entry === "string" ? entry : facts.count === 1 ? entry.one : entry.other;
  return form.split(/[{}]/).map((part, place) => {
    const value = place % 2 ? facts[part] : part;
    return typeof value === "number" ? String(value) : value;
  });
}

const say = (entry, facts) => phrase(entry, facts).join("");

function numberText(value, decimals) {
  const format = { maximumFractionDigits: decimals, useGrouping: false, signDisplay: "negative" };
  return value.toLocaleString("en", format).replace(".", data.mark).replace("-", "−");
}

/** With a decimal comma or point; NaN for anything else. */
function readNumber(text) {
  const plain = text.trim().replace(",", ".").replace(/[−–]/, "-");
  const value = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** A symbol such as H or Gini: a single letter is in italics. */
const symbol = (name) => (name.length === 1 ? h("i", {}, name) : name);

function className(index) {
  const { name, colour } = data.classes[index];
  return h("span", { class: "class", style: `text-decoration-color:${colour}` }, name);
}

/** A tree's nodes by id, each with its `parent`, and its `children` as nodes. */
function linked(tree) {
  const nodes = new Map(tree.nodes.map((node) => [node.id, { ...node }]));
  for (const node of nodes.values()) {
    node.children = (node.children ?? []).map((id) => nodes.get(id));
    for (const child of node.children) child.parent = node;
  }
  const count = nodes.size;
  const notice = count < tree.total ? say(words.cut_off, { count, total: tree.total }) : "";
  return { root: nodes.get(tree.nodes[0].id), nodes, notice };
}

function lineage(node) {
  const nodes = [];
  for (; node; node = node.parent) nodes.push(node);
  return nodes.reverse();
}

const finalTree = linked(data.tree);
const grownTree = data.grown ? linked(data.grown) : finalTree;

/** Each view's script adds a function here that returns its `element`, and may return `show`. */
const views = {};
