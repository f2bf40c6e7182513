// Shows the lesson over a game's page, which stays live underneath and keeps its player's seat.
import { guard } from "./guard.js";

const lesson = document.getElementById("lesson");

document.addEventListener("click", async (event) => {
  if (!event.target.closest("[data-lesson]") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A lesson that was interrupted carries on where it was.
  const unfinished = () => lesson.querySelector(".learn-felt");
  if (!unfinished()) await htmx.ajax("GET", lesson.dataset.start, { source: lesson }).catch(() => {}); // trouble.js says why
  if (!unfinished() || lesson.open) return;
  lesson.showModal();
  lesson.dispatchEvent(new Event("lesson:open"));
  showStep();
});

function showStep() {
  guard(lesson);
  document.getElementById("lesson-words").focus({ preventScroll: true });
}

lesson.addEventListener("htmx:afterSettle", showStep);
lesson.addEventListener("keydown", (event) => event.stopPropagation()); // the table's keys are not for here

// Nothing shows above a dialog, so it makes way for the news that a step did not load.
for (const failure of ["sendError", "responseError", "timeout"]) lesson.addEventListener(`htmx:${failure}`, () => lesson.close());
