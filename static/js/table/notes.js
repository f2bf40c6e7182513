// Things that come and go: refusals, hints and news.
import { say } from "../words.js";
import { toast } from "../trouble.js";
import { closeDrawer, openDrawer } from "./drawers.js";
import { all, on, one, room } from "./page.js";

function clearError() {
  one("#error").replaceChildren();
  one("#controls [aria-invalid]")?.removeAttribute("aria-invalid");
}

function markHinted() {
  const best = one("#hint [data-best]")?.dataset.best;
  for (const button of all("#controls [name=move]")) button.classList.toggle("hinted", button.value === best);
}

function closeHint() {
  if (document.activeElement.id === "close-hint") (one("#ask-hint") ?? one("#dock")).focus();
  one("#hint").replaceChildren();
  markHinted();
}

on("turn", () => openDrawer() && toast(say("turn")));
on("swapped", ({ after }) => {
  if (after.id === "toast") toast();
  if (after.id === "summaries") closeDrawer();
  if (after.id === "error") one("#controls [aria-describedby=error]")?.setAttribute("aria-invalid", "true");
  if (after.id === "controls") clearError();
  if (one("[data-decision]")?.dataset.decision !== one("#ask-hint")?.value) closeHint();
  markHinted();
});
one("#dock").addEventListener("input", clearError);
room.addEventListener("click", ({ target }) => target.closest(".felt") && closeHint());
addEventListener("keydown", ({ key }) => key === "Escape" && closeHint());

// An open drawer is above everything else, so the notes move into it.
for (const drawer of all(".drawer")) {
  drawer.addEventListener("toggle", () => (openDrawer() ?? one(".play")).append(one(".toasts")));
}
for (const news of all(".news")) setTimeout(() => news.remove(), 12000);
one("#panel").addEventListener("toggle", () => one("#open-panel")?.classList.remove("unread"));

// A line that was refused, or did not get through, stays in its field.
room.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id !== "say" || !detail.successful || detail.xhr.getResponseHeader("X-Refusal")) return;
  const sent = detail.requestConfig.parameters.text;
  const field = target.elements.text;
  if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
});
