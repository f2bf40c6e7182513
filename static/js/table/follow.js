// A tournament takes each phone from table to table. The link says how long to stay first.
import { on, one } from "./page.js";

let timer;

function follow() {
  const link = one("[data-follows]");
  if (!link) return;
  // Replaced, so that Back does not return to a page that only leads on again.
  timer ??= setTimeout(() => location.replace((one("#onward") ?? link).href), Number(link.dataset.follows));
}

on("shown", follow);
follow();
