import { t } from "./language.js";

/** `path(["api", "sites", name], {q})`, with every part escaped and empty parameters left out. */
export function path(parts, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return `/${parts.map(encodeURIComponent).join("/")}${query && `?${query}`}`;
}

export const get = (parts, parameters) => send(path(["api", ...parts], parameters));

export const post = (parts, body = {}, parameters = {}) =>
  send(path(["api", ...parts], parameters), { method: "POST", body: JSON.stringify(body, wellFormed) });

// A selection may end in the middle of an emoji.
const wellFormed = (_, value) => (typeof value === "string" ? value.toWellFormed() : value);

async function send(address, options) {
  const headers = { "X-Webmine": "1", "Content-Type": "application/json" };
  const response = await fetch(address, { ...options, headers }).catch(() => {
    throw new Error(t("error.offline"));
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Wraps a request so that an answer that a later one has overtaken never arrives. */
export function latestOnly(request) {
  let turn = 0;
  return (...values) => {
    const mine = ++turn;
    return new Promise((resolve, reject) =>
      request(...values).then(
        (answer) => mine === turn && resolve(answer),
        (error) => mine === turn && reject(error),
      ),
    );
  };
}
