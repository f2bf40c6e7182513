// Keeps a second tap from sending a form twice, or from landing on what the first tap brought.
// It serves every form, the admin's too. A guarded button is aria-disabled, and keeps its focus.
import { textOf } from "./text.js";

const AFTER_A_PRESS = 500;
const AFTER_APPEARING = 350;
const PLAIN_POST = 8000; // nothing tells a page that its post was given up, so try again after this
const BUTTONS = "button, input[type=submit], a.button";
const holds = new WeakMap();
const sending = new WeakSet();
let pressedAt = lastPagesPress();

const buttonsIn = (element) => [...element.querySelectorAll(BUTTONS)];
const label = (button) => `${button.id} ${textOf(button)}`;
// "Plan to hit" and the "Hit" that follows it answer one decision, and so are one button.
const choice = (button) => (button.id && button.form?.elements.decision ? `${button.id} ${button.form.elements.decision.value}` : label(button));
const restOfPress = () => Math.min(pressedAt + AFTER_A_PRESS - Date.now(), AFTER_A_PRESS);

function lastPagesPress() {
  try {
    return Number(sessionStorage.pressedAt ?? 0);
  } catch {
    return 0; // a browser may refuse storage
  }
}

function notePress() {
  pressedAt = Date.now();
  try {
    sessionStorage.pressedAt = pressedAt;
  } catch {}
}

export function hold(button, ms) {
  clearTimeout(holds.get(button));
  button.ariaDisabled = ms > 0 ? "true" : null;
  if (ms > 0 && ms < Infinity) holds.set(button, setTimeout(() => (button.ariaDisabled = null), ms));
}

// Guards the buttons of `after`, which has just taken the place of `before`.
export function guard(after, before) {
  const known = new Set(before ? buttonsIn(before).flatMap((button) => [label(button), choice(button)]) : []);
  for (const button of buttonsIn(after)) {
    const isNew = !known.has(label(button)) && !known.has(choice(button));
    hold(button, Math.max(restOfPress(), isNew ? AFTER_APPEARING : 0));
  }
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function begin(form) {
  sending.add(form);
  notePress();
  for (const button of buttonsIn(form)) hold(button, Infinity);
}

function end(form) {
  sending.delete(form);
  if (!form.closest("#dock [data-outdated]")) for (const button of buttonsIn(form)) hold(button, restOfPress());
}

document.addEventListener("click", (event) => event.target.closest(BUTTONS)?.ariaDisabled && stop(event), true);
document.addEventListener("submit", (event) => sending.has(event.target) && stop(event), true);

// A plain post. By now anything that means to stop it, such as htmx, has done so.
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.getAttribute("method") !== "post") return;
  begin(form);
  setTimeout(() => end(form), PLAIN_POST);
});
addEventListener("pageshow", ({ persisted }) => persisted && [...document.forms].forEach(end));

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const once = detail.verb === "post" && target.elements?.once;
  if (once) detail.parameters.once = once.value ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
});

document.addEventListener("htmx:beforeRequest", ({ target: form, detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  begin(form);
  xhr.addEventListener("loadend", () => {
    // With no answer the mark stays, so that trying again cannot do it twice.
    if (xhr.status && xhr.status < 500 && form.elements.once) form.elements.once.value = "";
    end(form);
  });
});

// Typing is no second tap.
document.addEventListener("input", ({ target: { form }, isTrusted }) => {
  if (isTrusted && form && !sending.has(form)) for (const button of buttonsIn(form)) hold(button, 0);
});

buttonsIn(document).forEach(textOf); // before a translator gets to them

// The tap that sent the last page's form may have a twin on the way.
for (const button of buttonsIn(document)) hold(button, restOfPress());
