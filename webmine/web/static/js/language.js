import en from "../words/en.js";
import zh from "../words/zh.js";

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");
export const locale = language === "zh" ? "zh-CN" : "en";
const words = language === "zh" ? zh : en;

export function switchLanguage() {
  localStorage.setItem("language", language === "zh" ? "en" : "zh");
  location.reload();
}

/** The wording for a key. "one | several" is chosen between by `count`. */
export function t(key, values = {}) {
  const [one, several = one] = (words[key] ?? key).split(" | ");
  const shown = (_, name) => (typeof values[name] === "number" ? number(values[name]) : values[name]);
  return (values.count === 1 ? one : several).replace(/\{(\w+)\}/g, shown);
}

export const number = (value) => value.toLocaleString(locale);
export const day = (time) => new Date(time).toLocaleDateString(locale, { dateStyle: "medium" });
export const moment = (time) => new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
