// A template's table: search, filter, sort, page and download.

import { get, latestOnly, path } from "../api.js";
import { debounced, fill, h } from "../dom.js";
import { driftNotice } from "../health.js";
import { day, t } from "../language.js";
import { go, link, note } from "../routing.js";
import { isBusy, watch } from "../watching.js";
import { empty, notice, pager, searchBox, segments, spinner } from "../widgets.js";

const FORMATS = { xlsx: "Excel", csv: "CSV", jsonl: "JSON Lines" };
const EXAMPLES = { integer: "> 100", decimal: "> 100", money: "> 8000", date: "> 2027-01-01" };

export async function records({ site, parameters, signal }) {
  const [banner, body] = [h("div"), h(".fill")];
  let shown;
  async function draw(status) {
    const tables = status.runs.length ? await get(["sites", site, "tables"]) : {};
    const name = parameters.template ?? Object.keys(tables)[0];
    const template = status.templates.find((each) => each.name === name);
    const working = isBusy(status) && h("p.notice.row", { role: "status" }, spinner(), t("records.working"));
    fill(banner, working || (template && driftNotice(site, template, () => refresh())));
    if (!Object.hasOwn(tables, name)) return fill(body, !working && nothing(site, status));
    if (shown?.layout !== JSON.stringify(tables)) {
      shown = new RecordTable(site, tables, name, parameters);
      fill(body, shown.element);
    }
    await shown.load();
  }
  const refresh = await watch(signal, () => get(["sites", site]), draw, isBusy);
  return h(".full", banner, body);
}

function nothing(site, { job, mistake }) {
  const pick = h("a.button.primary", { href: link(site, "picker") }, t("site.pick"));
  return empty(
    t("records.none"),
    mistake || (job?.state === "failed" ? job.output : t("site.no_templates.text")),
    pick,
  );
}

class RecordTable {
  #rows = h("tbody");
  #message = h("div");
  #footer = h("div");
  #downloads = h(".segments");
  #headings = new Map();
  #fetch = latestOnly(get);

  /** `query` is the screen's parameters, and is changed in place. */
  constructor(site, tables, name, query) {
    Object.assign(this, { site, name, query, fields: tables[name], layout: JSON.stringify(tables) });
    const columns = [...Object.keys(this.fields), "first_seen"].map((field) => this.#heading(field));
    const sheet = h(".sheet.fill", h("table.data", h("thead", h("tr", columns)), this.#rows), this.#message);
    this.element = h(".full", this.#toolbar(Object.keys(tables)), sheet, this.#footer);
  }

  async load() {
    const { site, name, query } = this;
    const download = ([format, label]) =>
      h("a.button", { href: path(["download", site, `${name}.${format}`], query), download: true }, `↓ ${label}`);
    fill(this.#downloads, Object.entries(FORMATS).map(download));
    for (const [field, heading] of this.#headings) {
      heading.ariaSort = query.sort === field ? "ascending" : query.sort === `-${field}` ? "descending" : null;
    }
    try {
      const found = await this.#fetch(["sites", site, "tables", name], query);
      fill(
        this.#rows,
        found.rows.map((row) => this.#row(row)),
      );
      fill(this.#message, !found.rows.length && empty(t("records.no_match"), t("records.no_match.text")));
      fill(
        this.#footer,
        pager(found, Number(query.page) || 0, (page) => this.#change({ page })),
      );
    } catch (error) {
      fill(this.#rows);
      fill(this.#message, h(".empty", notice(error.message)));
    }
  }

  #change(changes) {
    note(this.site, "records", Object.assign(this.query, { template: this.name, page: 0 }, changes));
    this.load();
  }

  #typed(parameter) {
    return debounced((text) => this.element.isConnected && this.#change({ [parameter]: text }));
  }

  #toolbar(names) {
    const onchange = (event) => go(this.site, "records", { template: event.target.value });
    const options = names.map((name) => h("option", { selected: name === this.name }, name));
    const states = Object.fromEntries(["current", "gone", "all"].map((state) => [state, t(`records.${state}`)]));
    return h(
      ".row.wrap.toolbar",
      h("select", { "aria-label": t("column.template"), onchange }, options),
      searchBox(t("records.search"), this.query.q, this.#typed("q")),
      segments(states, this.query.state ?? "current", (state) => this.#change({ state })),
      this.#downloads,
    );
  }

  #heading(field) {
    const [type, parameter] = [this.fields[field], `f.${field}`];
    const onclick = () => this.#change({ sort: this.query.sort === field ? `-${field}` : field });
    const filter = searchBox(t("records.filter", { field }), this.query[parameter], this.#typed(parameter));
    filter.placeholder = EXAMPLES[type] ?? t("records.contains");
    filter.classList.add("compact");
    const label = type ? field : t("record.first_seen");
    this.#headings.set(field, h("th", { valign: "top" }, h("button.plain", { onclick }, label), type && filter));
    return this.#headings.get(field);
  }

  #row({ id, values, first_seen, gone_at }) {
    const href = link(this.site, "record", { id });
    const cell = (field, index) =>
      h("td", { title: values[field]?.slice(0, 600) }, index ? values[field] : h("a", { href }, values[field] ?? "—"));
    const onclick = (event) => getSelection().isCollapsed && !event.target.closest("a") && (location.hash = href);
    const cells = Object.keys(this.fields).map(cell);
    return h(`tr.openable.${gone_at ? "gone" : ""}`, { onclick }, cells, h("td.quiet", day(first_seen)));
  }
}
