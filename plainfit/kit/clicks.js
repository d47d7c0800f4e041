// The second click of a double click presses no button. By then the page may have put another one under the pointer.
const BUTTONS = ":is(.stButton, .stFormSubmitButton, .stDownloadButton, .stButtonGroup) button";
let last = { timeStamp: -Infinity };

// Some phones do not count taps.
const tappedTwice = (event) =>
  matchMedia("(pointer: coarse)").matches &&
  event.timeStamp - last.timeStamp < 300 &&
  Math.hypot(event.screenX - last.screenX, event.screenY - last.screenY) < 24;

window.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // from the keyboard
    const second = event.detail === 2 || tappedTwice(event);
    last = event;
    if (second && event.target.closest(BUTTONS)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
