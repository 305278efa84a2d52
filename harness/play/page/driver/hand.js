// Clicking and typing as a person would. The pointer never hovers, so no preview of a mark shows.
import { selectorOf } from "./board.js";
import { isShown, styleOf } from "./sight.js";

// These are the places to aim at, as shares of an element's width and height.
const AIMS = [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]];
const LONGEST_LABEL = 40;

const LEVELS = [/hard|dif[ií]cil|difficile|schwer|smart|advanced|\bpro\b/i, /expert|master/i,
  /impossi|imposible|unbeat|invincible|minimax|perfect|insane/i];
export const EASY = /easy|medium|normal|beginner|f[aá]cil|m[eé]dio|random/i;
export const DIFFICULTY = /level|difficult|n[ií]vel|dificul/i;

/**
 * @param {Element} element
 * @returns {{target: ?Element, clientX: number, clientY: number, reaches: boolean}} a point of it
 *   that nothing covers, or else its middle; and what a click there hits
 */
export function aimAt(element) {
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  let middle;
  for (const [across, down] of AIMS) {
    const [clientX, clientY] = [box.x + across * box.width, box.y + down * box.height];
    const target = element.ownerDocument.elementFromPoint(clientX, clientY);
    const aim = { target, clientX, clientY, reaches: element.contains(target) };
    if (aim.reaches) return aim;
    middle = middle || aim;
  }
  return middle;
}

/** @param {Element} element whatever covers it gets the click instead */
export function click(element) {
  const { target, clientX, clientY } = aimAt(element);
  if (!target || target.closest("button:disabled, input:disabled")) return;
  const view = element.ownerDocument.defaultView;
  const link = target.closest("a[target]");
  if (link) link.target = "_self";
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    target.dispatchEvent(new view.PointerEvent(type, {
      view, clientX, clientY, bubbles: true, cancelable: true, composed: true, detail: 1,
      pointerId: 1, pointerType: "mouse", isPrimary: true, buttons: Number(type.endsWith("down")),
    }));
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value
 */
export function fill(field, value) {
  // React watches the element's own `value`, and would take a change through it for its own.
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  for (const type of ["input", "keyup", "change"]) {
    field.dispatchEvent(new field.ownerDocument.defaultView.Event(type, { bubbles: true }));
  }
}

/** @returns {string} the words on a control, if any */
export function labelOf(element) {
  const isButton = element.matches("input[type=button], input[type=submit]");
  const label = element.labels && element.labels[0];
  return ((isButton ? element.value : (label || element).innerText) || "")
    .replace(/\s+/g, " ").trim();
}

/**
 * @param {Document} document
 * @param {WeakSet<Element>} listening the elements that listen for clicks
 * @returns {Element[]} what invites a click, and can be reached
 */
export function controlsOf(document, listening) {
  const hasPointer = (element) => styleOf(element).cursor === "pointer";
  const invites = (element) =>
    element.matches("button, a[href], label, [role=button], [type=button], [type=submit], " +
      "[type=radio], [type=checkbox], [type=image]") ||
    element.onclick || listening.has(element) ||
    (hasPointer(element) && !hasPointer(element.parentElement));
  const leaves = (element) => element.href && element.origin !== document.location.origin;
  const inviting = [...document.querySelectorAll("body *:not(select)")].filter((element) =>
    invites(element) && !leaves(element) && isShown(element));
  // An element may listen only for the sake of those within it.
  const isHolder = (element) => !element.matches("button, a, label") &&
    inviting.some((other) => other !== element && element.contains(other));
  return inviting.filter((element) =>
    !element.disabled && !isHolder(element) && aimAt(element).reaches);
}

/**
 * @param {Element} control
 * @param {Element[]} controls
 * @returns {string} the step of --before that clicks it: its label if that will do
 */
export function stepFor(control, controls) {
  const label = labelOf(control);
  const willDo = /^[^;=]+$/.test(label) && label.length <= LONGEST_LABEL &&
    controls.findLast((other) => labelOf(other) === label) === control;
  return willDo ? label : selectorOf(control);
}

/** @returns {number} how hard a level of play the words name; 0 for none */
export const levelOf = (words) => 1 + LEVELS.findLastIndex((level) => level.test(words));

export const namesLevel = (words) => levelOf(words) > 0 || EASY.test(words);

/**
 * @param {string[]} words those of a question, which gives a key for each level
 * @param {RegExp} key
 * @returns {string | undefined} the key of the hardest: the nearest, on the side where keys stand
 */
function hardestKey(words, key) {
  const rank = (word) => (/easy|beginner|f[aá]cil|random/i.test(word) ? 0.5
    : levelOf(word) + namesLevel(word));
  const at = words.map(rank).lastIndexOf(Math.max(...words.map(rank)));
  const isKey = (word) => key.test(word);
  if (new Set(words.filter(isKey)).size < 2) return undefined;
  const keysLead = words.findIndex(isKey) < words.findIndex(namesLevel);
  return (keysLead ? words.slice(0, at).reverse() : words.slice(at)).find(isKey);
}

/** "(H)ard" is one word. */
const wordsOf = (text) => text.replace(/(?<=[([<]\p{L})[)\]>](?=\p{L})/gu, "").split(/[^\p{L}\d]+/u);

/** @returns {string | undefined} what to type for the hardest level, if a question offers any */
export function hardestAnswer(question) {
  const [range = "", top] = /\b\d+ ?(?:-|to) ?(\d+)\b/.exec(question) || [];
  const words = wordsOf(question.replace(range, " "));
  const level = LEVELS[levelOf(words.join(" ")) - 1];
  if (!DIFFICULTY.test(question) && !(level && words.some((word) => EASY.test(word)))) {
    return undefined;
  }
  if (!level) return top;
  const name = words.findLast((word) => level.test(word));
  // A letter is offered if it stands alone or in brackets.
  const letters = [...question.matchAll(/(?<![\p{L}\d]|\p{L}')\p{L}(?![\p{L}\d])/gu)].flat();
  const initial = letters.find((letter) => letter.toLowerCase() === name[0].toLowerCase());
  return hardestKey(words, /^\d+$/) || top || initial || hardestKey(words, /^\p{L}$/u) || name;
}

/** @returns {boolean} whether OK, rather than Cancel, leads to the harder level or to none */
export function isOkHarder(question) {
  // The keys may be explained after a question that names the levels in another order.
  const rest = question.slice(question.indexOf("?") + 1);
  const words = wordsOf(namesLevel(rest) ? rest : question);
  const named = words.filter(namesLevel);
  const key = named.length > 1 && hardestKey(words, /^(ok|yes|cancel\p{L}*)$/iu);
  if (key) return !/cancel/i.test(key);
  // Otherwise OK chooses the first level that is named, unless Cancel is said to.
  const first = words.findIndex(namesLevel);
  const isForCancel = /cancel/i.test(words.slice(0, first).join());
  return first < 0 || (levelOf(words[first]) > 0) !== isForCancel;
}
