// Small helpers for the page's elements. Text always goes in as text, and never as markup.

const SVG = "http://www.w3.org/2000/svg";

export function byId(id) {
  return document.getElementById(id);
}

/** Returns a new element with some properties, and with children that are elements or text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

export function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

/** Calls a function when a form is sent, in place of sending it. */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Goes to a field, to replace what it has or to go on from a key that was typed on the board. */
export function goToField(field, key = null) {
  field.focus();
  if (key === null) {
    field.select();
  } else {
    field.value = key;
  }
}

/** Shows what came of the user's last action. With nothing, it clears that. */
export function notify(...parts) {
  byId("notice").replaceChildren(...parts);
  byId("notice").scrollIntoView({ block: "nearest" });
}

export function asSentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}
