// Elements are built, never parsed from strings, so crawled text can only ever be text.

/** `h("a.quiet", {href, onclick}, "text", child)`. The attributes may be left out, and so may any child. */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

/** Replace an element's content. If the focus was inside, the control with the same `data-key` gets it back. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present(children));
  if (focused?.dataset.key) element.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`)?.focus();
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child);
}

export function debounced(action, milliseconds = 250) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}

/** A form's submit handler, given the form's values. */
export function submitted(action) {
  return (event) => {
    event.preventDefault();
    action(Object.fromEntries(new FormData(event.target)));
  };
}
