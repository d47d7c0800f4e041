// Draws the points, the line and its squares, and moves the line. See drag_line.py for the data it is given.

const KEY_STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1, PageUp: 10, PageDown: -10 };
const KEY_PAUSE_MS = 300; // a run of key presses is reported once
const boards = new WeakMap();

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const written = (value) =>
  value.toLocaleString("en-GB", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

function add(parent, tag, attributes = {}, words = "") {
  const drawn = tag === "svg" || parent instanceof SVGElement;
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = words;
  return parent.appendChild(node);
}

class Board {
  constructor(parent) {
    this.root = add(parent, "div", { class: "board untouched" });
    this.key = add(this.root, "div", { class: "key" });
    this.plot = add(this.root, "div", { class: "plot" });
    this.svg = add(this.plot, "svg", { role: "img" });
    this.grip = add(this.plot, "div", { class: "grip" });
    this.handles = [0, 1].map(() =>
      add(this.plot, "div", { class: "handle", role: "slider", tabindex: 0, "aria-orientation": "vertical" }),
    );
    this.follow(this.grip, (from, rise, x) => this.moveWhole(from, rise, x));
    this.handles.forEach((handle, end) => {
      this.follow(handle, (from, rise) => this.moveEnd(end, from[end] + rise));
      handle.onkeydown = (event) => this.press(end, event);
      handle.onkeyup = (event) => event.key in KEY_STEPS && event.stopPropagation();
    });
    this.resizes = new ResizeObserver(() => this.drawFrame());
    this.resizes.observe(this.plot);
  }

  update(data, report) {
    // A rerun for some other reason must not pull the line out of the visitor's hand.
    const changed = String(data.heights) !== String(this.data?.heights);
    if (changed && !this.held) this.heights = [...data.heights];
    Object.assign(this, { data, report });
    Object.assign(this.root.style, { height: `${data.height}px`, fontSize: `${data.fontSize}px` });
    this.svg.setAttribute("aria-label", data.alt);
    this.handles[0].hidden = data.pinned;
    this.drawKey();
    this.drawFrame();
  }

  close() {
    this.resizes.disconnect();
    clearTimeout(this.pause);
    this.root.remove();
    setLive("dragged", null);
  }

  follow(target, move) {
    target.onpointerdown = (down) => {
      if (down.button !== 0) return;
      const from = [...this.heights];
      const zoom = this.plot.currentCSSZoom ?? 1; // the projector view scales the page
      const x = this.x.invert((down.clientX - this.plot.getBoundingClientRect().left) / zoom);
      this.hold();
      target.setPointerCapture(down.pointerId);
      target.onpointermove = (event) => move(from, (this.y.invert(event.clientY) - this.y.invert(down.clientY)) / zoom, x);
      target.onlostpointercapture = () => {
        target.onpointermove = null;
        this.release();
      };
    };
  }

  press(end, event) {
    if (!(event.key in KEY_STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation(); // the page may use the same keys for next and back
    this.hold();
    this.moveEnd(end, this.heights[end] + KEY_STEPS[event.key] * (event.shiftKey ? 10 : 1) * this.data.step);
    this.pause = setTimeout(() => this.release(), KEY_PAUSE_MS);
  }

  hold() {
    clearTimeout(this.pause);
    this.held = true;
    this.root.classList.remove("untouched");
  }

  release() {
    this.held = false;
    this.report([...this.heights]);
  }

  moveEnd(end, height) {
    const { step, y } = this.data;
    this.heights[end] = clamp(Math.round(height / step) * step, y.low, y.high);
    this.drawLine();
  }

  // A pinned line turns to keep the grabbed spot under the pointer. A free one slides without turning.
  moveWhole(from, rise, x) {
    const { at, pinned, y } = this.data;
    if (pinned) return this.moveEnd(1, from[1] + rise / Math.max((x - at[0]) / (at[1] - at[0]), 0.1));
    const allowed = clamp(rise, y.low - Math.min(...from), y.high - Math.max(...from));
    this.heights = from.map((height) => height + allowed);
    this.drawLine();
  }

  drawKey() {
    const entry = (kind, words, colour = "") => {
      const span = add(this.key, "span");
      add(span, "i", { class: kind }).style.color = colour;
      span.append(words);
      return span;
    };
    this.key.replaceChildren();
    entry("dot", this.data.label);
    entry("stroke", "Your line", "var(--pf-yours)");
    for (const { label, colour } of this.data.rivals) entry("stroke rival", label, colour);
    // The old total stays for now: without it the key may lose a line just as the plot is measured.
    this.total = add(entry("square", "Squared misses add up to "), "output", { "aria-live": "off" }, this.total?.textContent);
  }

  drawFrame() {
    const { x, y, fontSize: size, rivals, points } = this.data;
    const { clientWidth: width, clientHeight: height } = this.plot;
    if (!width || !height) return;
    const widestTick = Math.max(...y.ticks.map(([, words]) => words.length));
    const [left, right, top, bottom] = [size * (2.4 + 0.55 * widestTick), width - 16, 16, height - 3.4 * size];
    this.x = scale(x, left, right);
    this.y = scale(y, bottom, top);
    const write = (words, across, down, anchor, more) =>
      add(this.svg, "text", { x: across, y: down, "text-anchor": anchor, ...more }, words);
    this.svg.replaceChildren();
    for (const [value, words] of x.ticks) {
      const across = this.x(value);
      write(words, across, bottom + 1.4 * size, across > width - 0.3 * size * words.length ? "end" : "middle");
    }
    for (const [value, words] of y.ticks) {
      add(this.svg, "line", { class: "grid", x1: left, x2: right, y1: this.y(value), y2: this.y(value) });
      write(words, left - 8, this.y(value) + 0.35 * size, "end");
    }
    write(x.title, (left + right) / 2, height - 0.4 * size, "middle", { "font-size": size + 1 });
    write(y.title, -(top + bottom) / 2, size, "middle", { "font-size": size + 1, transform: "rotate(-90)" });

    const area = { x: left, y: top, width: Math.max(right - left, 0), height: Math.max(bottom - top, 0) };
    const clipped = add(this.svg, "svg", { ...area, viewBox: Object.values(area).join(" ") });
    for (const { line, colour } of rivals) {
      const stroke = this.stroke((value) => line.intercept + line.slope * value);
      add(clipped, "line", { class: "rival", stroke: colour, ...stroke });
      add(clipped, "line", { class: "rival-core", ...stroke });
    }
    this.moving = add(clipped, "g");
    for (const [across, up] of points) add(this.svg, "circle", { class: "dot", cx: this.x(across), cy: this.y(up), r: 5.5 });
    if (this.data.pinned) add(this.svg, "circle", { class: "pin", cx: this.x(this.data.at[0]), cy: this.y(this.heights[0]), r: 4 });
    this.drawLine();
  }

  stroke(line) {
    const { low, high } = this.data.x;
    return { x1: this.x(low), y1: this.y(line(low)), x2: this.x(high), y2: this.y(line(high)) };
  }

  drawLine() {
    const { at, points, pinned, y } = this.data;
    const [start, end] = this.heights;
    const line = (value) => start + ((end - start) * (value - at[0])) / (at[1] - at[0]);
    let total = 0;
    this.moving.replaceChildren();
    for (const [across, up] of points) {
      const [x, y1, y2] = [this.x(across), this.y(up), this.y(line(across))];
      const side = Math.abs(y1 - y2);
      // Each square opens away from the line, unless that would push it off the chart.
      const roomLeft = x - side >= this.x(this.data.x.low);
      const roomRight = x + side <= this.x(this.data.x.high);
      const leftward = roomLeft === roomRight ? y1 < y2 === end >= start : roomLeft;
      add(this.moving, "rect", { class: "square", x: x - side * leftward, y: Math.min(y1, y2), width: side, height: side });
      add(this.moving, "line", { class: "miss", x1: x, x2: x, y1, y2 });
      total += (up - line(across)) ** 2;
    }
    this.total.textContent = written(total);
    setLive("dragged", { slope: (end - start) / (at[1] - at[0]), total });

    const { x1, y1, x2, y2 } = this.stroke(line);
    add(this.moving, "line", { class: "yours", x1, y1, x2, y2 });
    const [length, angle] = [Math.hypot(x2 - x1, y2 - y1), Math.atan2(y2 - y1, x2 - x1)];
    Object.assign(this.grip.style, { left: `${x1}px`, top: `${y1}px`, width: `${length}px`, rotate: `${angle}rad` });
    this.handles.forEach((handle, index) => {
      const height = clamp(this.heights[index], y.low, y.high);
      Object.assign(handle.style, { left: `${this.x(at[index])}px`, top: `${this.y(height)}px` });
      Object.assign(handle, {
        ariaLabel: pinned ? "Steepness of your line" : `${index ? "Right" : "Left"} end of your line`,
        ariaValueMin: y.low,
        ariaValueMax: y.high,
        ariaValueNow: height,
        ariaValueText: `Height ${written(height)}. Squared misses add up to ${written(total)}.`,
      });
    });
  }
}

function scale({ low, high }, from, to) {
  const pixels = (to - from) / (high - low);
  return Object.assign((value) => from + (value - low) * pixels, { invert: (pixel) => low + (pixel - from) / pixels });
}

export default function ({ parentElement, data: [data], setTriggerValue }) {
  if (!boards.has(parentElement)) boards.set(parentElement, new Board(parentElement));
  const board = boards.get(parentElement);
  board.update(data, (heights) => setTriggerValue("heights", heights));
  return () => {
    board.close();
    boards.delete(parentElement);
  };
}
