// What the draft gives on other pages. A click on a cell opens its page, to correct it.

import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { badge, dot, empty, notice, shortUrl, spinner } from "../widgets.js";

export function liveTable(session) {
  const [bar, body] = [h(".row.toolbar"), h(".sheet")];
  const element = h("section.live", { "aria-label": t("live.title") }, bar, body);
  session.on("draft preview", () => {
    element.dataset.waiting = session.waiting ?? "";
    fill(bar, summary(session));
  });
  session.on("preview", () => fill(body, content(session)));
  return element;
}

function summary({ preview, waiting }) {
  return [
    h("h2", t("live.title")),
    preview && h("span.quiet", t("live.summary", { count: preview.records, ...preview })),
    preview?.doubtful && badge(t("live.doubtful", { count: preview.doubtful }), "warn"),
    h("span.grow"),
    waiting ? [spinner(), h("span.quiet.small", t("live.trying"))] : preview && h("span.quiet.small", t("live.how")),
  ];
}

function content(session) {
  const { preview, error, names } = session;
  if (!preview) return error ? notice(error) : empty("", t("live.empty"));
  const headings = [...names.map((name, index) => h("th", dot(index), name)), h("th", t("live.page"))];
  const rows = preview.lines.map((line, number) => row(session, line, number));
  return [preview.failures.slice(0, 1).map(failure), h("table.data", h("thead", h("tr", headings)), h("tbody", rows))];
}

function failure({ page, differences }) {
  const fields = [...new Set(differences.map((each) => each.field))].join(", ");
  return notice(t(fields ? "live.unlearned" : "live.unlearned_page", { page: shortUrl(page ?? ""), fields }), "warn");
}

function row(session, { page, ordinal, values, doubts, note, listed }, number) {
  const button = (key, text, title, armed, place = page) =>
    h("button.plain", { "data-key": `${number} ${key}`, title, onclick: () => session.open(place, armed) }, text);
  const cell = (field) => {
    const doubt = doubts[field] && t(`doubt.${doubts[field]}`);
    const title = [doubt, values[field]].filter(Boolean).join(": ");
    const [place, index] = listed[field] ?? [page, ordinal];
    const text = values[field] ?? doubt ?? "—";
    return h(doubt ? "td.doubt" : "td", button(field, text, title, { field, ordinal: index }, place));
  };
  const cells = note
    ? h(
        note === "linked" ? "td.quiet" : "td.doubt",
        { colspan: session.names.length },
        button("note", t(`doubt.${note}`)),
      )
    : session.names.map(cell);
  return h("tr", cells, h("td.source", button("", shortUrl(page), page)));
}
