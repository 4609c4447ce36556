// Place the cards of a tree: subtrees as close as their outlines allow, parents in the middle.

const ACROSS = 14;
const DOWN = 30;

/** `items` have `width`, `height`, `depth` and `children`, parents first. They get `x` and `y`. */
function arrange(items) {
  for (const item of items.toReversed()) {
    // For each level of a subtree, how far it reaches on either side of its root.
    const outline = [];
    for (const child of item.children) {
      const shared = child.outline.slice(0, outline.length);
      child.shift = Math.max(0, ...shared.map(([left], k) => outline[k][1] + ACROSS - left));
      child.outline.forEach(([left, right], k) => {
        outline[k] = [outline[k]?.[0] ?? left + child.shift, right + child.shift];
      });
      child.outline = null;
    }
    const middle = (item.children.at(-1)?.shift ?? 0) / 2;
    for (const child of item.children) child.shift -= middle;
    const below = outline.map(([left, right]) => [left - middle, right - middle]);
    item.outline = [[-item.width / 2, item.width / 2], ...below];
  }

  const { outline } = items[0];
  const heights = outline.map(() => 0);
  for (const { depth, height } of items) heights[depth] = Math.max(heights[depth], height);
  const tops = [ACROSS];
  for (const height of heights) tops.push(tops.at(-1) + height + DOWN);
  const left = Math.min(...outline.map(([edge]) => edge)) - ACROSS;
  const right = Math.max(...outline.map(([, edge]) => edge)) + ACROSS;
  for (const item of items) {
    item.x = item.parent ? item.parent.x + item.shift : -left;
    item.y = tops[item.depth];
  }
  return { width: right - left, height: tops.at(-1) - DOWN + 2 * ACROSS };
}

/** The edge to an item. It runs level only between two rows, where it can cross no card. */
function edgePath({ parent, x, y }) {
  const rail = y - DOWN / 2;
  const bend = Math.min(8, Math.abs(x - parent.x));
  const turn = x - Math.sign(x - parent.x) * bend;
  return `M${parent.x} ${parent.y + parent.height}V${rail}H${turn}Q${x} ${rail} ${x} ${rail + bend}V${y}`;
}
