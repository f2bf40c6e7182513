// Those who are given a seat at the next game go there, if their page was open when it began.
// Someone who opens this page afterwards, or comes Back to it, has come to look at it.
import { goSoon, stay } from "./onward.js";
import { on, one } from "./page.js";

const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
let wasHere = !one("#follow") && !(cameBack && one(".pad--closed"));

addEventListener("pagehide", () => (wasHere = false));
on("shown", () => {
  if (!one("#follow")) {
    wasHere = true;
    stay();
  } else if (wasHere) goSoon(() => location.assign(one("#follow").href));
});
