// A screen's whole state is in the address, as #/SITE/SCREEN?..., so Back, reload and bookmarks work.

import { path } from "./api.js";

export const link = (site, screen, parameters) => `#${path([site, screen].filter(Boolean), parameters)}`;

export function go(site, screen, parameters) {
  location.hash = link(site, screen, parameters);
}

/** Change the address without drawing the screen again. */
export function note(site, screen, parameters) {
  history.replaceState(null, "", link(site, screen, parameters));
}

export function route() {
  const address = new URL(location.hash.slice(1).replace(/^\/*/, "/"), location.origin);
  const [site, screen] = address.pathname.slice(1).split("/").map(decodeURIComponent);
  return { site, screen: screen || (site ? "site" : "sites"), parameters: Object.fromEntries(address.searchParams) };
}
