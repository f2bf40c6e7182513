// Counts presses here, so that quick ones add up while a step is still on its way.
import "./keys.js";

const scene = () => document.getElementById("scene").dataset;
const steps = document.getElementById("steps");
const last = Number(scene().last);
let wanted = Number(scene().step);

steps.addEventListener("click", ({ target }) => {
  const step = { first: 1, back: wanted - 1, forward: wanted + 1, last }[target.closest("[id]").id] ?? wanted;
  wanted = Math.min(Math.max(step, 1), last);
}, true);
steps.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = `?step=${wanted}`));
steps.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) wanted = Number(scene().step);
});
