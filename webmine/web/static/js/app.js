import { fill, h } from "./dom.js";
import { language, locale, switchLanguage, t } from "./language.js";
import { link, route } from "./routing.js";
import { pages } from "./screens/pages.js";
import { picker } from "./screens/picker.js";
import { record } from "./screens/record.js";
import { records } from "./screens/records.js";
import { reports } from "./screens/reports.js";
import { site } from "./screens/site.js";
import { sites } from "./screens/sites.js";
import { empty, toast } from "./widgets.js";

// A screen is `async ({site, parameters, signal}) => element`. The signal fires when the user leaves it.
const SCREENS = { sites, site, picker, records, record, pages, reports };
const TABS = ["site", "picker", "records", "pages", "reports"];
let visit = new AbortController();

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const place = route();
  const screen = Object.hasOwn(SCREENS, place.screen) ? place.screen : "site";
  drawBar(place.site, screen === "record" ? "records" : screen);
  const content = await SCREENS[screen]({ ...place, signal }).catch(failure);
  if (signal.aborted) return;
  fill(document.querySelector("#screen"), content);
  content.querySelector("[autofocus]")?.focus();
}

function drawBar(name, current) {
  const tab = (screen) =>
    h("a", { href: link(name, screen), "aria-current": screen === current && "page" }, t(`tab.${screen}`));
  document.title = [t(`tab.${current}`), name, "webmine"].filter(Boolean).join(" · ");
  fill(
    document.querySelector("#bar"),
    h("a.brand", { href: "#/" }, h("img", { src: "/static/logo.svg", alt: "" }), "webmine"),
    name && h("span.current-site.clip", name),
    h("nav", name && TABS.map(tab)),
    name && h("a.quiet", { href: "#/" }, t("sites.all")),
    h("button.plain", { onclick: switchLanguage }, language === "zh" ? "English" : "中文"),
  );
}

function failure(error) {
  const again = h("button", { onclick: show }, t("error.retry"));
  return empty(t("error.title"), error.message, h(".row", again, h("a.button", { href: "#/" }, t("sites.all"))));
}

document.documentElement.lang = locale;
addEventListener("hashchange", show);
addEventListener("unhandledrejection", (event) => toast(event.reason.message, "bad"));
show();
