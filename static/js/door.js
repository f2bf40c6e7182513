// The site has begun to ask this browser for its passphrase, which takes a whole page.

export const isAtTheDoor = (refusal) => refusal === "passphrase";

// Whoever is typing is asked when they send it.
export function reloadUnlessTyping() {
  const changed = (field) => (field.type === "text" ? field.value !== field.defaultValue : field.checked !== field.defaultChecked);
  if (![...document.querySelectorAll("form[method=post] input")].some(changed)) location.reload();
}

function postPlainly(action, fields) {
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  for (const [name, value] of fields) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  document.body.appendChild(form).submit();
}

document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig: sent } }) => {
  if (!isAtTheDoor(xhr.getResponseHeader("X-Refusal"))) return;
  if (sent.verb === "post") postPlainly(sent.path, [...sent.formData, ["csrfmiddlewaretoken", sent.headers["X-CSRFToken"]]]);
  else reloadUnlessTyping();
});
