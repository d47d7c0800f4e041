// Moves a playhead over frames that Python worked out. Charts follow a live parameter; text holds its own frames.
const wordings = new WeakMap();

function announce(position) {
  setLive("playhead", position);
  for (const node of document.querySelectorAll("[data-frames]")) {
    if (!wordings.has(node)) wordings.set(node, JSON.parse(node.dataset.frames));
    const words = wordings.get(node)[Math.floor(position)] ?? "";
    if (node.textContent !== words) node.textContent = words;
  }
}

export default function ({ data: [data], parentElement, setStateValue }) {
  const bar = parentElement.querySelector(".bar");
  const { play, first, back, next } = Object.fromEntries([...bar.querySelectorAll("button")].map((b) => [b.name, b]));
  const scrubber = bar.querySelector("input");
  const output = bar.querySelector("output");
  const last = data.names.length - 1;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");

  // The bar outlives a rerun, so a run that has not changed keeps its place.
  bar.stop?.();
  if (bar.state?.run !== data.run) {
    const replay = data.replay && bar.state?.replay === true;
    const linked = bar.state ? NaN : parseInt(new URLSearchParams(location.search).get("frame"), 10);
    const position = linked >= 0 ? Math.min(linked, last) : replay && calm.matches ? last : data.start;
    bar.state = { run: data.run, replay: data.replay, position, playing: replay && !calm.matches };
  }
  const state = bar.state;
  let request;

  function draw() {
    const frame = Math.floor(state.position);
    scrubber.value = frame;
    scrubber.setAttribute("aria-valuetext", data.names[frame]);
    output.setAttribute("aria-live", state.playing ? "off" : "polite");
    output.textContent = data.names[frame];
    bar.classList.toggle("playing", state.playing);
    play.lastChild.textContent = state.playing ? "Pause" : frame === last ? "Replay" : "Play";
    announce(calm.matches ? frame : state.position);
  }

  function rest(frame) {
    cancelAnimationFrame(request);
    Object.assign(state, { playing: false, position: Math.max(0, Math.min(last, frame)) });
    draw();
  }

  function run() {
    Object.assign(state, { playing: true, position: state.position >= last ? 0 : state.position });
    draw();
    let before = performance.now();
    request = requestAnimationFrame(function tick() {
      const now = performance.now();
      // A tab that was hidden, or a stall, must not skip the show.
      state.position += (Math.min(now - before, 200) / 1000) * (last / data.seconds);
      before = now;
      if (state.position >= last) return rest(last);
      draw();
      request = requestAnimationFrame(tick);
    });
  }

  play.onclick = () => (state.playing ? rest(Math.floor(state.position)) : run());
  first.onclick = () => rest(0);
  back.onclick = () => rest(Math.ceil(state.position) - 1);
  next.onclick = () => rest(Math.floor(state.position) + 1);
  scrubber.oninput = () => rest(scrubber.valueAsNumber);
  scrubber.onkeydown = (event) => event.stopPropagation(); // its arrow keys are not the page's
  scrubber.max = last;
  output.style.minWidth = `${0.9 * Math.max(...data.names.map((name) => name.length))}ch`;

  // Python hears of the position only when it is about to be shared.
  const sharing = ({ target }) => {
    if (!target.closest(".st-key-share")) return;
    rest(Math.floor(state.position));
    setStateValue("frame", state.position === data.start ? null : state.position);
  };
  document.addEventListener("click", sharing, true);

  // Text that is drawn afresh starts at the opening frame and must catch up.
  const fresh = "[data-frames]";
  const watcher = new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    if (added.some((node) => node.matches?.(fresh) || node.querySelector?.(fresh))) draw();
  });
  watcher.observe(document.body, { childList: true, subtree: true });

  bar.stop = () => {
    cancelAnimationFrame(request);
    watcher.disconnect();
    document.removeEventListener("click", sharing, true);
  };
  state.playing ? run() : draw();
  return () => {
    bar.stop();
    setLive("playhead", null);
  };
}
