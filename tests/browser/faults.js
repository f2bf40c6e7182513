// What a designer would object to on any page, found by measuring it. Returns a list of faults.
() => {
  const SHORT_NAME = 6; // letters. A longer name may end in an ellipsis
  const TARGET = 24; // px, as WCAG 2.2 asks of any control
  const THUMB = 40; // px, for the table's bar and dock

  for (const moving of document.getAnimations()) {
    if (moving.effect.getComputedTiming().endTime < 3000) moving.finish();
  }
  const faults = [];
  const box = (e) => e.getBoundingClientRect();
  const isShown = (e) => box(e).width > 1 && e.checkVisibility({ visibilityProperty: true }) && !isUnseen(e);
  const isUnseen = (e) => e && (getComputedStyle(e).clipPath === "inset(50%)" || isUnseen(e.parentElement));
  const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const name = (e) => `${e.closest("[id]")?.id} "${(e.value || e.textContent).trim().slice(0, 30) || e.className}"`;
  const textsIn = (e) => [...e.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const overflows = (e) => e.clientWidth > 1 && e.scrollWidth > e.clientWidth + 1;

  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("scrolls sideways");

  // Words, amounts and names
  for (const e of document.body.querySelectorAll(":not(svg, svg *, input, select)")) {
    const hasWords = textsIn(e).length || e.matches(".plate, .button, :has(> bdi)");
    if (!hasWords || !overflows(e) || !isShown(e)) continue;
    const { overflowX, textOverflow } = getComputedStyle(e);
    if (overflowX === "visible" && !spills(e)) continue; // only its ::after does, as with a key's letter
    const person = e.matches("bdi") ? e : e.querySelector("bdi");
    const mayShorten = textOverflow === "ellipsis" && person && !isShortAndCut(person, e);
    if (!mayShorten && !/auto|scroll/.test(overflowX)) faults.push(`${name(e)} is cut off`);
  }

  function spills(e) {
    const contents = new Range();
    contents.selectNodeContents(e);
    return box(contents).right > box(e).right + 1;
  }

  function isShortAndCut(person, frame) {
    const isCut = person === frame || box(person).right > box(frame).right;
    return isCut && person.textContent.length <= SHORT_NAME;
  }

  for (const field of shown("input[type=text]:not([readonly])")) {
    if (field.inputMode === "numeric" && overflows(field)) faults.push(`${name(field)} is cut off`);
  }

  for (const e of shown(".pad button, .pad button > span, .answers button, .shortcut, .reactions button")) {
    for (const node of textsIn(e)) {
      for (const word of node.data.matchAll(/\p{Script=Latin}+/gu)) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        if (range.getClientRects().length > 1) faults.push(`${word[0]} is broken`);
      }
    }
  }

  // Controls. A link among words is as tall as its line, and a box is tapped by its label.
  for (const e of shown("button, summary, select, input[type=text], a.button, a.tool, a.shortcut")) {
    const least = e.closest(".room .bar, .dock") ? THUMB : TARGET;
    const { width, height } = box(e);
    if (Math.min(width, height) < least - 0.5) faults.push(`${name(e)} is only ${Math.round(width)} by ${Math.round(height)}`);
  }

  const dock = document.getElementById("dock");
  if (!dock) return faults;

  // The table
  const things = shown(".felt :is(.cards, .total, .outcome, .plate, .spot b, .button), .placards p");
  for (const [index, a] of things.entries()) {
    for (const b of things.slice(index + 1)) if (meet(box(a), box(b))) faults.push(`${name(a)} overlaps ${name(b)}`);
  }
  if (box(dock).bottom > innerHeight + 1) faults.push("the buttons are off the screen");
  if (box(document.querySelector(".bar")).height > 56) faults.push("the bar has two rows");
  const isJoining = document.getElementById("sit-down"); // then the felt comes second, and may scroll
  for (const e of isJoining ? [] : shown("#dealer .cards, .seat--focus .hand, .result-links .button")) {
    if (meet(box(e), box(dock)) || box(e).bottom > innerHeight) faults.push(`${name(e)} is hidden`);
  }
  for (const hint of shown(".hint-slot")) if (hint.scrollHeight > hint.clientHeight + 1) faults.push("the hint is cut off");
  return faults;
}
