// Draw a tree as cards and edges. A view says how each node looks:
//   role      "test", "leaf", "open" (not yet decided) or "folded" (its branches are not drawn)
//   children  the nodes drawn below it
//   marks     any of "current", "path", "cutting" and "struck"
//   place     the node whose branch it hangs on, if not its own
//   bare      whether its counts and its answer no longer hold

const DESCRIBED = 15;
const SVG = "http://www.w3.org/2000/svg";

function plainLook(node, folded = false) {
  const role = !node.test ? "leaf" : folded || !node.children.length ? "folded" : "test";
  return { role, children: role === "test" ? node.children : [], marks: [] };
}

/** Returns the drawn items by node, parents first. `dress` may add to each item's element. */
function drawTree(viewport, root, look, dress = () => {}) {
  const items = [];
  for (const stack = [{ node: root, depth: 0 }]; stack.length;) {
    const item = stack.pop();
    Object.assign(item, { place: item.node }, look(item.node, item.parent));
    item.children = item.children.map((node) => ({ node, parent: item, depth: item.depth + 1 }));
    item.element = card(item);
    dress(item);
    items.push(item);
    stack.push(...item.children.toReversed());
  }
  const edges = document.createElementNS(SVG, "svg");
  edges.setAttribute("aria-hidden", true);
  fill(
    viewport.canvas,
    edges,
    items.map((item) => item.element),
  );
  for (const item of items) {
    item.width = item.element.offsetWidth;
    item.height = item.element.offsetHeight;
  }
  viewport.resize(arrange(items));
  for (const { element, x, y, width } of items) {
    element.style.left = `${x - width / 2}px`;
    element.style.top = `${y}px`;
  }
  // Marked edges come last, to lie on top of those that share their rail.
  const below = items.slice(1).sort((a, b) => a.marks.includes("path") - b.marks.includes("path"));
  fill(edges, below.map(edge));
  return new Map(items.map((item) => [item.node, item]));
}

/** A tree to look at: it fits its place, shows the `focus` node, and has a text alternative. */
function drawPicture(viewport, root, look, focus) {
  const items = drawTree(viewport, root, look);
  const sentences = [...items.values()].slice(0, DESCRIBED).map(described);
  const more = items.size > DESCRIBED ? words.tree.alt_more : "";
  viewport.element.setAttribute("aria-label", [words.tree.alt, ...sentences, more].join(" "));
  viewport.fit(LEGIBLE, 1, parseFloat(getComputedStyle(viewport.element).maxHeight) - 2);
  const { x, y, height } = items.get(focus) ?? items.get(root);
  viewport.bring({ x, y: y + height });
}

function edge(item) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", edgePath(item));
  path.setAttribute("class", item.marks.join(" "));
  return path;
}

function headline({ node, role, bare }) {
  if (role === "open") return "?";
  return role !== "leaf" ? node.test : bare ? words.leaf : node.answer;
}

function card(item) {
  const { node, role, marks, parent, place, bare } = item;
  const colour = role === "leaf" && !bare && data.classes[node.class]?.colour;
  const label = parent && h("div", { class: "branch" }, h("span", {}, place.label));
  const box = h(
    "div",
    { class: "box", style: colour ? `--class:${colour}` : null },
    h("span", { class: "badge" }, String(node.id)),
    h("b", {}, headline(item)),
    !bare && [
      h("small", {}, node.facts.length ? fact(node.facts[0]) : words.tree.empty),
      mixBar(node),
    ],
    role === "folded" && h("small", { class: "onward" }, "⋯"),
  );
  return h(
    "div",
    { class: ["card", role, ...marks, bare ? "bare" : ""].join(" "), "data-id": node.id },
    label,
    box,
  );
}

const fact = ([name, value]) => [symbol(name), ` ${value}`];

function mixBar(node) {
  if (!node.counts || !node.facts.length) return null;
  const part = ([k, share]) =>
    h("span", { style: `flex:${share};background:${data.classes[k].colour}` });
  return h("span", { class: "mix" }, node.estimate.map(part));
}

function described(item) {
  const { node, parent, place, role, marks } = item;
  const where = parent
    ? say(words.tree.place.child, {
        id: node.id,
        parent: parent.node.id,
        condition: place.condition,
      })
    : say(words.tree.place.root, { id: node.id });
  const states = marks.map((mark) => words.tree.state[mark]).filter(Boolean);
  return `${where}: ${[say(words.tree.role[role], { text: headline(item) }), ...states].join(", ")}.`;
}
