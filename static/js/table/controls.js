// Keys, focus, and the guard that keeps a second tap off a button that has only just appeared.
import "../keys.js";
import { all, on, one, recall, remember, room } from "./page.js";
import { isPending } from "./regions.js";

const AFTER_A_PRESS = 500;
const AFTER_APPEARING = 350;
const BUTTONS = "button, a.button";
let pressedAt = -Infinity;
let posting = false;

const label = (button) => `${button.id} ${button.textContent}`;

function guard(region, known = new Set()) {
  for (const button of all(BUTTONS, region)) {
    const sincePress = performance.now() - pressedAt;
    const wait = Math.max(AFTER_A_PRESS - sincePress, known.has(label(button)) ? 0 : AFTER_APPEARING);
    if (wait <= 0) continue;
    button.ariaDisabled = "true";
    setTimeout(() => (button.ariaDisabled = null), wait);
  }
}

function blocked(button) {
  const outdated = button.closest("#controls") && (posting || isPending("controls"));
  return button.ariaDisabled || outdated || button.closest("#controls[data-outdated]");
}

room.addEventListener("click", (event) => {
  const button = event.target.closest(BUTTONS);
  if (!button || !blocked(button)) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

room.addEventListener("htmx:beforeRequest", ({ target, detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  pressedAt = performance.now();
  if (!target.closest("#controls")) return;
  posting = true;
  for (const button of all(BUTTONS, target)) button.ariaDisabled = "true";
  detail.xhr.addEventListener("loadend", () => {
    posting = false;
    if (target.closest("[data-outdated]") || isPending("controls")) return;
    for (const button of all(BUTTONS, target)) button.ariaDisabled = null;
  });
});

on("swapped", ({ before, after, focused }) => {
  guard(after, new Set(all(BUTTONS, before).map(label)));
  keepTyping(before, after);
  const idle = document.activeElement === document.body || document.activeElement.id === "dock";
  if (!idle || !(focused || after.id === "controls")) return;
  const fallback = after.closest("details")?.firstElementChild ?? one("#dock");
  (one("[data-focus]", after) ?? fallback).focus({ preventScroll: true });
});

function keepTyping(before, after) {
  for (const field of all("input[type=text]", before)) {
    const twin = one(`#${field.id}`, after);
    if (!twin || field.value === field.defaultValue || field.form.matches(".htmx-request")) continue;
    twin.value = field.value;
    twin.setSelectionRange(field.selectionStart, field.selectionEnd);
  }
}

const keys = one("#keys");
keys.checked = recall("keys") ?? true;
room.classList.toggle("no-keys", !keys.checked);
keys.addEventListener("change", () => {
  remember("keys", keys.checked);
  room.classList.toggle("no-keys", !keys.checked);
});

// When the host brings everyone to a new table, those who were seated go along.
let seated = !!one("#leave-table");
on("shown", () => {
  if (seated && one("#follow")) location.assign(one("#follow").href);
  seated = !!one("#leave-table");
});

guard(one("#controls"));
