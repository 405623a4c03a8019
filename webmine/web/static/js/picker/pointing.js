// Pointing at a value in the frame: by click, by selection, or by keyboard.

import { numberOf } from "../frame.js";

const BLOCKS = "br, div, p, ul, ol, table, h1, h2, h3, h4, h5, h6, li, dl, section";
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

export const known = (node) => (node?.nodeType === Node.TEXT_NODE ? node.parentElement : node)?.closest?.("[data-wm]");

/** Calls `point({node, text})`, unless `isBrowsing(event)`. Only a part of an element has `text`. */
export function listen(frame, { point, isBrowsing }) {
  let cursor = null;
  const hover = (element) => frame.flag("hover", [(cursor = element)]);
  frame.on(
    "mousemove",
    (event) => known(event.target) !== cursor && hover(isBrowsing(event) ? null : known(event.target)),
  );
  frame.on("mouseout", (event) => event.relatedTarget || hover(null));
  frame.on("dragstart", (event) => event.preventDefault());
  frame.on("mouseup", (event) => {
    const found =
      event.button === 0 && event.detail < 2 && !isBrowsing(event) && (selected(frame) ?? clicked(frame, event));
    if (found) point(found);
  });
  frame.on("keydown", (event) => {
    if (event.key in STEPS && !event.shiftKey) {
      hover(neighbour(frame, cursor, STEPS[event.key]));
      frame.reveal(cursor);
    } else if (event.key === "Enter" && cursor && isBrowsing(event)) cursor.click();
    else if (event.key === "Enter" && cursor) point(selected(frame) ?? { node: numberOf(cursor) });
    else return;
    event.preventDefault();
  });
}

function selected(frame) {
  const selection = frame.window.getSelection();
  const range = selection.rangeCount && selection.getRangeAt(0);
  const [element, text] = range ? [known(range.commonAncestorContainer), range.toString().trim()] : [];
  if (!element || !text) return null;
  selection.removeAllRanges();
  return { node: numberOf(element), text };
}

/** A bare line among an element's blocks is meant by itself. */
function clicked(frame, event) {
  const element = known(event.target);
  if (!element) return null;
  const isUnder = (text) => {
    const range = new Range();
    range.selectNode(text);
    const { clientX: x, clientY: y } = event;
    return [...range.getClientRects()].some(
      (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom,
    );
  };
  const isMixed = element.querySelector(element.matches("p, pre") ? "div" : BLOCKS);
  const line = isMixed && ownTexts(element).find(isUnder);
  if (!line && element.matches("html, body")) return null;
  return { node: numberOf(element), text: line?.data.trim() };
}

const ownTexts = (element) =>
  [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

/** The next element, forwards or back, that shows a text or an image of its own. */
function neighbour(frame, from, step) {
  const shown = frame.elements.filter(
    (each) => (each.matches("img") || ownTexts(each).length) && each.checkVisibility(),
  );
  if (!from) return shown.find((each) => each.getBoundingClientRect().top >= 0);
  const isBeyond = (each) => (numberOf(each) - numberOf(from)) * step > 0;
  return (step > 0 ? shown.find(isBeyond) : shown.findLast(isBeyond)) ?? from;
}

/** The nearest ancestor that holds more text. */
export function wider(element) {
  const size = (each) => each.textContent.trim().length;
  let parent = known(element.parentElement);
  while (parent && size(parent) === size(element)) parent = known(parent.parentElement);
  return parent?.matches("html, body") ? null : parent;
}
