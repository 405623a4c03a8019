// A template's health, and the review of its repair.

import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { t } from "./language.js";
import { link } from "./routing.js";
import { badge, dialog, notice, shortUrl, spinner, table, toast } from "./widgets.js";

const RECORDS_COMPARED = 3;

export function health({ drift }, records) {
  return drift.length
    ? badge(t("health.drift"), "bad")
    : records
      ? badge(t("health.good"), "good")
      : badge(t("health.empty"));
}

/** A field's name, and how often it is filled where that is not always. */
export function filling({ fill: shares }, field) {
  const share = shares[field] ?? 1;
  return badge(share < 1 ? `${field} ${Math.floor(100 * share)}%` : field, share < 0.5 ? "warn" : "");
}

export function driftNotice(site, template, refresh) {
  if (!template.drift.length) return null;
  const review = h("button.primary", { onclick: () => reviewRepair(site, template, refresh) }, t("health.review"));
  const text = [h("strong", t("health.held", { template: template.name })), template.drift.map(described)];
  return h(".notice.warn.row", { role: "alert" }, h(".grow", text), review);
}

function described(drift) {
  return h("p", t(`drift.${drift.kind}`, drift), " ", h("span.quiet", shortUrl(drift.example)));
}

async function reviewRepair(site, template, refresh) {
  const address = (action) => ["sites", site, "tables", template.name, action];
  const [body, problem] = [h(".stack", h(".row.quiet", spinner(), t("repair.looking"))), h("div")];
  const box = dialog(t("repair.title", { template: template.name }), body, "wide");
  const act =
    (action, parameters, said) =>
    async ({ target }) => {
      target.disabled = true;
      try {
        toast(t(said, await post(address(action), {}, parameters)));
        box.close();
        await refresh();
      } catch (error) {
        fill(problem, notice(error.message));
        target.disabled = false;
      }
    };
  const repair = await get(address("repair")).catch((error) => ({ problem: error.message }));
  const accept = act("confirm", {}, "repair.confirmed");
  const byHand = link(site, "picker", { template: template.name, url: template.drift[0].example });
  fill(
    body,
    repair.problem ? [template.drift.map(described), notice(repair.problem, "warn")] : evidence(repair),
    problem,
    h(
      ".row.wrap.actions",
      h("button", { onclick: (event) => confirm(t("repair.sure")) && accept(event) }, t("repair.confirm")),
      h("a.button", { href: byHand }, t("repair.by_hand")),
      !repair.problem &&
        h("button.primary", { onclick: act("repair", { seal: repair.seal }, "repair.done") }, t("repair.approve")),
    ),
  );
}

function evidence({ fields, rows, diff }) {
  const read = ([field, counts]) =>
    badge(t("repair.read", { field, ...counts }), counts.shown && counts.after === counts.shown ? "good" : "warn");
  const compared = ({ stored, before, after }) =>
    Object.keys(fields)
      .filter((field) => stored[field] || after[field])
      .map((field) => [h("strong", field), stored[field] ?? "—", before[field] ?? "—", after[field] ?? "—"]);
  const comparison = table(
    ["field", "stored", "before", "after"].map((name) => t(`repair.${name}`)),
    rows.slice(0, RECORDS_COMPARED).flatMap(compared),
  );
  comparison.firstChild.classList.add("data");
  const line = (text) => h({ "+": "ins", "-": "del" }[text[0]] ?? "span", `${text}\n`);
  return [
    h("h3", t("repair.reading")),
    h(".row.wrap", Object.entries(fields).map(read)),
    comparison,
    h(
      "details",
      { open: true },
      h("summary", t("repair.change")),
      h("pre", diff.trimEnd().split("\n").slice(2).map(line)),
    ),
  ];
}
