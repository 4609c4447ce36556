// What the trace says of one node: its rule, its counts and its candidates.

function nodeDetails(node) {
  const said = words.details;
  const entry = (name, ...value) => [h("dt", {}, name), h("dd", {}, value)];
  return [
    h(
      "dl",
      {},
      entry(said.rule, ruleText(node)),
      entry(said.counts, countsText(node)),
      node.test ? entry(said.test, node.test) : entry(said.answer, answerOf(node)),
      node.stop && entry(said.stop, node.stop),
    ),
    candidateChart(node),
  ];
}

const answerOf = (node) => h("strong", {}, node.counts ? className(node.class) : node.answer);
const separated = (items, mark) => items.flatMap((item) => [mark, item]).slice(1);

/** A node's `condition` sums up its path for one attribute, so the last for each is enough. */
function ruleText(node) {
  const last = new Map(
    lineage(node)
      .slice(1)
      .map((step) => [step.parent.test, step.condition]),
  );
  const conditions = [...last.values()].join(words.details.and);
  return node.parent ? say(words.details.if, { conditions }) : words.details.all;
}

function countsText(node) {
  if (!node.facts.length) return words.tree.empty;
  const counts = node.counts?.map((count, k) => [
    className(node.estimate[k][0]),
    `:\u00a0${count}`,
  ]);
  return [counts && [separated(counts, "; "), h("br")], separated(node.facts.map(fact), "; ")];
}

function candidateChart({ candidates, unlisted }) {
  if (!candidates) return null;
  const line = ([name, score, length, verdict]) =>
    h(
      "tr",
      { class: verdict },
      h("th", { scope: "row" }, name),
      h("td", { class: "r" }, score),
      h(
        "td",
        {},
        h("span", { class: "bar", style: `--length:${length}` }),
        words.gains.verdict[verdict],
      ),
    );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, words.details.test),
    h("th", { scope: "col", colspan: 2 }, data.score),
  );
  return [
    h(
      "table",
      { class: "candidates" },
      h("caption", {}, words.details.candidates),
      h("thead", {}, head),
      h("tbody", {}, candidates.map(line)),
    ),
    unlisted > 0 && h("p", { class: "note" }, `(${say(words.gains.more, { count: unlisted })})`),
  ];
}
