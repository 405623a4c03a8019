// Following a site while a job runs.

import { t } from "./language.js";
import { badge } from "./widgets.js";

const TONES = {
  complete: "good",
  quota: "good",
  failed: "bad",
  drift: "bad",
  overdue: "warn",
  interrupted: "warn",
  running: "busy",
};

export const hasJob = (site) => ["running", "stopping"].includes(site.job?.state);
export const isBusy = (site) => hasJob(site) || site.state === "running";
export const runBadge = (state) => badge(t(`state.${state}`), TONES[state]);

export function stateBadge(site) {
  if (hasJob(site)) return badge(t(site.job.state === "stopping" ? "job.stopping" : `job.${site.job.kind}`), "busy");
  return runBadge(site.state === "never crawled" && site.job?.state === "failed" ? "failed" : site.state);
}

/** Draws what `load` gives, and again whenever it changes: often while `isActive`. Gives a function that refreshes. */
export async function watch(signal, load, draw, isActive) {
  let timer, drawn;
  async function refresh() {
    const start = performance.now();
    const found = await load();
    if (signal.aborted) return;
    const text = JSON.stringify(found);
    if (text !== drawn) await draw(found);
    drawn = text;
    // On a large database, asking must not take the time that the crawl needs.
    later(Math.max(isActive(found) ? 500 : 5000, 4 * (performance.now() - start)));
  }
  function later(milliseconds) {
    clearTimeout(timer);
    const retry = (error) => {
      later(5000);
      throw error;
    };
    timer = setTimeout(() => signal.aborted || refresh().catch(retry), milliseconds);
  }
  await refresh();
  return refresh;
}
