// At an entrant's table, keeps the cards shown, for the check at the challenge's end.
import { note } from "../challenge/seen.js";
import { all, on, one } from "./page.js";

function observe() {
  const { challenge, commitment } = one("#seal p").dataset;
  const faces = all(".felt .card[id]").filter(({ dataset }) => dataset.face);
  if (challenge) note(challenge, commitment, faces.map(({ id, dataset }) => [id.slice(1), dataset.face]));
}

on("shown", observe);
observe();
