// The view that steps through the construction and the pruning.

views.steps = () => {
  const said = words.steps;
  const last = data.steps.length - 1;
  const stage = makeStage();
  const headline = h("div", { role: "status" });
  const working = h("div");
  const counter = h("span", { class: "counter" });
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": said.slider });
  let now = 0;

  const moves = [
    [said.first, () => 0],
    [`← ${said.back}`, () => now - 1],
    [`${said.forward} →`, () => now + 1],
    [said.last, () => last],
  ].map(([label, target]) => ({ target, control: button(label, () => go(target())) }));
  moves[2].control.className = "primary";
  slider.addEventListener("input", () => go(slider.valueAsNumber));

  const bounded = (step) => Math.min(Math.max(step, 0), last);

  function go(step) {
    now = bounded(step);
    const { kind, title, text, anchor, current } = data.steps[now];
    slider.value = now;
    counter.textContent = slider.ariaValueText = say(said.position, {
      number: now + 1,
      total: last + 1,
    });
    // Not `disabled`, which would drop the keyboard's focus.
    for (const { target, control } of moves) control.ariaDisabled = bounded(target()) === now;
    const node = grownTree.nodes.get(current[0]);
    const section = excerpt(anchor, "steps");
    // A worked cut or visit ends in a sentence of its own to the same effect.
    const repeated = section && (kind === "link" || kind === "visit");
    fill(headline, h("h3", {}, title), h("p", { class: repeated ? "unseen" : "result" }, text));
    // The chart has the exact gains, which a calculator's last digits would contradict.
    fill(
      working,
      kind === "start" && h("p", { class: "note" }, said.keys),
      kind === "grow" && (section ? !data.calculator && candidateChart(node) : nodeDetails(node)),
      section,
    );
    stage.show(now);
    scrollBackTo(working.closest(".view"));
  }

  document.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const { target } = event;
    const hasOwnUse =
      target === slider || (target !== document.body && target.scrollWidth > target.clientWidth);
    if (!move || modified || hasOwnUse || !slider.checkVisibility()) return;
    event.preventDefault();
    go(now + move);
  });

  const tools = h(
    "div",
    { class: "tools pinned" },
    moves.map(({ control }) => control),
    slider,
    counter,
  );
  const columns = h("div", { class: "columns" }, stage.element, h("div", {}, headline, working));
  return { element: [tools, columns], show: () => go(now) };
};
