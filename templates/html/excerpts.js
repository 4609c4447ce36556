// Copies of the sheet's own sections and tables. The sheet itself stays whole, for printing.

/** A copy whose ids, and the references to them within its figures, are its own. */
function copied(original, suffix) {
  const copy = original.cloneNode(true);
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    if (element.id) element.id += suffix;
    if (!element.closest("svg")) continue;
    for (const attribute of element.attributes) {
      if (attribute.localName === "href" && attribute.value.startsWith("#"))
        attribute.value += suffix;
      else if (attribute.value.includes("url(#")) {
        attribute.value = attribute.value.replace(/url\(#[^)]+/g, (start) => start + suffix);
      }
    }
  }
  return copy;
}

/** The section that works a step, less what the view shows itself: its title and its trees. */
function excerpt(anchor, view) {
  const original = anchor && document.getElementById(anchor);
  if (!original) return null;
  const copy = copied(original, `-${view}`);
  const shownElsewhere =
    ":scope > :first-child, section[id], figure:has([data-node]), .grid:has(.data)";
  for (const part of copy.querySelectorAll(shownElsewhere)) part.remove();
  return h("div", { class: "excerpt", onclick: quoteFormula }, copy);
}

/** A cited formula is in the hidden sheet, so it is written out below the citation. */
function quoteFormula(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const quote = h(
    "div",
    { class: "quote" },
    copied(document.getElementById(link.hash.slice(1)), "-quoted"),
  );
  document.querySelector(".quote")?.remove();
  link.closest(".grid, .formula, p, ul, ol").after(quote);
}

/** The table of a section, with these rows lit. Each may have a share. */
function litTable(anchor, rows) {
  const grids = rows ? [...document.querySelectorAll(`#${anchor} .grid:has(.data)`)] : [];
  if (!grids.length) return null;
  const copies = grids.map((grid) => grid.cloneNode(true));
  for (const line of copies.flatMap((copy) => [...copy.querySelectorAll("tbody tr")])) {
    const share = rows[line.sectionRowIndex];
    line.className = share === undefined ? "muted" : "lit";
    if (share === undefined) continue;
    const told = h("span", { class: "unseen" }, ` ${share ? words.table.part : words.table.whole}`);
    line.cells[0].append(told, share && ` (${share})`);
  }
  return [h("p", { class: "note" }, words.table[anchor]), copies];
}
