// Keeps a form of rules true to the game chosen: what each blank field stands for, and which apply.
import { say } from "./words.js";

const form = document.querySelector("[name=preset]").form;
const fields = form.elements;
let seatsChosen = !!fields.seats && form.matches("[data-remembered], :has(.field-error, [href^='/t/'])");

// When each rule makes no difference, or has the only value that the game allows.
const isVariant = (rules) => rules.variant !== "standard";
const isHard = () => fields.level.value === "hard";
const SETTLED = {
  dealer_hits_soft_17: isHard,
  dealer_wins_ties: isHard,
  penetration: () => fields.format?.value === "challenge",
  double_after_split: (rules) => rules.max_hands === "1" || rules.double === "none",
  resplit_aces: (rules) => rules.max_hands === "1",
  hole_card: (rules) => isVariant(rules) && rules.hole_card === "true",
  win_pays: (rules) => isVariant(rules) && rules.win_pays === "1:1",
  max_cards: (rules) => isVariant(rules) && rules.max_cards === "null",
};

const chosenPreset = () => form.querySelector("[name=preset]:checked");
const defaultsOf = (preset) => JSON.parse(preset.dataset.defaults);

function showUsual(field, value) {
  if (field.options) field.options[0].text = say("preset", { value });
  else field.placeholder = say("preset", { value });
}

function showDefaults() {
  const preset = chosenPreset();
  form.querySelector("#chosen-game")?.replaceChildren(preset.labels[0].textContent.trim());
  for (const [name, value] of Object.entries(defaultsOf(preset))) if (name !== "seats") showUsual(fields[name], value);
  if (!fields.hints) return;
  const hints = fields.format.value === "table" ? "on" : "off";
  showUsual(fields.hints, fields.hints.querySelector(`[value=${hints}]`).text);
}

function hideSettled() {
  const rules = JSON.parse(chosenPreset().dataset.rules);
  for (const name in rules) rules[name] = fields[name].value || rules[name];
  for (const [name, isSettled] of Object.entries(SETTLED)) {
    const row = fields[name].closest(".field");
    row.hidden = isSettled(rules) && !row.querySelector(".field-error") && fields[name] !== document.activeElement;
  }
}

function reset() {
  for (const stake of form.querySelectorAll(".stakes :is(input, select)")) stake.value = "";
  if (fields.seats && !seatsChosen) fields.seats.value = defaultsOf(chosenPreset()).seats;
}

function refresh() {
  showDefaults();
  hideSettled();
}

form.addEventListener("change", ({ target }) => {
  seatsChosen ||= target.name === "seats";
  if (target.name === "preset") reset();
  refresh();
});
addEventListener("pageshow", refresh); // Back fills the form in again, and says nothing
refresh();
