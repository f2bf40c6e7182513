// Reads a typed amount as the server's `whole_number` does. A test compares the two.
import { say } from "../words.js";

const UNITS = new RegExp(`(${say("units")})$`);
const SWAPPED = say("decimalMark") === "," ? { ".": ",", ",": "." } : {};
const NUMBER = /^([-+]?)(\d{1,3}(?:[, '’٬]\d{3})+|\d{1,2}(?:,\d\d)+,\d{3}|\d*)(?:[.,٫](\d*))?$/;
const DIGIT = /\p{Nd}/u;

// Every script's digits run from zero to nine, in a row.
function valueOf(digit) {
  const code = digit.codePointAt(0);
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return before % 10;
}

// Returns null for what the server would refuse.
export function wholeNumber(text) {
  const plain = text.normalize("NFKC").replaceAll("−", "-").toLowerCase()
    .replace(/r\$|[\p{Sc}\p{Cf}]/gu, "").trim().replace(UNITS, "").trim()
    .replace(/\p{Nd}/gu, valueOf).replace(/[.,]/g, (mark) => SWAPPED[mark] ?? mark);
  const [, sign, whole, part] = plain.match(NUMBER) ?? [];
  if (plain.length > 30 || !(whole || part) || Number(part) || part?.length === 3) return null;
  return Number(sign + (whole.replace(/\D/g, "") || "0"));
}
