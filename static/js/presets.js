// Show what each untouched house rule is in the chosen preset.
import { say } from "./words.js";

const form = document.querySelector("[name=preset]").form;
let seatsChosen = !!form.elements.seats && form.querySelector(".field-error, [href^='/t/']") !== null;

function showDefaults() {
  const defaults = JSON.parse(form.querySelector("[name=preset]:checked").dataset.defaults);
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
