// Starts the page, and has it kept for offline use.
import init from "./app.js";

/** How long the page must have been idle, so that the network is the first answer's alone. */
const IDLE_MS = 1500;

function keepForOffline() {
  const isEmbed = window.top !== window || /[?&;]embed=/i.test(location.hash);
  if (isEmbed || !("serviceWorker" in navigator)) return;
  // The service worker keeps every release whose lock is held.
  navigator.locks?.request(new URL(".", import.meta.url).href, { mode: "shared" }, () => new Promise(() => {})).catch(console.warn);
  let wasIdle = false;
  const watch = setInterval(() => {
    const isIdle = document.querySelector("main")?.getAttribute("aria-busy") === "false";
    if (wasIdle && isIdle) {
      clearInterval(watch);
      // Refused in some private windows, where the page still works online.
      navigator.serviceWorker.register("service-worker.js").catch(console.warn);
    }
    wasIdle = isIdle;
  }, IDLE_MS / 2);
}

try {
  await init();
  keepForOffline();
} catch (error) {
  const line = document.querySelector("#loading p");
  line?.setAttribute("role", "alert");
  line?.replaceChildren(`Oddsmith could not load its WebAssembly here (${error}).`);
  line?.parentElement?.setAttribute("aria-busy", "false");
}
