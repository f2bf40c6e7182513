// Things that come and go: refusals, hints, and chat that arrives while its drawer is shut.
import { on, one, room } from "./page.js";

const timers = new Map();
const drawerIsOpen = () => one("#panel").matches(":popover-open");

function clearSoon(element, ms) {
  clearTimeout(timers.get(element.id));
  timers.set(element.id, setTimeout(() => element.replaceChildren(), ms));
}

function toast(words) {
  one("#toast").replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: words }));
  clearSoon(one("#toast"), 6000);
}

function clearError() {
  one("#error").replaceChildren();
  one("#controls [aria-invalid]")?.removeAttribute("aria-invalid");
}

on("trouble", toast);
on("turn", () => drawerIsOpen() && toast("It is your turn."));
on("swapped", ({ after }) => {
  if (after.id === "toast") clearSoon(after, 6000);
  if (after.id === "error") one("#controls [aria-describedby]")?.setAttribute("aria-invalid", "true");
  if (after.id === "controls") clearError();
  if (one("[data-decision]")?.dataset.decision !== one("#ask-hint")?.value) one("#hint").replaceChildren();
});
one("#dock").addEventListener("input", clearError);
room.addEventListener("click", ({ target }) => target.closest(".felt, #hint") && one("#hint").replaceChildren());
addEventListener("keydown", ({ key }) => key === "Escape" && one("#hint").replaceChildren());

on("line", (line) => {
  if (drawerIsOpen()) return;
  one("#bubble").textContent = line.textContent;
  clearSoon(one("#bubble"), 3500);
  if (line.matches(".said")) one("#open-panel").classList.add("unread");
});
one("#panel").addEventListener("toggle", () => one("#open-panel").classList.remove("unread"));

// A line that was refused, or did not get through, stays in its field.
room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id !== "say" || detail.xhr.status !== 200 || detail.xhr.getResponseHeader("X-Refused")) return;
  const sent = detail.requestConfig.parameters.text;
  const field = target.elements.text;
  if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
});
