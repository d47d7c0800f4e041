// A clear sheet over the map that reports the cell chosen by pointer or arrow keys. See pictures.py.

const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, 0], ArrowDown: [-1, 0] };
const LONG_STEP = 10;
const clamp = (value, size) => Math.min(Math.max(Math.floor(value), 0), size - 1);

export default function ({ parentElement, data: [data], setTriggerValue }) {
  const sheet = parentElement.querySelector("div[role=application]");
  sheet.style.cssText = "position:absolute; inset:0; cursor:crosshair";
  // While keys are being pressed, the server's answer may be a few presses behind.
  if (!sheet.matches(":focus")) sheet.place = data.place;

  const choose = (row, column) => {
    sheet.place = [clamp(row, data.rows), clamp(column, data.columns)];
    setTriggerValue("cell", sheet.place[0] * data.columns + sheet.place[1]);
  };
  sheet.onclick = ({ clientX, clientY }) => {
    const { left, bottom, width, height } = sheet.getBoundingClientRect();
    choose(((bottom - clientY) / height) * data.rows, ((clientX - left) / width) * data.columns);
  };
  sheet.onkeydown = (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    choose(...MOVES[event.key].map((move, axis) => sheet.place[axis] + move * (event.shiftKey ? LONG_STEP : 1)));
  };
}
