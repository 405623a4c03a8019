// What the crawler does inside a page. Evaluated with the name of an action and its argument.
([action, argument]) => {
  const MORE = /^(?:(?:load|show|view|see) more(?: \w+){0,2}|more (?:results|jobs)|(?:点击|點擊)?(?:加载|加載|载入|載入|查看|显示|顯示|展开|展開)更多.{0,4})$/i;
  const NEXT = /^(?:(?:go to )?next(?: page)?|[下后後]一?[页頁])$/i;
  const PAGER = ".btn-next, [class*=pagination-next], [class*=page-next], [class*=pager-next], [rel=next]";
  const OFF = "[disabled], [aria-disabled=true], [class*=disabled]";
  const SLIDES = "[class*=carousel], [class*=swiper], [class*=slick], [class*=slider]";
  const memory = (window[Symbol.for("webmine")] ??= { spent: new WeakSet() });

  const labelsOf = (element) =>
    [element.textContent, element.value, element.getAttribute("aria-label"), element.title]
      .filter((text) => typeof text === "string" && text.length < 200)
      .map((text) => text.replace(/\(.*\)|（.*）/, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim());

  // The crawl follows real links itself. A bare "Next" that submits a form may be a step of an application.
  const isOurs = (element) => {
    const href = element.closest("a")?.getAttribute("href") ?? element.querySelector("a")?.getAttribute("href") ?? "";
    const control = element.closest("button, input") ?? element.querySelector("button, input");
    const submits = control?.form && control.type === "submit" && labelsOf(control).some((text) => /^next$/i.test(text));
    return /^\s*(?:$|#(?![!/].)|javascript:)/i.test(href) && !submits && !control?.disabled && !element.closest(SLIDES);
  };

  const isLive = (element) => element.checkVisibility() && !element.closest(OFF) && !memory.spent.has(element);

  const button = (selector) => {
    if (selector) return [...document.querySelectorAll(selector)].find(isLive);
    const all = [...document.querySelectorAll("a, button, input, li, span, div, p")].filter((each) => each.childElementCount < 4);
    const named = (pattern) => all.filter((each) => labelsOf(each).some((text) => pattern.test(text)));
    const found = [...document.querySelectorAll(PAGER), ...named(NEXT), ...named(MORE)];
    const innermost = found.filter((each) => !found.some((other) => other !== each && each.contains(other)));
    return innermost.findLast((each) => isLive(each) && isOurs(each));
  };

  const scrollers = () => [
    document.scrollingElement ?? document.documentElement,
    ...[...document.querySelectorAll("body, body *")].filter(
      (each) => each.clientHeight > 150 && each.scrollHeight > each.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(each).overflowY),
    ),
  ];

  // A route after "#" is a page of its own, and needs an address that says so.
  const routed = (href) => {
    const [, page, route] = href.match(/^([^#]*)#([!/].+)/) ?? [];
    const escaped = encodeURIComponent(route).replace(/[!'()*]/g, (mark) => "%" + mark.charCodeAt(0).toString(16).toUpperCase());
    return route && `${page}${page.includes("?") ? "&" : "?"}webmine.route=${escaped}`;
  };

  const copyOf = (node, into, lines) => {
    const copy = into.importNode(node, false);
    if (node.nodeType === Node.TEXT_NODE && node.data.trim() && !/^(?:script|style)$/.test(node.parentNode.localName)) lines.push(node.data.trim());
    if (node instanceof HTMLAnchorElement && routed(node.href)) copy.setAttribute("href", routed(node.href));
    const slotted = node.localName === "slot" ? node.assignedNodes() : [];
    for (const child of slotted.length ? slotted : (node.shadowRoot ?? node).childNodes) {
      if (child.localName !== "noscript") copy.appendChild(copyOf(child, into, lines));
    }
    return copy;
  };

  const actions = {
    text: () => document.body?.innerText ?? "",
    snapshot: (url) => {
      const into = document.implementation.createHTMLDocument();
      const lines = [];
      const root = copyOf(document.documentElement, into, lines);
      const base = document.baseURI.split("#")[0];
      if (base !== url) root.querySelector("head")?.prepend(Object.assign(into.createElement("base"), { href: base }));
      return [((document.doctype ? "<!DOCTYPE html>" : "") + root.outerHTML).toWellFormed(), lines];
    },
    scroll: (screens) =>
      scrollers().filter((each) => {
        const before = each.scrollTop;
        each.scrollBy({ top: screens * each.clientHeight, behavior: "instant" });
        return each.scrollTop !== before;
      }).length > 0,
    click: (selector) => {
      memory.clicked = button(selector);
      const target = memory.clicked?.querySelector("a, button") ?? memory.clicked;
      if (target) setTimeout(() => target.click());
      return Boolean(target);
    },
    retire: () => void (memory.clicked && memory.spent.add(memory.clicked)), // a button that did nothing
  };
  return actions[action](argument);
}
