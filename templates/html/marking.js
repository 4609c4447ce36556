// Compare a typed answer with the right value and with those of the usual slips.

/** Returns whether it is `right`, and the `reply`. */
function mark(question, text) {
  const said = words.practice;
  const typed = readNumber(text);
  if (Number.isNaN(typed)) return { right: false, reply: said.not_number };
  const unit = 1 / 10 ** (text.match(/[.,](\d*)/)?.[1].length ?? 0);
  const right = { right: true, reply: say(said.right, question) };
  const slips = question.slips.map(([name, value]) => [
    value,
    { right: false, reply: said.slips[name] },
  ]);
  const readings = [[question.value, right], [question.carried, right], ...slips];
  // A close match with a slip says more than a loose one with the right value.
  for (const margin of [question.tolerance, unit <= question.coarse ? unit : 0]) {
    const found = readings.find(([value]) => Math.abs(typed - value) < margin);
    if (found) return found[1];
  }
  const rounded = typed !== 0 && Math.abs(typed - question.value) <= unit / 2;
  return { right: false, reply: rounded ? said.digits : said.wrong };
}
