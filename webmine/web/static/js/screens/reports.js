// The reports of `webmine analyze`: listed, started and shown.

import { get, path, post } from "../api.js";
import { fill, h } from "../dom.js";
import { moment, t } from "../language.js";
import { link } from "../routing.js";
import { hasJob, watch } from "../watching.js";
import { empty, notice, spinner } from "../widgets.js";

export async function reports({ site, parameters, signal }) {
  const [side, problem, view] = [h(".full"), h("div"), h(".full.fill")];
  let shown;

  async function start() {
    await post(["sites", site, "report"], {}, { language: document.documentElement.lang.slice(0, 2) });
    delete parameters.name;
    await refresh();
  }

  function draw([status, found]) {
    const current = found.find((each) => each.name === parameters.name) ?? found[0];
    const job = status.job?.kind === "report" ? status.job : {};
    const disabled = hasJob(status) || !status.pages;
    const label = job.state === "running" ? [spinner(), t("job.report")] : t("reports.start", { site });
    const choice = (each) =>
      h(
        "a",
        { href: link(site, "reports", { name: each.name }), "aria-current": each === current && "true" },
        h("p.clip", each.name),
        h("p.quiet.small", moment(each.time)),
      );
    fill(
      side,
      h(".stack.toolbar", h("button.primary.clip", { "data-key": "start", disabled, onclick: start }, label)),
      h(".choices.fill", found.map(choice)),
    );
    fill(problem, job.state === "failed" && notice(job.output.split("\n").slice(-4).join("\n")));
    if (shown !== (shown = JSON.stringify(current ?? null))) {
      fill(view, current ? report(current) : empty(t("reports.none"), t("reports.none.text")));
    }
  }

  const load = () => Promise.all([get(["sites", site]), get(["sites", site, "reports"])]);
  const refresh = await watch(signal, load, draw, ([status]) => hasJob(status));
  return h(".panes.reports", side, h(".full", problem, view));
}

function report({ name }) {
  const download = h("a.button.compact", { href: path(["reports", name], { download: 1 }) }, `↓ ${t("download")}`);
  return [
    h(".row.toolbar", h("span.quiet.clip.grow", name), download),
    h(".fill", h("iframe", { sandbox: "", title: name, src: path(["reports", name]) })),
  ];
}
