// What every page needs.
import { say } from "./words.js";
import "./door.js";
import "./guard.js";
import "./trouble.js";

// Back and reload then ask for this page again, and do not offer to repeat the post that led here.
history.replaceState(history.state, "", location.href);

// This page may follow a log-in, which matters to a table that is open in another window.
new BroadcastChannel("pages").postMessage("loaded");

function showError() {
  const error = document.querySelector("form .field-error");
  (error?.closest(".field") ?? error)?.scrollIntoView({ block: "center" });
  return error?.closest(".field")?.querySelector("input, select");
}
showError()?.focus({ preventScroll: true });
document.addEventListener("htmx:oobAfterSwap", ({ target }) => target.matches(".error-slot:not(:empty)") && showError());

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `tz=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
});

// A part of the page may be replaced while its own request is on the way. The reply then has nowhere to go.
const dropIfGone = (event) => event.currentTarget.isConnected || event.preventDefault();
document.addEventListener("htmx:beforeRequest", ({ detail }) => detail.target.addEventListener("htmx:beforeSwap", dropIfGone));

// A page that no one is looking at need not keep asking.
document.addEventListener("htmx:confirm", (event) => document.hidden && "polls" in event.target.dataset && event.preventDefault());

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  const label = button.querySelector("span");
  // A phone offers its own list of apps. Closing that list is no failure.
  if ("share" in button.dataset && navigator.share) return navigator.share({ text: field.value }).catch(() => {});
  label.dataset.words ??= label.textContent;
  field.select();
  // Over plain HTTP there is no navigator.clipboard.
  const modern = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  label.textContent = say(modern || document.execCommand("copy") ? "copied" : "copyByHand");
  setTimeout(() => (label.textContent = label.dataset.words), 2500);
});
