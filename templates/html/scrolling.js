// What scrolls sideways must be within reach of the keyboard.

const WIDE = ".grid, .frame, .formula p, pre, .rows";

function admitKeyboard() {
  const parts = [...document.querySelectorAll(WIDE)];
  const scrolls = (part) =>
    part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight;
  for (const part of parts.filter(scrolls)) part.tabIndex = 0;
}

/** After a long step, the next one is read from its top. */
function scrollBackTo(element) {
  if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
}

new MutationObserver(admitKeyboard).observe(document.body, { childList: true, subtree: true });
new ResizeObserver(admitKeyboard).observe(document.body);
