// The button beside a link copies it. Browsers keep navigator.clipboard from pages on plain http, as a room's are.
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".pf-copy button")) return;
  getSelection().selectAllChildren(target.previousElementSibling);
  const label = (target.dataset.label ??= target.textContent);
  target.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  setTimeout(() => (target.textContent = label), 2500);
});
