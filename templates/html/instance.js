// The view in which an instance is entered and its path is shown.

const DAY = 86_400_000;
const MOST_TOLD = 40;
const DRAWN_WHOLE = 24;

/** A field's `control`, its `value()` (null if missing, NaN if unreadable) and its `text()`. */
function fieldControl({ kind, values }) {
  const said = words.instance;
  if (kind === "category") {
    const options = [["", said.unknown], ...values.entries(), [-1, said.unseen]];
    const control = h(
      "select",
      {},
      options.map(([value, name]) => h("option", { value }, name)),
    );
    const value = () => (control.value === "" ? null : Number(control.value));
    return { control, value, text: () => control.selectedOptions[0].textContent };
  }
  if (kind === "number") {
    const control = h("input", { type: "text", autocomplete: "off", placeholder: said.unknown });
    const text = () => control.value.trim();
    const value = () => (["", "?"].includes(text()) ? null : readNumber(text()));
    return { control, value, text, advice: said.bad_number };
  }
  const control = h(
    "input",
    kind === "day" ? { type: "date" } : { type: "datetime-local", step: 1 },
  );
  const value = () =>
    control.value || control.validity.badInput ? control.valueAsNumber / DAY : null;
  const style = {
    timeZone: "UTC",
    dateStyle: "medium",
    timeStyle: kind === "day" ? undefined : "medium",
  };
  const text = () =>
    new Date(control.valueAsNumber).toLocaleString(document.documentElement.lang, style);
  return { control, value, text, advice: said.bad_date };
}

function visitText({ node, route, taken }, fields) {
  const said = words.instance;
  if (!route) return node.test ? said.beyond : phrase(said.leaf, { answer: answerOf(node) });
  const field = fields[route.field];
  const known = field.value() !== null;
  const facts = { name: node.test, value: known ? field.text() : "?", fill: route.fill };
  if (!taken.length) return phrase(said.no_branch, { ...facts, answer: answerOf(node) });
  if (taken.length > 1) {
    const share = ({ node, part }) => say(said.share, { share: numberText(part, 3), id: node.id });
    return say(said.spread, { ...facts, shares: taken.map(share).join("; ") });
  }
  const sentence = known ? said.known : route.fill ? said.filled : said.placed;
  const remark = known && route.unrounded && say(said.unrounded, { threshold: route.unrounded });
  return [say(sentence, { ...facts, next: taken[0].node.id }), remark && ` ${remark}`];
}

function outcomeText(result) {
  const said = words.instance;
  const { target, classes, routing } = data;
  if (!result) return said.no_answer;
  const { ends, estimate } = result;
  if (!classes.length) {
    const mean = ends.length > 1 ? numberText(estimate[0], routing.decimals) : ends[0].node.answer;
    return phrase(said.value, { target, answer: h("strong", {}, mean) });
  }
  const chances = [...estimate.entries()]
    .filter(([, chance]) => chance > 0)
    .map(([k, chance]) => `${classes[k].name}:\u00a0${numberText(chance, routing.decimals)}`);
  return [
    phrase(said.class, { target, answer: h("strong", {}, className(result.class)) }),
    chances.length > 1 &&
      h("span", { class: "chances" }, say(said.chances, { chances: chances.join("; ") })),
  ];
}

views.instance = () => {
  const said = words.instance;
  const viewport = new Viewport({ role: "img" });
  const answer = h("p", { class: "result", role: "status" });
  const path = h("div", { class: "journey" });
  const fields = data.routing.fields.map((field, k) => {
    const made = fieldControl(field);
    const error = h("span", { class: "reply bad", id: `field-${k}-error` });
    made.control.id = `field-${k}`;
    made.control.setAttribute("aria-describedby", error.id);
    const label = h("label", { for: made.control.id }, field.name);
    return { ...made, error, element: h("div", {}, label, made.control, error) };
  });

  function show() {
    const values = fields.map((field) => field.value());
    fields.forEach(({ control, error, advice }, k) => {
      control.ariaInvalid = Number.isNaN(values[k]);
      error.textContent = Number.isNaN(values[k]) ? advice : "";
    });
    const visits = values.includes(NaN) ? [] : follow(values);
    fill(answer, visits.length ? outcomeText(outcome(visits)) : said.invalid);
    const line = (visit) =>
      h(
        "li",
        {},
        h("strong", {}, `${say(words.node, { id: visit.node.id })}. `),
        visitText(visit, fields),
      );
    fill(
      path,
      visits.length && [h("h3", {}, said.path), h("ol", {}, visits.slice(0, MOST_TOLD).map(line))],
      visits.length > MOST_TOLD &&
        h("p", { class: "note" }, say(said.more, { count: visits.length - MOST_TOLD })),
    );
    const reached = new Set(visits.map(({ node }) => node));
    const look = (node) => ({
      ...plainLook(node, finalTree.nodes.size > DRAWN_WHOLE && !reached.has(node)),
      marks: reached.has(node) ? ["path"] : [],
    });
    // A shared instance has no one end to show.
    const fork = visits.find(({ taken }) => taken.length !== 1);
    drawPicture(viewport, finalTree.root, look, fork?.node);
  }

  const form = h(
    "form",
    {
      class: "fields",
      oninput: show,
      onfocusout: show,
      onsubmit: (event) => event.preventDefault(),
    },
    fields.map(({ element }) => element),
  );
  const columns = h("div", { class: "columns" }, h("div", {}, viewport.element), path);
  return { element: [fields.length && [h("p", {}, said.lead), form], answer, columns], show };
};
