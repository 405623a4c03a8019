// The picker's state. Its parts draw themselves from it on "page", "draft", "preview" and "offers".

import { get, latestOnly, post } from "../api.js";
import { t } from "../language.js";
import { go, note } from "../routing.js";
import { toast } from "../widgets.js";
import * as edits from "./edits.js";

const PAUSE = 100; // ms in which the sketch is drawn, before the learner sets to work

export class Session extends EventTarget {
  draft = edits.BLANK;
  page = null;
  similar = [];
  preview = null;
  /** "sketch" while the provisional preview is awaited, and then "preview" for the learned one. */
  waiting = null;
  error = null;
  offers = null;
  /** The field that the next click corrects, and in which of the page's records. */
  armed = null;
  past = [];
  future = [];
  #turn = 0;
  #fetchPage = latestOnly(get);
  #fetchOffers = latestOnly(get);

  constructor(site, template, signal) {
    super();
    Object.assign(this, { site, template, signal, key: JSON.stringify(["draft", site, template]) });
  }

  /** Carries on with the draft that this tab had, if it was never saved. */
  async begin(url) {
    const kept = JSON.parse(sessionStorage.getItem(this.key));
    const start = this.template && { name: this.template };
    const saved = start && (await this.#post("start", { page: "", start }));
    this.draft = kept?.draft ?? (saved ? { ...edits.BLANK, start, fields: saved.fields } : edits.BLANK);
    this.past = kept?.past ?? [];
    await this.open(url ?? kept?.page ?? saved?.page);
  }

  on(names, listener) {
    for (const name of names.split(" ")) this.addEventListener(name, listener);
  }

  get names() {
    return this.draft.fields.map((field) => field.name);
  }

  /** The records that the draft finds on the page on show. */
  get found() {
    return this.preview?.page === this.page ? this.preview.found : [];
  }

  async open(url, armed = null) {
    if (url === this.page) return this.arm(armed);
    const opened = await this.#fetchPage(["sites", this.site, "picker", "page"], { url });
    if (this.signal.aborted) return;
    Object.assign(this, { page: opened.url, similar: opened.similar, offers: null, armed });
    note(this.site, "picker", { template: this.template, url: this.page });
    this.#tell("page");
    this.#refresh();
    if (!this.draft.fields.length) this.#offer();
  }

  arm(armed) {
    this.armed = armed;
    this.#tell("draft");
  }

  /** With `amending`, the change joins the last one as a single step to undo. */
  change(draft, amending = false) {
    if (!amending) this.past.push(this.draft);
    Object.assign(this, { draft, future: [], armed: null });
    this.#refresh();
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  shortcut(event) {
    if (event.key === "Escape" && this.armed) this.arm(null);
    const isTyping = event.target.ownerDocument === document && event.target.matches("input");
    if (isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(event.key.toLowerCase())) return;
    event.preventDefault();
    if (event.shiftKey || event.key === "y") this.redo();
    else this.undo();
  }

  /** Adds what was clicked to the draft or, with `amending`, puts it in place of the last click. Gives the pick. */
  async pick(click, amending = false) {
    const before = amending ? this.past.at(-1) : this.draft;
    const { pick } = await this.#post("click", { draft: { ...before, page: this.page }, click });
    this.change(edits.picked(before, pick, click.replacing && this.#sameRecord(pick.node)), amending);
    return pick;
  }

  markAbsent({ field, ordinal }) {
    const [page, record] = [this.page, this.found[ordinal ?? 0]];
    const node = record?.nodes[0] ?? null;
    let draft = edits.picked(this.draft, { page, field, node, text: null }, this.#sameRecord(node));
    // A sample with no value at all would say that the page holds no record.
    const other = record?.marks.find((mark) => mark.field !== field);
    if (other && node === null && !draft.picks.some((pick) => pick.page === page && pick.text)) {
      draft = edits.picked(draft, { page, field: other.field, node: other.node, text: other.text });
    }
    this.change(draft);
  }

  async rename(old, label, amending = false) {
    const others = this.draft.fields.filter((field) => field.name !== old);
    const { name } = await this.#post("name", { label, others });
    if (name !== old && this.names.includes(old)) this.change(edits.renamed(this.draft, old, name), amending);
    return name;
  }

  async take(offer) {
    const start = { name: offer.name, page: this.page };
    const { fields } = await this.#post("start", { page: this.page, start });
    this.change({ ...edits.BLANK, start, fields });
  }

  async save(name) {
    const { template, path } = await this.#post("save", { ...this.draft, page: this.page }, { name });
    sessionStorage.removeItem(this.key);
    toast(t("picker.saved", { path }));
    go(this.site, "records", { template });
  }

  /** A test for the picks in the same record as a node. A page that is no list is one record. */
  #sameRecord(node) {
    const listed = this.found.filter((record) => record.nodes.length);
    const recordOf = (number) => listed.findLast((record) => record.nodes[0] <= number);
    return (pick) => recordOf(pick.node) === recordOf(node);
  }

  #step(from, to) {
    if (!from.length) return;
    to.push(this.draft);
    Object.assign(this, { draft: from.pop(), armed: null });
    this.#tell("step");
    this.#refresh();
  }

  async #refresh() {
    const [turn, { draft, page }] = [++this.#turn, this];
    const kept = { draft, page, past: this.past.slice(-20) };
    if (this.past.length) sessionStorage.setItem(this.key, JSON.stringify(kept));
    else sessionStorage.removeItem(this.key);
    this.waiting = draft.fields.length ? "sketch" : null;
    this.#tell("draft");
    if (this.waiting) return this.#preview(turn);
    this.#show({ preview: null, error: null });
    if (!this.offers && this.future.length + this.past.length) this.#offer();
  }

  async #preview(turn) {
    const [page, isSketch] = [this.page, this.waiting === "sketch"];
    // Where no sketch can be made, the learner has the last word.
    const result = await this.#post(this.waiting, { ...this.draft, page }).then(
      (preview) => ({ preview: { ...preview, page }, error: null }),
      (error) => ({ preview: null, error: isSketch ? null : error.message }),
    );
    if (turn !== this.#turn || this.signal.aborted) return;
    this.#show({ ...result, waiting: isSketch ? "preview" : null });
    if (isSketch) setTimeout(() => turn === this.#turn && this.#preview(turn), PAUSE);
  }

  #show(result) {
    Object.assign(this, result);
    this.#tell("preview");
  }

  async #offer() {
    const page = this.page;
    // A preview overtakes offers that are still waiting. They are asked for again if the draft is undone.
    const none = () => (this.draft.fields.length ? null : []);
    const offers = await this.#fetchOffers(["sites", this.site, "picker", "offers"], { url: page }).catch(none);
    if (page === this.page) this.offers = offers;
    this.#tell("offers");
  }

  #post(action, body, parameters) {
    return post(["sites", this.site, "picker", action], body, parameters);
  }

  #tell(name) {
    this.dispatchEvent(new Event(name));
  }
}
