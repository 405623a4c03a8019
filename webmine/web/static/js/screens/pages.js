// Pages: title, summary, keywords, categories and XML beside the original.

import { get, latestOnly, path } from "../api.js";
import { fill, h } from "../dom.js";
import { Frame } from "../frame.js";
import { moment, t } from "../language.js";
import { pageList } from "../pagelist.js";
import { link, note } from "../routing.js";
import { badge, empty, readable, segments } from "../widgets.js";

export async function pages({ site, parameters }) {
  if (!(await get(["sites", site])).pages) return noPages(site);
  const [about, caption, fetchPage] = [h("aside.stack"), h(".row.toolbar"), latestOnly(get)];
  const frame = new Frame({ onlink: open });
  const list = await pageList(site, parameters, open);
  let view = "about";

  async function open(url) {
    const page = await fetchPage(["sites", site, "page"], { url });
    note(site, "pages", Object.assign(parameters, { url }));
    list.mark(url);
    frame.show(path(["archive", site, "page"], { url }));
    const pick = h("a.button.compact", { href: link(site, "picker", { url }) }, t("pages.pick"));
    fill(caption, h("span.quiet.clip.grow", readable(url)), pick);
    const body = h(".stack", VIEWS[view](page));
    const labels = Object.fromEntries(Object.keys(VIEWS).map((name) => [name, t(`pages.${name}`)]));
    fill(
      about,
      h("h2", page.title),
      segments(labels, view, (name) => fill(body, VIEWS[(view = name)](page)), "compact"),
      body,
    );
  }

  if (parameters.url ?? list.first) await open(parameters.url ?? list.first);
  return h(".panes.pages", list.element, h(".full", caption, h(".fill", frame.element)), about);
}

export function noPages(site) {
  return empty(t("pages.none"), t("site.no_pages"), h("a.button", { href: link(site) }, t("tab.site")));
}

const VIEWS = {
  about(page) {
    const tags = (words) =>
      words.length &&
      h(
        ".row.wrap",
        words.map((word) => badge(word, "busy")),
      );
    const parts = {
      summary: page.summary && h("p.lines", page.summary),
      keywords: tags(page.keywords),
      categories: tags(page.categories),
      kind: page.kind && t(`kind.${page.kind}`),
      published: page.published,
      author: page.author,
      duplicate_of: page.duplicate_of,
      fetched_at: moment(page.fetched_at),
    };
    const part = ([name, content]) => content && h(".stack.tight", h("h3", t(`page.${name}`)), content);
    return Object.entries(parts).map(part);
  },
  text: (page) => (page.text ? page.text.split("\n").map((line) => h("p.lines", line)) : empty("", t("pages.index"))),
  xml(page) {
    const coloured = (piece) => (piece.startsWith("<") ? h("span.xml-tag", piece) : piece);
    return page.xml ? h("pre", page.xml.split(/(<[^>]*>)/).map(coloured)) : empty("", t("pages.index"));
  },
};
