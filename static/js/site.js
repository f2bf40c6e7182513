// What every page needs.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `tz=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  const label = button.querySelector("span");
  field.select();
  // Over plain HTTP there is no navigator.clipboard.
  const modern = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  label.textContent = modern || document.execCommand("copy") ? "Copied" : "Copy it by hand";
  setTimeout(() => (label.textContent = "Copy link"), 2500);
});
