// The bar that switches between the document and the views. A view is built when first opened.

// Cards are measured, so their fonts must be there first.
await Promise.all([...document.fonts].map((font) => font.load()));

const main = document.querySelector("main");
const sheet = h("div", { class: "sheet" }, [...main.childNodes]);
const panels = { sheet: { element: sheet } };
const practising = Boolean(data.practice?.length);
const names = ["sheet", ...Object.keys(views).filter((name) => name !== "practice" || practising)];
const label = (name) => words.view[name === "sheet" && !data.steps ? "document" : name];
const tabs = new Map(names.map((name) => [name, button(label(name), () => openView(name))]));
const bar = h("nav", { "aria-label": words.views });

function openView(name) {
  if (!panels[name]) {
    const { element, show } = views[name]({ unlock });
    const title = h("h2", { class: "unseen" }, label(name));
    panels[name] = { element: h("div", { class: `view ${name}` }, title, element), show };
    main.append(panels[name].element);
  }
  for (const [other, { element }] of Object.entries(panels))
    element.classList.toggle("closed", other !== name);
  for (const [other, tab] of tabs) tab.ariaCurrent = other === name ? "page" : null;
  panels[name].show?.();
}

/** Every view but practice gives the answers away. */
function unlock() {
  fill(bar, [...tabs.values()]);
  openView("sheet");
  tabs.get("sheet").focus();
}

main.append(sheet);
main.before(
  fill(
    bar,
    practising ? [tabs.get("practice"), button(words.practice.unlock, unlock)] : [...tabs.values()],
  ),
);
openView(practising ? "practice" : "sheet");
main.classList.remove("withheld");
