// Says so when a request fails.
import { say } from "./words.js";

const SHOWN = 6000;
let timer;

export function toast(words) {
  const box = document.getElementById("toast");
  if (words) box.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: words }));
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), SHOWN);
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("X-Refusal")) return; // the reply has its own message
  toast(xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : say("noAnswer"));
});

// On the request itself, since its element may have left the page by then.
document.addEventListener("htmx:beforeRequest", ({ target, detail: { xhr } }) => {
  const words = say("polls" in target.dataset ? "lost" : "unsure");
  for (const failure of ["error", "timeout"]) xhr.addEventListener(failure, () => toast(words));
});

// A plain form would give way to the browser's error page, and what was typed with it.
// A site on this computer, or its own Wi-Fi, can answer although the browser is offline.
document.addEventListener("submit", async (event) => {
  if (event.defaultPrevented || navigator.onLine || event.target.dataset.reachable) return;
  event.preventDefault();
  if (!(await fetch("/healthz").catch(() => null))) return toast(say("offline"));
  event.target.dataset.reachable = "yes";
  if (event.submitter) event.submitter.click();
  else event.target.submit();
  delete event.target.dataset.reachable;
});
