// Keeps the reader's place while a part of the page is redrawn. Browsers lose it when elements are replaced, and Safari always.
const topOf = (element) => element.getBoundingClientRect().top;
const isInView = (element) => element.offsetParent && topOf(element) >= 0 && topOf(element) < innerHeight;

// Notes where the region's focused control, or else its first thing in view, is. Returns what scrolls it back there.
export function notePlace(region) {
  const focused = region.contains(document.activeElement) ? [document.activeElement] : [];
  const anchors = [...focused, ...(scrollY ? region.querySelectorAll("[id]") : [])].filter(isInView).map((element) => [element, topOf(element)]);
  return () => {
    const redrawn = anchors.map(([element, top]) => [element.isConnected ? element : document.getElementById(element.id), top]);
    const [anchor, top] = redrawn.find(([element]) => element) ?? [];
    if (anchor && Math.abs(topOf(anchor) - top) >= 1) scrollBy({ top: topOf(anchor) - top, behavior: "instant" });
  };
}
