// Keys, focus, and what is typed, as regions come and go.
import { guard, hold } from "../guard.js";
import "../keys.js";
import { toast } from "../trouble.js";
import { say } from "../words.js";
import { all, on, one, recall, remember, room } from "./page.js";
import { isPending } from "./paced.js";

const HAND_OVER = 1000; // ms

// Buttons that the table has moved past do nothing while their successors wait for the cards.
room.addEventListener("click", (event) => {
  const region = event.target.closest("button")?.closest("#controls, #extras");
  if (!region || one(".pad--plan", region) || !(isPending(region.id) || "outdated" in region.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// If my turn comes while the mouse is down on a plan, the browser sends no click to either button.
let pressed;
room.addEventListener("pointerdown", ({ target, pointerType, button }) => {
  pressed = pointerType === "mouse" && !button ? target.closest(".pad--plan button") : null;
});
room.addEventListener("pointerup", ({ target }) => {
  const heir = pressed && !pressed.isConnected && target.closest(`#${pressed.id}`);
  if (heir && heir.form.elements.decision.value === pressed.form.elements.decision.value) heir.click();
  pressed = null;
});

on("swapped", ({ before, after, focused }) => {
  guard(after, before);
  guardHandOver(before, after);
  keepTyping(before, after);
  const idle = document.activeElement === document.body || document.activeElement.id === "dock";
  if (!idle || !(focused || after.id === "controls")) return;
  const fallback = after.closest("details")?.firstElementChild ?? one("#dock");
  (one("[data-focus]", after) ?? fallback).focus({ preventScroll: true });
});

// When a shared device moves on to someone else's hand, a tap that was on its way must not play it.
function guardHandOver(before, after) {
  const [was, now] = [before, after].map((region) => one(".pad--moves [name=decision]", region)?.value.split("-")[0]);
  const askedFor = now === picked;
  if (after.id === "controls") picked = null;
  if (was && now && was !== now && !askedFor) for (const button of all("button", after)) hold(button, HAND_OVER);
}

let picked; // the seat whose tab was pressed
room.addEventListener("click", ({ target }) => (picked = target.closest(".tabs button")?.value.split("-")[0]));

// Text belongs to the decision that it was typed for, until it has been sent.
function keepTyping(before, after) {
  for (const field of all("input[type=text], select", before)) {
    const twin = one(`#${field.id}`, after);
    const decision = ({ form }) => (form?.elements.decision ?? form?.elements.holding)?.value;
    if (!twin || decision(field) !== decision(twin) || field.value === field.defaultValue) continue;
    if (field.options) {
      if (one(`[value="${field.value}"]`, twin)) twin.value = field.value;
    } else if (field.value !== field.dataset.sent) {
      twin.value = field.value;
      twin.setSelectionRange(field.selectionStart, field.selectionEnd);
    }
  }
}

room.addEventListener("htmx:beforeRequest", ({ target, detail: { xhr } }) => {
  const fields = all("input[type=text]", target);
  for (const field of fields) field.dataset.sent = field.value;
  xhr.addEventListener("loadend", () => {
    if (xhr.status >= 200 && xhr.status < 300 && !xhr.getResponseHeader("X-Refusal")) return;
    for (const field of fields) delete field.dataset.sent;
  });
});

const keys = one("#keys");
keys.checked = recall("keys") ?? true;
room.classList.toggle("no-keys", !keys.checked);
keys.addEventListener("change", () => {
  remember("keys", keys.checked);
  room.classList.toggle("no-keys", !keys.checked);
});

let seated = !!one("#leave-table");
let unseatedByLogIn = false;
on("someone-else", () => (unseatedByLogIn = seated));
on("shown", () => {
  seated = !!one("#leave-table");
  if (unseatedByLogIn && one("#sit-down")) toast(say("someoneElse"));
  unseatedByLogIn = false;
});

guard(one("#controls"));
