// The projector view is scaled with CSS zoom. Safari measures elements before the zoom and the pointer after it, so
// drags, strokes and taps would land elsewhere. This makes it measure as other browsers do.
if (!("currentCSSZoom" in Element.prototype)) {
  Object.defineProperty(Element.prototype, "currentCSSZoom", {
    get() {
      const parent = this.parentElement ?? this.getRootNode().host;
      return (parseFloat(getComputedStyle(this).zoom) || 1) * (parent?.currentCSSZoom ?? 1);
    },
  });
  const unzoomed = Element.prototype.getBoundingClientRect;
  Element.prototype.getBoundingClientRect = function () {
    const box = unzoomed.call(this);
    const zoom = this.currentCSSZoom;
    return new DOMRect(box.x * zoom, box.y * zoom, box.width * zoom, box.height * zoom);
  };
  document.documentElement.style.setProperty("--pf-nudge", "1px"); // so that charts measure themselves again
}
