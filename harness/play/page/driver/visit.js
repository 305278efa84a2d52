// One visit to the page, in a fresh frame. The driver lives outside that frame, and so outlasts a
// reload or a move to another page.
import { inRows, markOf, shownMatches, traitsOf } from "./board.js";
import { Clock, finishAnimations, nextTask } from "./clock.js";
import { click, controlsOf, fill, labelOf } from "./hand.js";
import { installHooks } from "./hooks.js";
import { see, signsBetween } from "./sight.js";

/** This step of --before sits through an introduction or a countdown. */
export const WAIT = "(wait)";
const PAUSES_IN_A_WAIT = 10;

// What a page shows for a shorter time than this may be missed.
const GLANCE = 250;
const MOST_GLANCES = 20;
const MOST_EVENTS = 5000;
const FIRST_DATE = Date.UTC(2030, 0, 1);

/** The page cannot be driven as was asked, which is no fault of its game. */
export class Stuck extends Error {}

/**
 * How a board is played. With gravity, a click may have to go elsewhere than to the move's cell.
 * @typedef {object} Grip
 * @property {number} [skip] how many of the selector's matches lie above the board
 * @property {boolean} [atTop] whether the top cell of the column is clicked
 * @property {string} [buttons] a selector for what is clicked instead, one for each column
 */

/**
 * @typedef {object} Way
 * @property {string} address the page's
 * @property {string[]} before
 * @property {import("./board.js").Game} game
 * @property {string} cells a selector
 * @property {Grip} grip
 * @property {string[]} reading the kinds of trait that tell the marks apart
 * @property {string[][]} marks the traits of each
 * @property {boolean} hasBot
 * @property {boolean} botStarts
 * @property {number} [pace] for a page with a limit on time, how long a click usually takes
 * @property {number} [longestWait] and how long it may take
 */

export class Visit {
  /**
   * @param {import("./board.js").Game} game
   * @param {number} seed
   */
  constructor(game, seed) {
    this.game = game;
    this.randomState = seed;
    this.usedChance = false;
    this.clock = new Clock(FIRST_DATE + seed);
    this.listening = new WeakSet();
    this.awaited = new Set();
    this.prompts = 0;
    this.hasMoved = false;
    this.hasLeft = false;
    this.obstacle = "";
    /** What the page was refused. It is an obstacle only if the game then stalls or throws. */
    this.lack = "";
    /** @type {?{control: Element, label: string}} what the last step took, and its label then */
    this.pressed = null;
    this.exception = "";
    this.cells = [];
    this.board = Array(game.rows * game.columns).fill(-1);
    this.sight = { lines: [], looks: new Set(), texts: new Map() };
    /** @type {?Way} once this is set, each glance reads the board */
    this.way = null;
    this.glancedAt = -Infinity;
    this.beginReply();
  }

  /** @returns {Document} */
  get document() {
    return this.frame.contentDocument;
  }

  /** Has the next click wait for something that takes real time. */
  waitFor(promise) {
    const settled = promise.catch(() => {}).then(() => this.awaited.delete(settled));
    this.awaited.add(settled);
    return promise;
  }

  /**
   * Loads the page as on a first visit, and takes the steps before the game.
   * @param {string} address
   * @param {string[]} steps
   * @param {number} pace the clock's, from the last step on
   */
  async open(address, steps, pace = 0) {
    for (const old of document.querySelectorAll("iframe")) old.remove();
    localStorage.clear();
    sessionStorage.clear();
    for (const { name, path } of await window.cookieStore.getAll()) {
      await window.cookieStore.delete({ name, path });
    }
    window.adopt = (page) => installHooks(this, page);
    this.frame = document.createElement("iframe");
    this.frame.sandbox = "allow-scripts allow-same-origin allow-forms";
    // Painting would take most of the time, so the frame is clear until it is photographed.
    this.frame.style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
    this.frame.style.opacity = 0;
    this.frame.src = address;
    this.waitFor(new Promise((resolve) => (this.frame.onload = resolve)));
    document.documentElement.append(this.frame);
    for (const [i, step] of [null, ...steps].entries()) {
      this.clock.pace = i === steps.length && step !== WAIT ? pace : 0;
      await (i ? this.take(step) : this.settle());
    }
    this.clock.pace = pace;
  }

  /** @returns {Element[]} */
  controls() {
    return controlsOf(this.document, this.listening);
  }

  /** @returns {Element[]} the shown matches of what may not be a selector at all */
  matches(selector) {
    return CSS.supports(`selector(:is(${selector}))`)
      ? shownMatches(this.document, `:is(${selector})`)
      : [];
  }

