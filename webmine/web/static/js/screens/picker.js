// The picker: point at values on an archived page, and watch the table form.

import { get } from "../api.js";
import { h } from "../dom.js";
import { liveTable } from "../picker/live.js";
import { Session } from "../picker/session.js";
import { sidePanel } from "../picker/side.js";
import { stage } from "../picker/stage.js";
import { noPages } from "./pages.js";

export async function picker({ site, parameters, signal }) {
  if (!(await get(["sites", site])).pages) return noPages(site);
  const session = new Session(site, parameters.template, signal);
  const screen = h(".panes.picker", h(".full", stage(session), liveTable(session)), sidePanel(session));
  addEventListener("keydown", (event) => session.shortcut(event), { signal });
  await session.begin(parameters.url);
  return screen;
}
