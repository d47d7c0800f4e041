// Scales a step to the screen. Only the browser knows how tall a lesson turns out, so this cannot be done in Python.
const SIDEBAR = "[data-testid=stSidebarUserContent] > div";
const find = (selector) => document.querySelector(selector);

function shrink(part, screen, floor) {
  for (let share = 1; share >= 0.5; share -= 0.025) {
    part.style.setProperty("--pf-zoom", share * screen);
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
    const screen = Math.min(innerWidth / 1280, innerHeight / 720);
    document.body.style.setProperty("--pf-screen", screen);
    const deck = find(".st-key-deck");
    const parts = [find(".st-key-stage"), find(SIDEBAR)];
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
  };
  fit();
  return window.stopFitting;
}
