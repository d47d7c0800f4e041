// Collects pen strokes from a pointer or the keyboard. Python hears the whole drawing each time the pen lifts.
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.1;
const SHORTEST_MOVE = 0.012;

const onPaper = (point) => point.map((value) => Math.round(1000 * Math.min(1, Math.max(0, value))) / 1000);

export default function ({ data: [sample, strokes, most, frozen], parentElement, setTriggerValue }) {
  const [pad, paper, ink, nib, clear, status] = [".pad", ".paper", "path", "circle", "button", "output"].map((name) =>
    parentElement.querySelector(name),
  );

  // The pad outlives a rerun. Python's copy of a drawing can be a stroke behind, so it never replaces one under way.
  const state = (pad.state ??= { nib: [0.2, 0.2] });
  if (state.told !== sample && (sample || !state.own)) {
    Object.assign(state, { strokes, own: !sample, down: false });
  }
  state.told = sample;
  pad.inert = frozen;

  const full = () => state.strokes.flat().length >= most;

  function draw() {
    ink.setAttribute("d", state.strokes.map((stroke) => `M${stroke[0]}L${stroke.join(" ")}`).join(""));
    nib.setAttribute("cx", state.nib[0]);
    nib.setAttribute("cy", state.nib[1]);
    pad.classList.toggle("down", state.down);
    status.textContent = frozen ? "Vote first" : full() ? "The pad is full" : state.down ? "Pen down" : "Draw a capital";
  }

  function lower(point) {
    if (!state.own) Object.assign(state, { strokes: [], own: true });
    state.nib = point;
    state.down = !full();
    if (state.down) state.strokes.push([point]);
    draw();
  }

  function move(point) {
    const stroke = state.down && !full() && state.strokes.at(-1);
    const far = ([x, y]) => Math.hypot(point[0] - x, point[1] - y) >= SHORTEST_MOVE;
    if (stroke && far(stroke.at(-1))) stroke.push(point);
    state.nib = point;
    draw();
  }

  function send() {
    state.down = false;
    draw();
    setTriggerValue("drawn", state.strokes);
  }

  function place(event) {
    const box = paper.getBoundingClientRect();
    return onPaper([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
  }

  paper.onpointerdown = (event) => {
    if (!event.isPrimary || event.button) return;
    paper.setPointerCapture(event.pointerId);
    lower(place(event));
  };
  paper.onpointermove = (event) => paper.hasPointerCapture(event.pointerId) && move(place(event));
  paper.onlostpointercapture = paper.onblur = () => state.down && send();
  paper.onkeydown = (event) => {
    const step = MOVES[event.key];
    if (step) move(onPaper(state.nib.map((value, axis) => value + KEY_STEP * step[axis])));
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (!event.repeat) state.down ? send() : lower(state.nib);
    event.preventDefault();
    event.stopPropagation(); // its keys are not the page's
  };
  clear.onclick = () => {
    Object.assign(state, { strokes: [], own: true });
    send();
  };
  draw();
}
