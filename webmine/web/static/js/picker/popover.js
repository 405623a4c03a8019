// After a click: name the field, or say that something else was meant.

import { fill, h, submitted } from "../dom.js";
import { numberOf } from "../frame.js";
import { t } from "../language.js";
import { dot } from "../widgets.js";
import { wider } from "./pointing.js";

const GAP = 8;

export class Popover {
  element = h("form.popover.stack", { hidden: true, role: "dialog", "aria-label": t("popover.title") });
  #commit = null;

  constructor(session, frame) {
    Object.assign(this, { session, frame });
    this.element.addEventListener(
      "submit",
      submitted(() => this.finish().then(() => frame.window.focus())),
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      session.undo();
      frame.window.focus();
    });
    session.on("page step", () => this.close());
    addEventListener("pointerdown", (event) => this.element.contains(event.target) || this.finish(), {
      signal: session.signal,
    });
  }

  open(click, pick) {
    const { session, frame } = this;
    const earlier = session.past.at(-1).fields.map((field) => field.name);
    const isNew = !earlier.includes(pick.field);
    const element = frame.node(pick.node);
    const again = (changes) => async () => {
      const amended = { ...click, ...changes };
      this.open(amended, await session.pick(amended, true));
    };
    const chip = (label, changes, pressed) =>
      h("button.compact", { onclick: again(changes), "aria-pressed": pressed == null ? null : String(pressed) }, label);
    const input = h("input.grow", { value: pick.field, "aria-label": t("popover.name"), spellcheck: "false" });
    const done = h("button.primary", { type: "submit" }, t("popover.done"));
    const sameAs = (name, index) => chip([dot(index), name], { field: name, is_new: false }, name === pick.field);
    const parent = wider(element);
    fill(
      this.element,
      h("p.clip.quiet.small", { title: pick.text }, pick.text),
      h(".row", isNew ? input : h("strong.grow", t("popover.another", { field: pick.field })), done),
      earlier.length && h("h3", t("popover.same")),
      earlier.length &&
        h(".row.wrap.close", earlier.map(sameAs), !isNew && chip(t("popover.new"), { field: null, is_new: true })),
      h(
        ".row.wrap.close",
        click.take && chip(t("popover.text"), { take: null }),
        !click.take &&
          (element.closest("a[href]") ?? element.querySelector("a[href]")) &&
          chip(t("popover.link"), { take: "link" }),
        !click.take && element.querySelector("img") && chip(t("popover.image"), { take: "image" }),
        click.text && chip(t("popover.whole"), { text: null }),
        !click.text && parent && chip(t("popover.wider"), { node: numberOf(parent) }),
        h("button.compact.plain", { onclick: () => session.undo() }, t("cancel")),
      ),
    );
    this.#commit = () =>
      isNew && input.value.trim() && input.value !== pick.field && session.rename(pick.field, input.value, true);
    this.element.hidden = false;
    frame.flag("chosen", [element]);
    this.#place(element);
    (isNew ? input : done).focus({ preventScroll: true });
    input.select();
  }

  /** Keep the name that was typed. */
  async finish() {
    const commit = this.#commit;
    this.close();
    await commit?.();
  }

  close() {
    this.#commit = null;
    this.element.hidden = true;
    this.frame.flag("chosen", []);
  }

  /** Away from the element's own record and from its column, where the next click is likely to go. */
  #place(element) {
    const [box, room, own] = [element, this.frame.element, this.element].map((each) => each.getBoundingClientRect());
    const isLeft = box.left + box.width / 2 < room.width / 2;
    const isHigh = box.top + box.height / 2 < room.height / 2;
    this.element.style.left = `${isLeft || box.width > room.width / 2 ? room.width - own.width - 3 * GAP : GAP}px`;
    this.element.style.top = `${isHigh ? Math.max(GAP, room.height - own.height - GAP) : GAP}px`;
  }
}
