// Streamlit adds to the browser's history whenever the address changes. A run of keys in one control is one change.
const MOVES = /^(Arrow|Page|Home$|End$)/;
const push = history.pushState.bind(history);
let keyed = null; // the control that keys are working
let recorded = null; // the control that the newest entry came from
let acted = false; // since arriving at this entry. An address that is only tidied must not stand in Back's way

for (const name of ["pointerdown", "click", "keydown", "input", "drop"]) addEventListener(name, () => (acted = true), true);
addEventListener("popstate", () => (acted = false), true);

const noteKeys = ({ target }) => (keyed = target.closest(".stElementContainer") ?? document.body);
addEventListener("keydown", (event) => MOVES.test(event.key) && noteKeys(event), true);
addEventListener("input", (event) => event.inputType && noteKeys(event), true);
for (const name of ["pointerdown", "popstate"]) addEventListener(name, () => (keyed = recorded = null), true);
addEventListener("click", ({ target }) => keyed?.contains(target) || (keyed = null), true);

history.pushState = (state, title, url) => {
  const carriesOn = (!acted || (keyed && keyed === recorded)) && new URL(url, location.href).pathname === location.pathname;
  recorded = keyed;
  return carriesOn ? history.replaceState(state, title, url) : push(state, title, url);
};
