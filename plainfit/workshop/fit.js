// Scales a step to the screen. Only the browser knows how tall a lesson turns out, so this cannot be done in Python.
const SMALLEST = 0.5;
const find = (selector) => document.querySelector(selector);

function shrink(part, largest, floor) {
  for (let zoom = largest; zoom >= SMALLEST; zoom -= 0.025 * largest) {
    part.style.zoom = zoom;
    if (part.getBoundingClientRect().bottom <= floor) return;
  }
}

export default function () {
  const watched = new WeakSet();
  let request;
  const watcher = new ResizeObserver(() => {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(fit);
  });

  function fit() {
    const screen = Math.max(1, Math.min(innerWidth / 1280, innerHeight / 720));
    document.body.style.setProperty("--pf-screen", screen);
    const deck = find(".st-key-deck");
    const parts = [find(".st-key-stage"), find("[data-testid=stSidebarUserContent] > div")];
    for (const part of parts) if (part && deck) shrink(part, screen, deck.getBoundingClientRect().top - 6);
    for (const each of [...parts, deck, find("[data-testid=stMain]"), find("[data-testid=stMainBlockContainer]")]) {
      if (each && !watched.has(each)) watcher.observe(each);
      if (each) watched.add(each);
    }
  }

  window.stopFitting?.();
  window.stopFitting = () => {
    watcher.disconnect();
    cancelAnimationFrame(request);
    for (const part of document.querySelectorAll("[data-testid=stSidebarUserContent] > div")) part.style.zoom = "";
  };
  fit();
  return window.stopFitting;
}
