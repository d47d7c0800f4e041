// Keeps in sight what a visitor has just asked for: the top of a new part, and the picture that a control moves.
const PICTURES = ".stVegaLiteChart, .stBidiComponent:not(.st-key-playback *), .pf-trials";
const find = (selector) => document.querySelector(selector);
const main = () => find("[data-testid=stMain]");

let place;
new MutationObserver(() => {
  const tab = find(".st-key-heading [role=radio][aria-checked=true]");
  const now = tab && `${find(".st-key-heading h1")?.textContent} ${tab.textContent}`;
  if (!now || now === place) return;
  if (place) {
    main().scrollTo({ top: 0, behavior: "instant" });
    tab.focus({ preventScroll: true }); // the button that led here has gone, or is far below
  }
  place = now;
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-checked"] });

// The room for pictures ends where the sheet of sliders or the pinned playback bar begins.
function showPicture() {
  const pictures = [...main().querySelectorAll(PICTURES)].filter((each) => !each.closest(".st-key-detail"));
  const bar = find(".st-key-playback");
  const top = Math.max(find("[data-testid=stHeader]").getBoundingClientRect().bottom, 0);
  const covered = bar && getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
  const bottom = main().getBoundingClientRect().bottom - parseFloat(getComputedStyle(main()).paddingBottom) - covered;
  const boxes = pictures.map((each) => each.getBoundingClientRect()).filter((box) => box.height);
  const inSight = (box) => Math.min(box.bottom, bottom) - Math.max(box.top, top) >= 0.95 * Math.min(box.height, bottom - top);
  if (!boxes.length || boxes.some(inSight)) return;
  const [first] = boxes;
  const spare = bottom - top - first.height;
  main().scrollBy({ top: first.top - top - Math.min(spare, 56), behavior: "instant" });
}

const SMALL_SCREEN = matchMedia("(max-width: 1239.98px), (max-height: 480px)");
const CONTROLS = "[data-testid=stSidebarUserContent], [data-testid=stExpandSidebarButton], .st-key-playback";
for (const name of ["pointerup", "keyup"]) {
  addEventListener(name, ({ target, key }) => {
    const moves = target.closest?.(".st-key-try button") || (SMALL_SCREEN.matches && target.closest?.(CONTROLS));
    if (moves && key !== "Tab" && !find(".st-key-stage")) setTimeout(showPicture, 150);
  }, true);
}

// Streamlit shuts the sheet at a press outside it, which would move the picture from under the finger.
document.body.addEventListener("mousedown", (event) => {
  if (find("[data-testid=stSidebar][data-collapsed=false] .stElementContainer") && main().contains(event.target)) {
    event.stopPropagation();
  }
});
