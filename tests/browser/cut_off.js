// Lists what a person can't wholly see on this page, or in the dialog that is open over it.
async () => {
  // Only a game's page lays itself out by script, and that takes a frame.
  if (document.querySelector("#room, #felt")) await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

  const CONTROLS = "button, select, textarea, input:not([type=hidden]), .button";
  // The mode's tags drop out whole where there is no room, and its button leads to what they say.
  const UNCHECKED = "svg, svg *, option, optgroup, .confetti, .mode .tag";
  // No line is sure to hold a longer word. On a phone held sideways, the board comes before any.
  const LONGEST_WHOLE_WORD = innerHeight < 480 ? 0 : 12;

  const faults = new Set();
  const root = document.querySelector("dialog[open]") ?? document.body;
  const page = document.documentElement;
  const pen = document.createElement("canvas").getContext("2d");
  const range = new Range();

  function report(element, fault) {
    const words = (element.selectedOptions?.[0] ?? element).textContent.trim().replace(/\s+/g, " ").slice(0, 30);
    const place = element.parentElement.closest("[id]")?.id ?? "";
    faults.add(`#${place} ${[element.localName, ...element.classList].join(".")} “${words}” ${fault}`);
  }

  /** The boxes that clip an element, innermost first, or null if it is only for screen readers. */
  function framesOf(element) {
    const frames = [];
    for (let each = element; each !== document.body; each = each.parentElement) {
      const style = getComputedStyle(each);
      if (style.clipPath === "inset(50%)") return null;
      if (style.overflow !== "visible" && style.display !== "contents") frames.push({ frame: each, style });
      if (style.position === "fixed") break;
    }
    return frames;
  }

  /** A box may scroll up and down, but sideways only if it has the class `scrolls`. */
  function isClipped(box, frames) {
    // A line's box is taller than its letters.
    const slack = Math.min(box.height / 4, 8);
    let { left, right, top, bottom } = box;
    for (const { frame, style } of frames) {
      const edges = frame.getBoundingClientRect();
      if (frame.matches(".scrolls")) ({ left, right } = edges);
      if (style.overflowY === "auto") ({ top, bottom } = edges);
      if (left < edges.left - 1 || right > edges.right + 1) return true;
      if (top < edges.top - slack || bottom > edges.bottom + slack) return true;
    }
    const isBelowTheEnd = getComputedStyle(document.body).overflowY === "hidden" && bottom > innerHeight + slack;
    return left < -1 || right > page.clientWidth + 1 || isBelowTheEnd;
  }

  function checkText(text, element, frames) {
    range.selectNode(text);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    if (lines.some((line) => isClipped(line, frames))) report(element, "is cut off");
    if (lines.length < 2 || !element.closest("bdi, .name, button, .button, th")) return;
    for (const { 0: word, index } of text.data.matchAll(/\p{Script=Latin}+/gu)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (word.length <= LONGEST_WHOLE_WORD && range.getClientRects().length > 1) report(element, "breaks inside a word");
    }
  }

  /** The browser draws a list's choice itself, and cuts it without a trace in the layout. */
  function checkChoice(select) {
    const style = getComputedStyle(select);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const arrow = style.appearance === "none" ? 0 : 16;
    const room = select.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight) - arrow;
    if (pen.measureText(select.selectedOptions[0]?.text ?? "").width > room + 1) report(select, "has its choice cut off");
  }

  if (page.scrollWidth > page.clientWidth) faults.add("the page scrolls sideways");
  for (const element of root.querySelectorAll(`:not(${UNCHECKED})`)) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const texts = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
    const isControl = element.matches(CONTROLS);
    const isWider = element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 1;
    const frames = (texts.length || isControl || isWider) && framesOf(element);
    if (!frames) continue;
    if (isWider && !element.matches("input, select, textarea, .scrolls, .fan, .fan *, :has(> .confetti)")) report(element, "is too narrow for what it holds");
    if (isControl && isClipped(element.getBoundingClientRect(), frames)) report(element, "is cut off");
    if (element.matches("select")) checkChoice(element);
    for (const text of texts) checkText(text, element, frames);
  }
  return [...faults];
}
