// The view in which a student works each node, and is told at once whether it is right.

function tell(element, { right, reply }) {
  element.className = `reply ${right ? "good" : "bad"}`;
  element.textContent = reply;
}

function questionLine(question, id) {
  const reply = h("span", { class: "reply", id: `${id}-reply`, "aria-live": "polite" });
  const input = h("input", {
    id,
    type: "text",
    inputmode: "decimal",
    autocomplete: "off",
    "aria-describedby": reply.id,
  });

  function check() {
    const verdict = input.value.trim() ? mark(question, input.value) : { reply: "" };
    input.ariaInvalid = verdict.right === false;
    tell(reply, verdict);
    return verdict.right;
  }

  function reveal() {
    if (check()) return;
    reply.className = "reply";
    reply.textContent = say(words.practice.revealed, question);
  }

  input.addEventListener("change", check);
  input.addEventListener("input", () => reply.replaceChildren());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !check()) return;
    const controls = [...input.closest(".exercise").querySelectorAll("input, button")];
    event.preventDefault();
    controls[controls.indexOf(input) + 1].focus();
  });
  const given = question.given && h("span", { class: "note" }, question.given);
  const label = h(
    "label",
    { for: id },
    h("span", {}, symbol(question.symbol), "(", symbol(question.subject), ")"),
    " ",
    given,
  );
  return { element: h("div", { class: "question" }, label, input, reply), reveal };
}

/** One node's questions. `onSolved` is called when its split is picked or revealed. */
function exerciseForm({ node, impurity, tests }, step, onSolved) {
  const said = words.practice;
  const lines = [];
  const line = (question) => {
    lines.push(questionLine(question, `question-${node}-${lines.length}`));
    return lines.at(-1).element;
  };
  const group = (legend, ...content) => h("fieldset", {}, h("legend", {}, legend), content);
  const reply = h("p", { class: "reply", role: "status" });
  const working = h("div");
  const choices = tests.map((test) =>
    button(test.name, () => pick(test), { "aria-pressed": "false" }),
  );

  function pick(test) {
    choices.forEach((choice, k) => (choice.ariaPressed = tests[k] === test));
    tell(reply, test);
    if (test.right) onSolved();
  }

  function reveal() {
    for (const each of lines) each.reveal();
    fill(working, h("p", { class: "result" }, step.text), excerpt(step.anchor, "practice"));
    onSolved();
  }

  return h(
    "div",
    { class: "exercise" },
    h("h3", { tabindex: -1 }, step.title),
    group(said.node, line(impurity)),
    tests.map(({ name, questions }) => group(say(said.test, { name }), questions.map(line))),
    tests.some(({ right }) => right) &&
      group(said.pick, h("div", { class: "tools" }, choices), reply),
    h("div", { class: "tools" }, button(said.reveal, reveal)),
    working,
  );
}

views.practice = ({ unlock }) => {
  const said = words.practice;
  const stage = makeStage();
  const counter = h("span", { class: "counter" });
  const holder = h("div");
  const exercises = data.practice.map((exercise) => {
    const step = data.steps.findIndex(
      ({ kind, current }) => kind === "grow" && current[0] === exercise.node,
    );
    const own = { step, solved: false };
    own.form = exerciseForm(exercise, data.steps[step], () => {
      own.solved = true;
      show();
    });
    return own;
  });
  let now = 0;

  const back = button(`← ${words.steps.back}`, () => now > 0 && go(now - 1));
  const forward = button("", () => exercises[now].solved && go(now + 1), { class: "primary" });

  function show() {
    const { step, solved } = exercises[now];
    counter.textContent = say(said.position, { number: now + 1, total: exercises.length });
    back.ariaDisabled = now === 0;
    forward.ariaDisabled = !solved;
    forward.textContent = now + 1 < exercises.length ? `${words.steps.forward} →` : said.finish;
    stage.show(step, solved);
  }

  function go(next) {
    if (next === exercises.length) return unlock();
    now = next;
    fill(holder, exercises[now].form);
    show();
    holder.querySelector("h3").focus({ preventScroll: true });
    scrollBackTo(holder.closest(".view"));
  }

  fill(holder, exercises[0].form);
  const tools = h("div", { class: "tools pinned" }, back, forward, counter);
  const columns = h(
    "div",
    { class: "columns" },
    stage.element,
    h("div", {}, h("p", { class: "note" }, said.lead), holder),
  );
  return { element: [tools, columns], show };
};
