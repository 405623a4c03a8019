// The page on show, with the bar that chooses it and the line that says what to do next.

import { path } from "../api.js";
import { fill, h } from "../dom.js";
import { Frame } from "../frame.js";
import { t } from "../language.js";
import { pageList } from "../pagelist.js";
import { dialog, readable, segments } from "../widgets.js";
import * as edits from "./edits.js";
import { listen } from "./pointing.js";
import { Popover } from "./popover.js";

export function stage(session) {
  const view = { mode: "pick", isPlain: false, visited: new Set(), revealed: null };
  const isBrowsing = (event) => view.mode === "browse" || event.ctrlKey || event.metaKey;
  const frame = new Frame({ onload, onlink: (url, event) => isBrowsing(event) && session.open(url) });
  const popover = new Popover(session, frame);
  const [address, hint] = [h("span.clip"), h(".row.hint", { role: "status" })];
  let clicks = Promise.resolve();

  function onload() {
    // One click at a time, since each builds on the draft that the last one left.
    listen(frame, { isBrowsing, point: (click) => (clicks = clicks.catch(() => {}).then(() => point(click))) });
    frame.on("keydown", (event) => session.shortcut(event));
    frame.setPlain(view.isPlain);
    view.revealed = null;
    draw();
  }

  async function point(click) {
    const armed = session.armed;
    await popover.finish();
    const meant = armed ? { ...click, field: armed.field, replacing: true } : click;
    const pick = await session.pick(meant);
    if (!armed) popover.open(meant, pick);
  }

  /** A rule may read a value from a hidden copy of what was clicked. */
  function whereClicked(mark) {
    const isSame = ({ page, field, text }) => page === session.page && field === mark.field && text === mark.text;
    const pick = session.draft.picks.find(isSame);
    return pick && !frame.node(mark.node)?.checkVisibility() ? { ...mark, node: pick.node } : mark;
  }

  function draw() {
    const { found, armed } = session;
    frame.root?.toggleAttribute("data-wm-picking", view.mode === "pick");
    frame.flag(
      "record",
      found.flatMap((record) => record.nodes.map((node) => frame.node(node))),
    );
    const marked = frame.highlight(found.flatMap((record) => record.marks).map(whereClicked), session.names);
    const record = armed && found[armed.ordinal];
    const target = record ? frame.node(record.nodes[0] ?? record.marks[0].node) : marked[0];
    if (armed) frame.flag("chosen", record?.nodes.map((node) => frame.node(node)) ?? []);
    else if (popover.element.hidden) frame.flag("chosen", []);
    if (target && view.revealed !== (armed ?? view.revealed ?? session.page)) {
      view.revealed = armed ?? session.page;
      if (popover.element.hidden) frame.reveal(target);
    }
    hint.classList.toggle("armed", Boolean(armed));
    fill(hint, armed ? correcting(session) : advice(session, view.mode));
  }

  session.on("page", () => {
    view.visited.add(session.page);
    fill(address, readable(session.page));
    frame.show(path(["archive", session.site, "page"], { url: session.page }));
  });
  session.on("draft preview", draw);
  const setMode = (mode) => draw((view.mode = mode));
  const setPlain = ({ target }) => frame.setPlain((target.ariaPressed = view.isPlain = !view.isPlain));
  const another = () => session.open(session.similar.find((url) => !view.visited.has(url)) ?? session.similar.at(-1));
  const toolbar = h(
    ".row.toolbar",
    segments({ pick: t("picker.pick"), browse: t("picker.browse") }, view.mode, setMode),
    h("button.address", { title: t("picker.choose"), onclick: () => choosePage(session) }, address, "▾"),
    h("button", { onclick: another }, t("picker.similar")),
    h("button", { "aria-pressed": "false", title: t("picker.plain.text"), onclick: setPlain }, t("picker.plain")),
  );
  return [toolbar, hint, h(".stage.fill", frame.element, popover.element)];
}

async function choosePage(session) {
  const choose = (url) => {
    box.close();
    session.open(url);
  };
  const list = await pageList(session.site, { url: session.page }, choose);
  const box = dialog(t("picker.choose"), list.element);
  list.search.focus();
}

function correcting(session) {
  const { armed } = session;
  const isReady = session.waiting !== "sketch";
  return [
    h("span.grow", t("hint.correct", { field: armed.field })),
    h(
      "button.compact",
      { "data-key": "absent", disabled: !isReady, onclick: () => session.markAbsent(armed) },
      t("hint.absent"),
    ),
    h("button.compact", { "data-key": "cancel", onclick: () => session.arm(null) }, t("cancel")),
  ];
}

function advice(session, mode) {
  const { draft, page, found } = session;
  const listed = found.length && session.preview.listed;
  const isRefused = draft.refused.includes(page);
  const step = !draft.fields.length
    ? "first"
    : listed
      ? "list"
      : found.length
        ? "more"
        : session.waiting === "sketch"
          ? "more"
          : "nothing";
  const canRefuse = draft.fields.length && !isRefused && !draft.picks.some((pick) => pick.page === page);
  const refuse = () => session.change(edits.refused(draft, page));
  return [
    h("span.grow", t(`hint.${mode === "browse" ? "browse" : isRefused ? "refused" : step}`, { count: listed })),
    canRefuse && h("button.compact", { "data-key": "refuse", onclick: refuse }, t("hint.refuse")),
  ];
}
