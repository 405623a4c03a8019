import { h } from "./dom.js";
import { t } from "./language.js";

export const HUES = 8;
export const hue = (index) => `hue-${index % HUES}`;
export const dot = (index) => h(`span.dot.${hue(index)}`);
export const badge = (text, tone = "") => h(`span.badge.clip.${tone}`, text);
export const spinner = () => h("span.spinner");
export const notice = (text, tone = "bad") => h(`p.notice.${tone}`, { role: "alert" }, text);
export const empty = (title, text, ...actions) => h(".empty", title && h("h2", title), h("p.lines", text), actions);
export const card = (title, ...content) => h("section.card.stack", h("h2", title), content);

export function table(headings, rows) {
  const body = rows.map((cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", cell)),
    ),
  );
  return h(
    ".sheet",
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headings.map((each) => h("th", each)),
        ),
      ),
      h("tbody", body),
    ),
  );
}

/** A choice among a few values, as joined buttons. */
export function segments(labels, current, choose, style = "") {
  const buttons = Object.entries(labels).map(([value, label]) => {
    const onclick = ({ target }) => {
      for (const button of buttons) button.ariaPressed = button === target;
      choose(value);
    };
    return h(`button.${style}`, { "aria-pressed": String(value === current), onclick }, label);
  });
  return h(".segments", { role: "group" }, buttons);
}

export function searchBox(label, value, search) {
  const oninput = (event) => search(event.target.value);
  return h("input.grow", { type: "search", placeholder: label, "aria-label": label, value, oninput });
}

export function pager({ total, size }, page, turn) {
  const range = { first: Math.min(total, page * size + 1), last: Math.min(total, (page + 1) * size), total };
  const button = (key, label, target, disabled) =>
    h("button.compact", { "data-key": key, "aria-label": t(key), disabled, onclick: () => turn(target) }, label);
  return h(
    ".row.pager",
    h("span.quiet.small.grow", { role: "status" }, t("pager.range", range)),
    button("pager.previous", "‹", page - 1, page === 0),
    button("pager.next", "›", page + 1, range.last >= total),
  );
}

/** Opens at once, and closes when the user leaves the screen. */
export function dialog(title, content, style = "") {
  const close = h("button.plain.compact", { "aria-label": t("close"), onclick: () => box.close() }, "✕");
  const box = h(
    `dialog.${style}`,
    { "aria-label": title },
    h(".stack", h(".row", h("h2.grow", title), close), content),
  );
  box.addEventListener("close", () => box.remove());
  addEventListener("hashchange", () => box.close(), { once: true });
  document.body.append(box);
  box.showModal();
  return box;
}

export function toast(text, tone = "") {
  const line = h(`p.${tone}`, text);
  document.querySelector("#toasts").replaceChildren(line);
  setTimeout(() => line.remove(), tone ? 9000 : 4000);
}

/** An address as people read it: without its host, and with Chinese unescaped. */
export function shortUrl(url) {
  return readable(url.replace(/^\w+:\/\/[^/]+/, ""));
}

export function readable(url) {
  try {
    return decodeURI(url);
  } catch {
    return url; // escaped in another encoding, such as GBK
  }
}
