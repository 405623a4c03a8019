// An archived page in a frame. With no allow-scripts nothing in it runs, so this script alone touches its document.

import { h } from "./dom.js";
import { t } from "./language.js";
import { findNear } from "./ranges.js";
import { HUES } from "./widgets.js";

// A page can shadow its document's own methods, as with <img name="querySelector">.
const select = (page, selector) => Document.prototype.querySelectorAll.call(page, selector);

export class Frame {
  element = h("iframe", { sandbox: "allow-same-origin", title: t("frame.title") });
  #elements = new Map();
  #unstyled = [];

  /** `onload` is called for each page shown, and `onlink` with the address of a link that is clicked. */
  constructor({ onload, onlink } = {}) {
    this.element.addEventListener("load", () => {
      if (!this.page) return;
      this.#elements = new Map([...select(this.page, "[data-wm]")].map((each) => [numberOf(each), each]));
      this.#unstyled = [];
      this.on("click", (event) => {
        event.preventDefault();
        const address = Element.prototype.closest.call(event.target, "a[data-wm-link]")?.dataset.wmLink;
        if (address?.startsWith("/archive/")) onlink?.(original(address), event);
      });
      onload?.(this);
    });
  }

  show(address) {
    this.#elements = new Map();
    // Setting src would add a step to the browser's history.
    if (this.element.contentWindow) this.element.contentWindow.location.replace(address);
    else this.element.src = address;
    return this;
  }

  get page() {
    return this.element.contentDocument;
  }

  get window() {
    return this.element.contentWindow;
  }

  get root() {
    return this.#elements.get(0);
  }

  get elements() {
    return [...this.#elements.values()];
  }

  on(type, listener) {
    this.window.addEventListener(type, listener, true);
  }

  node(number) {
    return this.#elements.get(number);
  }

  /** Give these elements, and no others, the attribute data-wm-`name`. */
  flag(name, elements) {
    if (!this.root) return;
    for (const each of select(this.page, `[data-wm-${name}]`)) each.removeAttribute(`data-wm-${name}`);
    for (const each of elements) each?.setAttribute(`data-wm-${name}`, "");
  }

  /** Colour each mark's text by its field's place in `fields`. Gives the elements that hold them. */
  highlight(marks, fields) {
    if (!this.root) return [];
    const { CSS, Highlight } = this.window;
    const colours = Array.from({ length: HUES }, () => new Highlight());
    colours.forEach((colour, index) => CSS.highlights.set(`wm-${index}`, colour));
    this.flag("hue", []);
    return marks.flatMap(({ field, node, text, is_attribute }) => {
      const [element, colour] = [this.node(node), Math.max(0, fields.indexOf(field)) % HUES];
      // A rule may read a value from <title> that the body shows too.
      const area = element && !element.closest("head") ? element : select(this.page, "body")[0];
      const range = !is_attribute && findNear(area, text);
      if (range) colours[colour].add(range);
      else if (is_attribute) element?.setAttribute("data-wm-hue", colour);
      return (range ? range.startContainer.parentElement : element) ?? [];
    });
  }

  reveal(element) {
    const box = element?.getBoundingClientRect();
    if (box && (box.top < 0 || box.top > this.window.innerHeight - 40)) {
      element.scrollIntoView({ block: "center", container: "nearest", behavior: "instant" });
    }
  }

  /** Without its styles a page shows what its scripts would have revealed, and nothing covers it. */
  setPlain(isPlain) {
    if (!this.root) return;
    for (const restore of this.#unstyled.splice(0)) restore();
    this.root.toggleAttribute("data-wm-plain", isPlain);
    for (const sheet of select(this.page, "style, link[data-wm][rel=stylesheet]")) sheet.disabled = isPlain;
    for (const name of isPlain ? ["style", "hidden"] : []) {
      for (const element of select(this.page, `[${name}]`)) {
        const value = element.getAttribute(name);
        element.removeAttribute(name);
        this.#unstyled.push(() => element.setAttribute(name, value));
      }
    }
  }
}

export const numberOf = (element) => Number(element.getAttribute("data-wm"));

/** The original address behind a rewritten link. */
function original(address) {
  return new URL(address, location.origin).searchParams.get("url");
}
