// Show what each untouched house rule is in the chosen preset.
import { say } from "./words.js";

const form = document.querySelector("[name=preset]").form;
let seatsChosen = !!form.elements.seats && form.matches("[data-remembered], :has(.field-error, [href^='/t/'])");

function showDefaults() {
  const preset = form.querySelector("[name=preset]:checked");
  const defaults = JSON.parse(preset.dataset.defaults);
  form.querySelector("#chosen-game")?.replaceChildren(preset.labels[0].querySelector("b").textContent);
  for (const [name, value] of Object.entries(defaults)) {
    const field = form.elements[name];
    if (name === "seats") field.value = seatsChosen ? field.value : value;
    else if (field.options) field.options[0].text = say("preset", { value });
    else field.placeholder = say("preset", { value });
  }
}

form.addEventListener("change", ({ target }) => {
  seatsChosen ||= target.name === "seats";
  if (target.name === "preset") showDefaults();
});
showDefaults();
