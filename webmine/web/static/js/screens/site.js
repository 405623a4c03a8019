// One site: its crawl, templates, failures and runs.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { driftNotice, filling, health } from "../health.js";
import { moment, number, t } from "../language.js";
import { link } from "../routing.js";
import { hasJob, isBusy, runBadge, stateBadge, watch } from "../watching.js";
import { card, empty, notice, readable, table } from "../widgets.js";
import { sum } from "./sites.js";

const headings = (...names) => names.map((name) => name && t(`column.${name}`));

export async function site({ site: name, signal }) {
  const [top, output, rest] = [h(".stack"), h("pre"), h(".stack")];
  const log = h("details.card", h("summary", t("site.output")), output);
  const act = (parts, body) => () => post(["sites", ...parts], body).then(() => refresh());
  const draw = (found) => {
    const held = !isBusy(found) && found.templates.map((each) => driftNotice(name, each, () => refresh()));
    fill(top, heading(found, act), problems(found), held, isBusy(found) && progress(found), figures(found));
    fill(rest, templates(found), failures(found), runs(found));
    fill(output, found.job?.output);
    log.hidden = !found.job?.output;
  };
  const refresh = await watch(signal, () => get(["sites", name]), draw, isBusy);
  return h(".column.stack", top, rest, log);
}

function heading(found, act) {
  const button = (style, key, onclick, disabled) =>
    h(`button.${style}`, { "data-key": style, onclick, disabled }, t(key));
  const isUnfinished = found.runs.find((run) => run.source === "live")?.finished_at === null;
  const crawl = isUnfinished ? "site.resume" : found.runs.length ? "site.again" : "sites.start";
  const actions = hasJob(found)
    ? button("main", "site.stop", act([found.site, "stop"]), found.job.state === "stopping")
    : [
        found.pages && button("mine", "site.mine", act([found.site, "mine"])),
        found.seeds.length && button("main", crawl, act([], { site: found.site })),
      ];
  const title = h(".row", h("h1", found.site), h("span", { role: "status" }, stateBadge(found)));
  return h(".row", h(".grow", title, h("p.quiet.clip", found.seeds.map(readable).join("  "))), actions);
}

function problems(found) {
  const { mistake, problem, job, state } = found;
  // A job that failed before its pass began has left its reason only in its output.
  const isUnexplained = job?.state === "failed" && !found.runs.some((run) => run.state === "drift");
  const failure = problem || (isUnexplained && job.output.split("\n").slice(-6).join("\n"));
  const text = mistake || (state !== "drift" && !isBusy(found) && failure);
  return text && notice(text);
}

function progress({ state, urls, queued }) {
  const isCounting = state === "running" && urls + queued > 0;
  return h("progress", { "aria-label": t("site.progress"), max: urls + queued || 1, value: isCounting && urls });
}

function figures(found) {
  const counts = {
    pages: found.pages,
    records: sum(Object.values(found.records)),
    queued: found.queued,
    failed: found.failed,
  };
  const figure = ([name, count]) => h(".card", h("dt", t(`column.${name}`)), h("dd", number(count)));
  return h("dl.figures", Object.entries(counts).map(figure));
}

function templates(found) {
  const create = h("a.button.primary", { href: link(found.site, "picker"), "data-key": "new" }, t("site.pick"));
  if (!found.templates.length) {
    const text = t(found.pages ? "site.no_templates.text" : "site.no_pages");
    return h("section.card", empty(t("site.no_templates"), text, found.pages && create));
  }
  const row = (template) => {
    const to = (screen, key, style) =>
      h(
        style,
        { href: link(found.site, screen, { template: template.name }), "data-key": screen + template.name },
        key,
      );
    return [
      to("records", h("strong", template.name), "a"),
      h(
        ".row.wrap.close",
        template.fields.map((field) => filling(template, field)),
      ),
      number(found.records[template.name] ?? 0),
      health(template, found.records[template.name]),
      h(".row.actions", to("picker", t("site.edit"), "a.button.compact")),
    ];
  };
  const list = table(headings("template", "fields", "records", "health", ""), found.templates.map(row));
  return h("section.card.stack", h(".row", h("h2.grow", t("site.templates")), create), list);
}

function failures(found) {
  const row = ({ cause, count, example, advice }) => [
    [h("p.lines", cause), advice && h("p.quiet.small", advice)],
    number(count),
    h("span.quiet.lines", readable(example)),
  ];
  const rows = found.failures.slice(0, 20).map(row);
  return rows.length && card(t("site.failures"), table(headings("cause", "count", "example"), rows));
}

function runs(found) {
  const row = (run) => [
    moment(run.started_at),
    t(`source.${run.source}`),
    runBadge(run.state),
    run.finished_at &&
      t("seconds", { count: Math.ceil((new Date(run.finished_at) - new Date(run.started_at)) / 1000) }),
    `${number(Math.ceil(run.bytes / 1024))} KB`,
  ];
  const rows = found.runs.map(row);
  return rows.length && card(t("site.runs"), table(headings("started", "source", "state", "took", "size"), rows));
}
