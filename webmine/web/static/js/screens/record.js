// One record: its values and history, beside the capture that they came from.

import { get, latestOnly, path } from "../api.js";
import { fill, h } from "../dom.js";
import { Frame } from "../frame.js";
import { moment, t } from "../language.js";
import { link } from "../routing.js";
import { badge, dot, readable } from "../widgets.js";

export async function record({ site, parameters: { id } }) {
  const found = await get(["sites", site, "records", id]);
  const [fields, caption, fetchMarks] = [Object.keys(found.values), h(".row.toolbar"), latestOnly(get)];
  let marks = [];
  const frame = new Frame({ onload: () => frame.reveal(frame.highlight(marks, fields)[0]) });

  async function open(capture) {
    const seen = await fetchMarks(["sites", site, "records", id, "marks"], { capture }).catch((error) => ({ error }));
    if (seen.error) return fill(caption, h("span.quiet", seen.error.message));
    marks = seen.marks;
    const correct = link(site, "picker", { template: found.template, url: seen.url });
    const source = ([kind, location]) =>
      h("button.compact", { "data-key": kind, onclick: () => open(location) }, t(`record.source.${kind}`));
    const sources = Object.entries(found.sources);
    fill(
      caption,
      badge(t("record.captured", { time: moment(seen.time) })),
      h("span.quiet.clip.grow", readable(seen.url ?? "")),
      sources.length > 1 && h(".segments", sources.map(source)),
      h("a.button.compact", { href: correct }, t("record.correct")),
    );
    frame.show(path(["archive", site, "record", id], { capture }));
  }

  await open();
  const value = (field, index) =>
    h("div", h("dt.row.quiet.small", dot(index), field), h("dd.lines", found.values[field] ?? h("span.quiet", "—")));
  const about = h(
    "aside.stack",
    h(".row", back(site, found.template), h("span.grow"), found.gone_at && badge(t("records.gone"), "warn")),
    h("dl.stack", fields.map(value)),
    found.duplicate_of && h("p.quiet.small.lines", `${t("page.duplicate_of")} ${readable(found.duplicate_of)}`),
    h("h2", t("record.history")),
    timeline(found, open),
  );
  return h(".panes.record", about, h(".full", caption, h(".fill", frame.element)));
}

function back(site, template) {
  const onclick = (event) => {
    // Going back keeps the table's filters, if that is where the user came from.
    const before = globalThis.navigation?.entries()[navigation.currentEntry.index - 1]?.url;
    if (before?.includes(link(site, "records"))) {
      event.preventDefault();
      history.back();
    }
  };
  return h("a", { href: link(site, "records", { template }), onclick }, `← ${template}`);
}

function timeline({ history, last_seen, gone_at }, open) {
  const entry = (label, time, ...rest) => h("li", h("strong", label), " ", h("span.quiet.small", moment(time)), rest);
  const difference = ({ field, old, new: now }) =>
    h("p", h("span.quiet", `${field}: `), old && [h("del", old), " → "], h("ins", now ?? "—"));
  const event = ({ kind, time, fields, capture }) =>
    entry(
      t(`history.${kind}`),
      time,
      fields.map(difference),
      capture && h("p", h("button.compact", { onclick: () => open(capture) }, t("record.open_capture"))),
    );
  return h("ol.timeline", !gone_at && entry(t("record.last_seen"), last_seen), history.map(event));
}
