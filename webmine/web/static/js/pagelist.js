import { get, latestOnly } from "./api.js";
import { debounced, fill, h } from "./dom.js";
import { t } from "./language.js";
import { empty, pager, searchBox, segments, shortUrl } from "./widgets.js";

/** A site's pages to search and choose from. `query` holds q, kind and page, and is changed in place. */
export async function pageList(site, query, choose) {
  const [list, footer, fetchPages] = [h(".choices.fill"), h("div"), latestOnly(get)];

  async function load(changes) {
    const { q, kind, page } = Object.assign(query, changes);
    const found = await fetchPages(["sites", site, "pages"], { q, kind, page });
    fill(list, found.rows.map(choice), !found.rows.length && empty("", t("pages.no_match")));
    fill(
      footer,
      pager(found, Number(page) || 0, (page) => load({ page })),
    );
    list.scrollTop = 0;
    return found;
  }

  function choice({ url, title, published, snippet, marks }) {
    const onclick = (event) => {
      event.preventDefault();
      choose(url);
    };
    const about = [published, shortUrl(url)].filter(Boolean).join(" · ");
    const attributes = { href: "#", "data-url": url, "aria-current": url === query.url && "true", onclick };
    const found = snippet && h("p.small.snippet", marked(snippet, marks));
    return h("a", attributes, h("p.clip", title || shortUrl(url)), found, h("p.quiet.small.clip", about));
  }

  const kinds = { "": t("records.all"), content: t("kind.content"), index: t("kind.index"), file: t("kind.file") };
  const search = searchBox(
    t("pages.search"),
    query.q,
    debounced((q) => load({ q, page: 0 })),
  );
  const filter = segments(kinds, query.kind ?? "", (kind) => load({ kind, page: 0 }), "compact");
  const { rows } = await load({});
  return {
    element: h(".full", h(".stack.toolbar", search, filter), list, footer),
    first: rows[0]?.url,
    search,
    mark: (url) => [...list.children].forEach((each) => (each.ariaCurrent = each.dataset.url === url ? "true" : null)),
  };
}

/** `marks` are ranges of code points. */
function marked(text, marks) {
  const [letters, cuts] = [[...text], [0, ...marks.flat(), Infinity]];
  const piece = (index) => letters.slice(cuts[index], cuts[index + 1]).join("");
  return cuts.slice(1).map((_, index) => (index % 2 ? h("mark", piece(index)) : piece(index)));
}
