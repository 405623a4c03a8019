// The fields so far, or what discovery suggests; undo; and saving.

import { fill, h, submitted } from "../dom.js";
import { t } from "../language.js";
import { badge, dialog, hue, notice, spinner } from "../widgets.js";
import * as edits from "./edits.js";

const TYPES = ["text", "integer", "decimal", "money", "date", "url", "list"];
const FIELDS_OFFERED = 10;

export function sidePanel(session) {
  const [bar, body] = [h(".row.toolbar"), h(".stack.fill")];
  function draw() {
    fill(bar, h("h2.grow", t("column.fields")), history(session));
    // Drawing again would lose a name that is being typed.
    const typing = body.contains(document.activeElement) && document.activeElement;
    if (typing?.tagName === "INPUT" && typing.value !== typing.defaultValue) return;
    const { fields } = session.draft;
    fill(body, fields.length ? fields.map((field, index) => fieldCard(session, field, index)) : suggestions(session));
  }
  session.on("draft preview offers", draw);
  return h("section.full.side", bar, body, saveForm(session));
}

function history(session) {
  const button = (action, steps) =>
    h(
      "button",
      { "data-key": action, disabled: !steps.length, onclick: () => session[action]() },
      t(`picker.${action}`),
    );
  return h(".segments", button("undo", session.past), button("redo", session.future));
}

function fieldCard(session, { name, type }, index) {
  const known = session.preview?.fields[name];
  const key = (part) => ({ "data-key": `${index} ${part}`, "aria-label": t(`field.${part}`, { field: name }) });
  const rename = ({ target }) => {
    target.defaultValue = target.value;
    session.rename(name, target.value.trim() || name).then((given) => (target.value = target.defaultValue = given));
  };
  const retype = ({ target }) =>
    session.change(edits.retyped(session.draft, name, target.value, session.preview?.fields ?? {}));
  const options = TYPES.map((value) =>
    h("option", { value, selected: value === (type ?? known?.type) }, t(`type.${value}`)),
  );
  const example = session.found.flatMap((record) => record.marks).find((mark) => mark.field === name)?.text;
  const isArmed = session.armed?.field === name;
  return h(
    `.field.stack.${hue(index)}`,
    h(
      ".row",
      h("input.plain.compact.grow", { ...key("name"), value: name, spellcheck: "false", onchange: rename }),
      h("select.plain.compact", { ...key("type"), onchange: retype }, options),
      h(
        "button.plain.compact",
        { ...key("remove"), onclick: () => session.change(edits.removed(session.draft, name)) },
        "✕",
      ),
    ),
    h(
      ".row",
      h("span.quiet.small.clip.grow", { title: example }, example ?? "—"),
      known &&
        badge(`${Math.floor((100 * known.filled) / (known.of || 1))}%`, known.filled < known.of ? "warn" : "good"),
      h(
        "button.compact",
        {
          ...key("correct"),
          "aria-pressed": String(isArmed),
          onclick: () => session.arm(isArmed ? null : { field: name }),
        },
        t("field.correct.short"),
      ),
    ),
  );
}

function suggestions(session) {
  const { offers } = session;
  if (session.template) return h("p.quiet", t("hint.first"));
  if (!offers) return h(".row.quiet", spinner(), t("offers.looking"));
  if (!offers.length) return h("p.quiet", t("offers.none"));
  return [h("h3", t("offers.title")), offers.map((offer) => offerCard(session, offer))];
}

function offerCard(session, offer) {
  const {
    fields,
    count,
    records: [example],
  } = offer;
  const take = async ({ target }) => {
    target.disabled = true;
    await session.take(offer).finally(() => (target.disabled = false));
  };
  return h(
    ".card.offer.stack.tight",
    h(
      ".row",
      h("strong.grow", t(count > 1 ? "offers.list" : "offers.detail", { count })),
      h("button.compact.primary", { onclick: take }, t("offers.take")),
    ),
    h(
      "p.quiet.small.clip",
      Object.values(example)
        .filter((text) => text && !text.includes("://"))
        .join(" · "),
    ),
    h(
      ".row.wrap.close",
      fields.slice(0, FIELDS_OFFERED).map((name) => badge(name)),
      fields.length > FIELDS_OFFERED && "…",
    ),
    offer.follows_links && h("p.quiet.small", t("offers.joined")),
  );
}

function saveForm(session) {
  const name = h("input", { name: "name", required: true, value: session.template });
  const save = h("button.primary.grow", { type: "submit" }, t("picker.save"));
  const rule = h(
    "button",
    { onclick: () => dialog(t("picker.rule"), h("pre", session.preview.yaml), "wide") },
    t("picker.rule"),
  );
  const problem = h("div", { hidden: true });
  session.on("draft preview", () => {
    save.disabled = !session.draft.fields.length || Boolean(session.error);
    rule.disabled = Boolean(session.waiting) || !session.preview?.yaml;
    name.defaultValue = session.template ?? session.draft.start?.name ?? t("picker.name.default");
  });
  const onsubmit = submitted(async (values) => {
    save.disabled = true;
    await session.save(values.name.trim()).catch((error) => (fill(problem, notice(error.message)).hidden = false));
    save.disabled = false;
  });
  return h("form.stack", { onsubmit }, problem, h("label.stack.tight", t("picker.name"), name), h(".row", rule, save));
}
