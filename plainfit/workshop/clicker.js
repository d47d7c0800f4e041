// Next and back by arrow keys, or by a clicker's Page Down and Page Up.
const BUTTONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const TEXT_BOX = "textarea, input:is(:not([type]), [type=text], [type=number], [type=search], [type=password])";
const CLOSED_LIST = "[role=combobox]:not([aria-expanded=true])"; // a drop-down is a text box, and keeps the focus
let tabbed = false; // the focus was last moved by keyboard

function press(event) {
  if (event.key === "Tab") tabbed = true;
  const name = BUTTONS[event.key];
  if (!name || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // Arrows belong to a text box, or to a control that was tabbed to. A clicker always turns the page.
  const focused = event.composedPath()[0];
  const inControl = focused.matches(TEXT_BOX) || (tabbed && !focused.matches("body, .st-key-bar button"));
  if (event.key.startsWith("Arrow") && inControl && !focused.matches(CLOSED_LIST)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) document.querySelector(`.st-key-${name} button`)?.click();
}

export default function () {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.stopClicker?.();
  window.stopClicker = () => listening.abort();
  window.addEventListener("keydown", press, options);
  window.addEventListener("pointerdown", () => (tabbed = false), options);
  return window.stopClicker;
}
