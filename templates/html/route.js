// Follow an instance through the routes that Python tabulated. A value is a number, a count of
// days, a category's code (-1 if it was never seen), or null if it is missing.

/** The share of the instance that each branch gets. */
function branchShares(route, value) {
  if (value === null) return route.missing;
  if (route.codes) return route.codes.map((codes) => Number(codes.includes(value)));
  // A test of mere presence has no threshold, and every comparison with `undefined` fails.
  const second = data.routing.strict ? value >= route.threshold : value > route.threshold;
  return second ? [0, 1] : [1, 0];
}

/** Each node reached, level by level, with its `share` and the branches `taken` from it. */
function follow(values) {
  const visits = [{ node: finalTree.root, share: 1 }];
  for (const visit of visits) {
    visit.route = data.routing.routes[visit.node.id];
    const parts = visit.route ? branchShares(visit.route, values[visit.route.field]) : [];
    visit.taken = parts
      .map((part, k) => ({ node: visit.node.children[k], part, share: visit.share * part }))
      .filter(({ share }) => share > 0);
    visits.push(...visit.taken);
  }
  return visits;
}

/** The class probabilities or the mean, and the class; null where the page lacks part of the path. */
function outcome(visits) {
  const ends = visits.filter(({ taken }) => !taken.length);
  if (ends.some(({ node, route }) => node.test && !route)) return null;
  const estimate = Array(data.classes.length || 1).fill(0);
  for (const { node, share } of ends) {
    for (const [k, value] of node.estimate) estimate[k] += share * value;
  }
  const likeliest = estimate.findIndex(
    (value) => value >= Math.max(...estimate) - data.routing.tie,
  );
  return { ends, estimate, class: ends.length > 1 ? likeliest : ends[0].node.class };
}
