// A new step or a reveal starts at the top, however far a phone had been scrolled.
let shown;

export default function ({ data }) {
  if (String(data) !== shown) document.querySelector("[data-testid=stMain]")?.scrollTo({ top: 0 });
  shown = String(data);
}
