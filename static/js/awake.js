// Keeps a big screen from going to sleep.
// A browser lets go of the lock whenever the page is hidden, and may refuse it altogether.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
