// The view in which the final tree is zoomed, folded, searched and asked about its nodes.

const FIRST_SHOWN = 24;

/** The deepest level down to which the tree has few nodes is shown folded. */
function foldedAtFirst(root) {
  let level = [root];
  for (let count = 1; ;) {
    const below = level.flatMap((node) => node.children);
    count += below.length;
    if (!below.length || (count > FIRST_SHOWN && level[0] !== root)) return level;
    level = below;
  }
}

const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function matching(nodes, query) {
  const wanted = searchable(query);
  const about = (node) => [node.condition, node.label, node.test ?? node.answer].join("\n");
  const numbered = nodes.filter((node) => String(node.id) === wanted);
  const others = nodes.filter((node) => wanted && searchable(about(node)).includes(wanted));
  return [...new Set([...numbered, ...others])];
}

views.explorer = () => {
  const { root, notice } = finalTree;
  const nodes = [...finalTree.nodes.values()];
  const said = words.explorer;
  const viewport = new Viewport({
    role: "tree",
    "aria-label": words.tree.alt,
    "aria-describedby": "explorer-help",
    onkeydown,
  });
  const details = h("div", { class: "details", "aria-live": "polite" });
  const status = h("span", { class: "note", role: "status" });
  let folded = new Set(foldedAtFirst(root));
  let matches = [];
  let selected = root;
  let items;

  function dress(item) {
    const { node, element, depth } = item;
    element.id = `explorer-${node.id}`;
    element.role = "treeitem";
    element.ariaLevel = depth + 1;
    element.ariaLabel = described(item);
    element.addEventListener("click", () => select(node));
    if (!node.children.length) return;
    element.ariaExpanded = !folded.has(node);
    const sign = folded.has(node) ? "+" : "−";
    element.append(
      h("span", { class: "fold", "aria-hidden": true, onclick: () => toggle(node) }, sign),
    );
  }

  function draw() {
    items = drawTree(viewport, root, (node) => plainLook(node, folded.has(node)), dress);
    markMatches();
    select(lineage(selected).findLast((node) => items.has(node)));
  }

  function markMatches() {
    const found = new Set(matches);
    for (const { node, element } of items.values())
      element.classList.toggle("found", found.has(node));
  }

  function select(node) {
    selected = node;
    for (const item of items.values()) {
      item.element.ariaSelected = item.node === node;
      item.element.classList.toggle("current", item.node === node);
    }
    viewport.element.setAttribute("aria-activedescendant", items.get(node).element.id);
    fill(details, h("h3", {}, say(words.node, { id: node.id })), nodeDetails(node));
  }

  function goTo(node) {
    if (!node) return;
    for (const above of lineage(node.parent)) folded.delete(above);
    if (!items.has(node)) draw();
    select(node);
    viewport.zoom(Math.max(1, LEGIBLE / viewport.scale));
    viewport.bring(items.get(node));
  }

  function toggle(node) {
    const before = viewport.onScreen(items.get(node));
    if (!folded.delete(node)) folded.add(node);
    draw();
    viewport.bring(items.get(node), before);
  }

  function refold(closed) {
    folded = new Set(closed);
    draw();
    viewport.fit(LEGIBLE);
    viewport.bring(items.get(selected));
  }

  function showMatch(place) {
    goTo(matches[place]);
    const position = say(said.found, { number: place + 1, total: matches.length });
    status.textContent = matches.length ? position : query.value.trim() && said.none;
  }

  function onkeydown(event) {
    const order = [...items.keys()];
    const closed = folded.has(selected) && selected.children.length;
    const open = items.get(selected).children.length;
    const action = {
      ArrowDown: () => goTo(order[order.indexOf(selected) + 1]),
      ArrowUp: () => goTo(order[order.indexOf(selected) - 1]),
      ArrowRight: () => (closed ? toggle(selected) : goTo(selected.children[0])),
      ArrowLeft: () => (open ? toggle(selected) : goTo(selected.parent)),
      Home: () => goTo(root),
      End: () => goTo(order.at(-1)),
      Enter: () => toggle(selected),
      "+": () => viewport.zoom(1.25),
      "-": () => viewport.zoom(0.8),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  function oninput() {
    matches = matching(nodes, query.value);
    markMatches();
    showMatch(0);
  }

  function onsubmit(event) {
    event.preventDefault();
    showMatch((matches.indexOf(selected) + 1) % matches.length);
  }

  const query = h("input", {
    type: "search",
    placeholder: said.example,
    "aria-label": said.search,
    oninput,
  });
  const tools = h(
    "div",
    { class: "tools" },
    h("form", { role: "search", onsubmit }, query, h("button", {}, said.next), status),
    button("−", () => viewport.zoom(0.8), { "aria-label": said.zoom_out }),
    button("+", () => viewport.zoom(1.25), { "aria-label": said.zoom_in }),
    button(said.fit, () => viewport.fit(0)),
    button(said.expand, () => refold([])),
    button(said.collapse, () => refold(root.children)),
  );
  const help = h("p", { class: "note", id: "explorer-help" }, said.help);
  const drawing = h(
    "div",
    {},
    viewport.element,
    notice && h("p", { class: "notice" }, notice),
    help,
  );
  return {
    element: [tools, h("div", { class: "columns" }, drawing, details)],
    show: () => items ?? refold(folded),
  };
};
