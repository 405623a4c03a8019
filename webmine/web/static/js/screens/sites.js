// The first screen: start a crawl, and see every site.

import { get, post } from "../api.js";
import { fill, h, submitted } from "../dom.js";
import { moment, number, t } from "../language.js";
import { go, link } from "../routing.js";
import { isBusy, stateBadge, watch } from "../watching.js";
import { card, notice, table } from "../widgets.js";

export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export async function sites({ signal }) {
  const [problem, list] = [h("div"), h(".stack")];
  const start = (options) =>
    post(["sites"], options).then(
      ({ site }) => go(site),
      (error) => fill(problem, notice(error.message)),
    );
  const screen = h(
    ".column.stack",
    h(".stack.tight", h("h1", t("sites.title")), h("p.quiet", t("sites.lead"))),
    h("form.card.stack", { onsubmit: submitted(start) }, addressRow(), moreOptions(), problem),
    list,
  );
  const draw = (found) => {
    screen.classList.toggle("welcome", !found.length);
    fill(list, found.length ? known(found) : welcome(start));
  };
  await watch(
    signal,
    () => get(["sites"]),
    draw,
    (found) => found.some(isBusy),
  );
  return screen;
}

function addressRow() {
  const input = { name: "url", required: true, autofocus: true, inputmode: "url", spellcheck: "false" };
  return h(
    ".row",
    h("input.large.grow", { ...input, placeholder: "https://example.org/jobs/", "aria-label": t("sites.address") }),
    h("button.large.primary", { type: "submit" }, t("sites.start")),
  );
}

function moreOptions() {
  const option = (name) =>
    h("label.stack.tight", t(`option.${name}`), h("input", { name, placeholder: t(`option.${name}.default`) }));
  return h("details", h("summary", t("sites.options")), h(".options", ["site", "max_pages", "delay"].map(option)));
}

function welcome(start) {
  const step = (name) => h("li.card.stack.tight", h("h2", t(`step.${name}`)), h("p.quiet", t(`step.${name}.text`)));
  const demo = h("button", { onclick: () => start({ site: "demo" }) }, t("sites.demo"));
  return [h(".row", demo, h("span.quiet", t("sites.demo.text"))), h("ol.steps", ["crawl", "pick", "use"].map(step))];
}

function known(found) {
  const row = (site) => [
    h("a", { href: link(site.site), "data-key": site.site }, h("strong", site.site)),
    stateBadge(site),
    number(site.pages),
    number(sum(Object.values(site.records))),
    number(site.failed),
    site.runs[0] && moment(site.runs[0].started_at),
  ];
  const headings = ["site", "state", "pages", "records", "failed", "last_run"].map((name) => t(`column.${name}`));
  return card(t("tab.sites"), table(headings, found.map(row)));
}
