// Keeps the chart's rules in the address, and prints the chart.
const form = document.querySelector(".strategy form");
const slot = document.getElementById("chart-slot");
let counting = false;

form.addEventListener("change", () => {
  const chosen = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(history.state, "", `?${new URLSearchParams(chosen)}`);
});

// A page that was left before its chart came is brought back as it was.
addEventListener("pageshow", ({ persisted }) => persisted && form.dispatchEvent(new Event("change")));

// Someone who compares the index plays of two games need not unfold them again.
slot.addEventListener("toggle", ({ target }) => target.matches("#chart > .fold") && (counting = target.open), true);
slot.addEventListener("htmx:afterSwap", () => counting && slot.querySelector("#chart > .fold")?.setAttribute("open", ""));

slot.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
