// The tree and the table as they stand at one step. Stepping and practice share them.

/** How the nodes look at step `now`. Until it is `done`, the step's own node is undecided. */
function stateAt(now, done) {
  const step = data.steps[now];
  if (step.kind === "end")
    return { root: finalTree.root, tree: finalTree, look: (node) => plainLook(node) };

  const later = data.steps.slice(done ? now + 1 : now);
  const open = new Set(
    later.filter(({ kind }) => kind === "grow").map(({ current }) => current[0]),
  );
  const earlier = data.steps.slice(0, now);
  const pruned = new Set(earlier.flatMap(({ cut }) => cut ?? []));
  const raised = new Map(earlier.filter((s) => s.raised).map((s) => [s.current[0], s.raised]));
  const places = new Map();

  /** The node that stands in a place, after any raising. */
  function standIn(place) {
    let node = place;
    while (grownTree.nodes.has(raised.get(node.id)))
      node = grownTree.nodes.get(raised.get(node.id));
    places.set(node, place);
    return node;
  }

  function look(node, above) {
    const place = places.get(node);
    const shape = plainLook(node);
    if (open.has(node.id)) Object.assign(shape, { role: "open", children: [] });
    if (pruned.has(node.id)) Object.assign(shape, { role: "leaf", children: [] });
    const cutting = step.cut?.includes(node.id) || (step.raised && step.current[0] === node.id);
    const doomed = above?.marks.some((mark) => mark === "cutting" || mark === "struck");
    const marks = {
      current: step.current.includes(node.id),
      cutting,
      struck: doomed && node.id !== step.raised,
    };
    return {
      role: shape.role,
      children: shape.children.map(standIn),
      marks: Object.keys(marks).filter((mark) => marks[mark]),
      place,
      bare: place !== node || above?.bare,
    };
  }

  return { root: standIn(grownTree.root), tree: grownTree, look };
}

function makeStage() {
  const viewport = new Viewport({ role: "img" });
  const below = h("div", { class: "rows" });

  function show(now, done = true) {
    const step = data.steps[now];
    const { root, tree, look } = stateAt(now, done);
    viewport.element.classList.toggle("alone", !step.rows);
    drawPicture(viewport, root, look, tree.nodes.get(step.current[0]));
    const drawn = (selector) => viewport.canvas.querySelector(selector);
    // A raised node has other rows than those it was grown with.
    const rows = drawn(".bare.current") ? null : step.rows;
    fill(
      below,
      drawn(".folded") && h("p", { class: "notice" }, tree.notice),
      drawn(".bare") && h("p", { class: "note" }, words.steps.raised),
      litTable(step.table, rows),
    );
  }

  return { element: h("div", { class: "stage" }, viewport.element, below), show };
}
