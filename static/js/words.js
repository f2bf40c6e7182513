// The server's words, in the page's language. tables/words/scripts.py lists them.

const WORDS = JSON.parse(document.getElementById("words").textContent);

export const say = (name, values = {}) => WORDS[name].replace(/%\((\w+)\)s/g, (_, key) => values[key]);
