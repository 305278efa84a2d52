// Finding a board by its geometry, and telling its marks apart.
import { digest, generatedText, isOpaque, isShown, ownText, pictureOf, styleOf } from "./sight.js";

const SMALLEST_CELL = 12;
const DEEPEST_CELL = 4;

/** @typedef {{rows: number, columns: number, k: number, gravity: boolean}} Game */

/**
 * With gravity there may be one more row: of places to click, or to hold up the lowest discs.
 * @param {Element[]} elements
 * @param {Game} game
 * @returns {?Element[]} the same, row by row, if they are like boxes in the game's rows and columns
 */
export function inRows(elements, { rows, columns, gravity }) {
  const length = elements.length / columns;
  if (length !== rows && !(gravity && length === rows + 1)) return null;
  const boxes = elements.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { element, x: x + width / 2, y: y + height / 2, width, height };
  }).sort((a, b) => a.y - b.y);
  const grid = Array.from({ length }, (_, row) =>
    boxes.slice(columns * row, columns * (row + 1)).sort((a, b) => a.x - b.x)).flat();
  const [across, down] = [grid[0].width / 2, grid[0].height / 2];
  const fits = (box, i) => {
    const [left, above] = [i % columns ? grid[i - 1] : null, grid[i - columns]];
    return Math.min(box.width, box.height) >= SMALLEST_CELL &&
      (!left || (Math.abs(box.y - left.y) < down && box.x - left.x > across)) &&
      (!above || (Math.abs(box.x - above.x) < across && box.y - above.y > down));
  };
  return grid.every(fits) ? grid.map((box) => box.element) : null;
}

/**
 * @param {Element} element
 * @returns {string} a selector that matches it alone
 */
export function selectorOf(element) {
  const names = [...element.classList].map((name) => `.${CSS.escape(name)}`);
  const own = [...(element.id ? [`#${CSS.escape(element.id)}`] : []), ...names, element.localName]
    .find((selector) => element.ownerDocument.querySelectorAll(selector).length === 1);
  const parent = element.parentElement;
  return own || `${selectorOf(parent)}>:nth-child(${[...parent.children].indexOf(element) + 1})`;
}

/** @returns {Element[]} those that match and are shown */
export const shownMatches = (document, selector) =>
  [...document.querySelectorAll(selector)].filter(isShown);

/**
 * @param {Element} holder
 * @param {number} count
 * @returns {Iterable<string>} selectors for at least so many like elements within it, the plainest first
 */
function* selectorsWithin(holder, count) {
  let level = [...holder.children];
  for (let depth = 1; depth <= DEEPEST_CELL; depth++) {
    const kinds = level.length < count ? [] : level.flatMap(({ classList, localName }) =>
      [classList.length ? `.${CSS.escape(classList[0])}` : localName, localName]);
    for (const kind of new Set([...kinds, ...(kinds.length ? ["*"] : [])])) {
      if (level.filter((element) => element.matches(kind)).length < count) continue;
      yield kind;
      yield `${selectorOf(holder)}>${"*>".repeat(depth - 1)}${kind}`;
    }
    level = level.flatMap((element) => [...element.children]);
  }
}

/**
 * @param {Document} document
 * @param {Game} game
 * @returns {{selector: string, cells: Element[]}[]} the grids that are shown, the largest first
 */
export function findGrids(document, game) {
  const grids = new Map();
  for (const holder of [...document.querySelectorAll("body, body *")].reverse()) {
    for (const selector of selectorsWithin(holder, game.rows * game.columns)) {
      const cells = inRows(shownMatches(document, selector), game);
      if (cells && !grids.has(cells[0])) grids.set(cells[0], { selector, cells });
    }
  }
  const widthOf = ({ cells }) => cells[0].getBoundingClientRect().width;
  return [...grids.values()].sort((a, b) => widthOf(b) - widthOf(a));
}

const PARTS = [null, "::before", "::after"];

/** @returns {string[]} those that the element itself shows, and not its children */
function charactersOf(element) {
  const own = [element, ...[...element.childNodes].filter((node) => !node.matches)].map(ownText);
  const generated = ["::before", "::after"].map((part) => generatedText(element, part));
  return [...[...own, ...generated].join("").replace(/\s/g, "")];
}

/** What an element of a cell adds to the cell's look, in each of the ways to show a mark. */
const TRAITS = {
  text: charactersOf,
  picture: (element) => [pictureOf(element), styleOf(element).backgroundImage,
    element.localName === "canvas" ? digest(element.toDataURL()) : ""],
  markup: (element) => [element.localName, ...element.classList,
    ...Object.entries(element.dataset).map((entry) => entry.join("="))],
  colour: (element) => PARTS.map((part) => styleOf(element, part))
    .map((style, i) => [i, style.backgroundColor, style.borderRadius].join(" ")),
};

/** The traits by which marks may be told apart, the least likely to change otherwise first. */
export const READINGS = [["text"], ["picture"], ["markup"], ["colour"], Object.keys(TRAITS)];

/**
 * @param {Element} cell
 * @param {string[]} reading
 * @returns {string[]}
 */
export function traitsOf(cell, reading) {
  return [cell, ...cell.querySelectorAll("*")].filter(isOpaque)
    .flatMap((element) => reading.flatMap((kind) => TRAITS[kind](element))).filter(Boolean);
}

/**
 * @param {string[]} traits a cell's
 * @param {string[][]} marks the traits of each
 * @param {number} earlier the cell's mark until now
 * @returns {number} its mark, or -1. One that is drawn over another counts as the new one.
 */
export function markOf(traits, marks, earlier) {
  const includes = (whole, part) => part.every((trait) => whole.includes(trait));
  const [first, second] = marks.map((mark) => includes(traits, mark));
  if (!first || !second) return [first, second].indexOf(true);
  if (includes(marks[0], marks[1])) return 0;
  return includes(marks[1], marks[0]) || earlier !== 1 ? 1 : 0;
}

/**
 * @param {string[][]} marks
 * @param {string[]} reading
 * @returns {string[]} what the page would call them
 */
export function markNames(marks, reading) {
  // An icon font draws a word, or a private character, as something else.
  const isLegible = (mark) => mark.length === 1 && !/\p{Private_Use}/u.test(mark[0]);
  if (reading.join() === "text" && marks.every(isLegible)) return marks.flat();
  const words = marks.map((mark, i) =>
    mark.filter((trait) => !marks[1 - i].includes(trait) && !/data:/.test(trait))
      .join(" ").replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z]+/));
  const [first, second] = words.map((own) =>
    own.some((word) => /^(x|cross|times|xmark)$/.test(word)) -
      own.some((word) => /^(o|circle|nought|zero)$/.test(word)));
  const colours = words.map((own) => ["red", "yellow"].filter((name) => own.includes(name)).join());
  if (first === second && colours.toSorted().join(" ") === "red yellow") return colours;
  if (first === second) return ["the first mark", "the second mark"];
  return first > second ? ["X", "O"] : ["O", "X"];
}
