// What every module needs to reach into a page.

/**
 * Returns the first element that matches, which the page's template guarantees.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Makes an element. Strings among the children stay text.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Copies the element in one of the page's `<template>`s.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function fromTemplate(id) {
  const { content } = find(document, `#${id}`, HTMLTemplateElement);
  return find(document.importNode(content, true), "*", HTMLElement);
}

/**
 * Fills a list anew if its key has changed.
 * @param {HTMLElement} list
 * @param {string} key
 * @param {() => Node[]} make
 */
export function rebuild(list, key, make) {
  if (list.dataset.built === key) return;
  list.dataset.built = key;
  list.replaceChildren(...make());
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act) {
  const made = element("button", "", label);
  made.setAttribute("type", "button");
  made.addEventListener("click", act);
  return made;
}

/**
 * Has the browser save what the server has sent.
 * @param {Response} response
 * @param {string} name
 */
export async function saveAs(response, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