  /** @param {string} step a label or a selector to click, or SELECTOR=VALUE to fill in */
  async take(step) {
    this.pressed = null;
    if (step === WAIT) {
      for (let i = 0; i < PAUSES_IN_A_WAIT; i++) await this.act(() => {});
      return;
    }
    const [, name, value] = /^(.*?)(?:=([^\]]*))?$/s.exec(step);
    const labelled = this.controls().findLast((control) => labelOf(control) === name);
    const element = labelled || this.matches(name)[0];
    if (!element) throw new Stuck(`it shows nothing that is labelled or matches "${name}"`);
    if (value === undefined) this.pressed = { control: element, label: labelOf(element) };
    await this.act(() => (value === undefined ? click(element) : fill(element, value)));
  }

  /** @returns {boolean} whether the selector matches a board, which is then the one to watch */
  findCells(selector, grip = {}) {
    const found = this.matches(selector);
    const grid = inRows(found, this.game);
    if (!grid) return false;
    Object.assign(this, { selector, grip, order: grid.map((cell) => found.indexOf(cell)) });
    this.takeCells(found);
    this.sight = see(this.document, this.cells);
    return true;
  }

  /** @param {Element[]} found the selector's matches */
  takeCells(found) {
    const grid = this.order.map((index) => found[index]);
    this.above = grid.splice(0, this.grip.skip || 0);
    this.cells = grid.slice(0, this.board.length);
  }

  /** @param {Element} element */
  holds(element) {
    return !this.hasLeft && this.document.contains(element);
  }

  /** The page closes its window or goes to another site, which takes away a board in use. */
  leave() {
    if (!this.hasMoved) return;
    this.glance();
    this.hasLeft = true;
    this.clock.timers.clear();
  }

  /** Many pages make their cells anew for each move. */
  refreshCells() {
    if (this.cells.every((cell) => this.holds(cell))) return;
    const found = this.matches(this.selector);
    if (found.length === this.order.length) this.takeCells(found);
  }

  /** @returns {string[][]} the traits of each cell */
  traits(reading) {
    this.refreshCells();
    return this.cells.map((cell) => (this.holds(cell) ? traitsOf(cell, reading) : []));
  }

  /** @param {Way} way */
  readBoard({ reading, marks }) {
    return this.traits(reading).map((traits, i) => markOf(traits, marks, this.board[i]));
  }

  beginReply() {
    /** All that the page has shown since the last click, and its board at each glance. */
    this.reply = { lines: new Set(), signs: new Set(), dialogs: [], boards: [] };
  }

  /** @param {number} until the time up to which the page will stay as it is */
  glance(until = this.clock.now) {
    if (!this.document.documentElement) return;
    this.refreshCells();
    const sight = see(this.document, this.cells);
    for (const line of sight.lines) {
      if (!this.sight.lines.includes(line)) this.reply.lines.add(line);
    }
    for (const sign of signsBetween(this.sight, sight)) this.reply.signs.add(sign);
    this.sight = sight;
    this.glancedAt = until;
    const lasts = until - this.clock.clickedAt;
    if (this.way) this.reply.boards.push({ marks: this.readBoard(this.way), lasts });
  }

  async finishLoading() {
    do {
      await Promise.all(this.awaited);
      await nextTask();
      for (const image of this.document.images) {
        if (!image.complete && image.loading !== "lazy") this.waitFor(image.decode());
      }
    } while (this.awaited.size);
  }

  /**
   * Lets time pass until the page has made its whole reply.
   * @param {number} patience how long after the click the clock stops in any case
   */
  async settle(patience = Infinity) {
    const until = this.clock.clickedAt + patience;
    for (let events = 0; ; events++) {
      if (events > MOST_EVENTS) throw new Stuck("its timers and animations never come to rest");
      await this.finishLoading();
      const timer = this.clock.next();
      const isOver = !timer || timer.due > until;
      const period = Math.max(GLANCE, this.clock.pace / MOST_GLANCES);
      if (isOver || timer.due - this.glancedAt >= period) {
        if (finishAnimations(this.frame.contentWindow)) continue;
        this.glance(isOver ? this.clock.now : timer.due);
      }
      if (isOver) break;
      await this.clock.run(timer);
    }
    if (patience === Infinity) this.clock.finishPause();
  }

  /** @param {() => void} action */
  async act(action, patience) {
    this.beginReply();
    this.clock.noteClick();
    action();
    await this.settle(patience);
  }

  /** @returns {Element | undefined} what is clicked to play in a cell */
  targetOf(cell) {
    const { columns } = this.game;
    const { atTop, buttons } = this.grip;
    if (!buttons) return this.cells[atTop ? cell % columns : cell];
    // A page may hide the button of a full column.
    const all = [...this.document.querySelectorAll(buttons)];
    const row = inRows(this.matches(buttons), { rows: 1, columns }) || all;
    return row.length === columns ? row[cell % columns] : undefined;
  }

  /** @param {number} cell */
  clickCell(cell, patience) {
    const element = this.targetOf(cell);
    this.hasMoved = true;
    return this.act(() => element && this.holds(element) && click(element), patience);
  }
}
