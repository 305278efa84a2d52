// One game on a page whose way in is known, and what it shows after each click.
import { markOf, traitsOf } from "./board.js";
import { aimAt, click } from "./hand.js";
import { QUICKEST_CLICK } from "./pace.js";
import { Stuck, Visit } from "./visit.js";

const MOST_SIGNS = 24;
const PACE_OF_A_TRY = 100;

// A move may wrongly remove one mark. If more go at once, the board no longer shows this game.
const MARKS_LOST_IN_CLEARING = 2;

/**
 * @typedef {object} View
 * @property {number[]} board each cell's mark, or -1
 * @property {boolean} stopped whether the board has since been cleared or taken away, and if it
 *   is won, before a person could have clicked it again
 * @property {string[]} lines the text that is new since the click
 * @property {string[]} signs the other changes
 * @property {string[]} screen all the text that is worth quoting
 * @property {string} exception
 * @property {boolean} usedChance
 */

const marksLost = (from, to) => from.filter((mark, cell) => mark >= 0 && to[cell] !== mark).length;

/** @param {import("./board.js").Game} game */
function isWon(board, { columns, k }) {
  const hasRun = (start, [down, across]) => Array.from({ length: k }).every((_, i) => {
    const column = start % columns + i * across;
    return column >= 0 && column < columns &&
      board[start + i * (down * columns + across)] === board[start];
  });
  return board.some((mark, cell) =>
    mark >= 0 && [[0, 1], [1, 0], [1, 1], [1, -1]].some((step) => hasRun(cell, step)));
}

const isOver = (board, game) => !board.includes(-1) || isWon(board, game);

const hasFallingDisc = (board, { columns, gravity }) =>
  gravity && board.some((mark, cell) => mark >= 0 && board[cell + columns] < 0);

export class Round {
  /**
   * @param {import("./visit.js").Way} way
   * @param {number} seed
   */
  constructor(way, seed) {
    this.way = way;
    this.seed = seed;
  }

  /**
   * An error before the first move is not held against a game that can be played.
   * @returns {Promise<View>}
   */
  async start() {
    this.visit = new Visit(this.way.game, this.seed);
    this.clicked = [];
    /** @type {?Element[]} the controls that were there before a taken cell was clicked */
    this.controlsBeforeRefusal = null;
    await this.visit.open(this.way.address, this.way.before, this.way.pace);
    if (!this.visit.findCells(this.way.cells, this.way.grip)) {
      throw new Stuck("its board is not always shown at the start");
    }
    this.visit.way = this.way;
    this.visit.exception = "";
    this.visit.glance();
    this.visit.reply.lines = new Set(this.visit.sight.lines);
    return this.view();
  }

  /** @returns {View} with the board as it last was, if it has been cleared */
  view() {
    const { visit } = this;
    if (visit.obstacle) throw new Stuck(visit.obstacle);
    const { lines, signs, dialogs, boards } = visit.reply;
    let fullest = { marks: visit.board, lasts: 0 };
    for (const board of boards) {
      if (hasFallingDisc(board.marks, visit.game)) continue;
      if (!marksLost(fullest.marks, board.marks)) fullest = board;
    }
    const last = boards[boards.length - 1];
    const stopped = marksLost(fullest.marks, last.marks) >= MARKS_LOST_IN_CLEARING;
    visit.board = stopped ? fullest.marks : last.marks;
    this.clearedAfter = stopped ? fullest.lasts : Infinity;
    return {
      board: visit.board,
      stopped: stopped && !(fullest.lasts > QUICKEST_CLICK && isWon(visit.board, visit.game)),
      lines: [...dialogs, ...lines],
      signs: [...signs].slice(0, MOST_SIGNS),
      screen: [...dialogs.map((line) => `(in a dialog) ${line}`),
        ...new Set([...lines, ...visit.sight.lines])],
      exception: visit.exception,
      usedChance: visit.usedChance,
    };
  }

  /** @returns {number[]} the columns that have a mark in the row above the board */
  marksAbove() {
    const { reading, marks } = this.way;
    return this.visit.above.flatMap((element, column) =>
      (markOf(traitsOf(element, reading), marks, -1) < 0 ? [] : [column]));
  }

  /** A message that refused a taken cell may have to be closed before the next can be reached. */
  async closeRefusal(cell) {
    const { visit, controlsBeforeRefusal: earlier } = this;
    const target = earlier && visit.targetOf(cell);
    if (!target || aimAt(target).reaches) return;
    const button = visit.controls().find((control) => !earlier.includes(control));
    if (button) await visit.act(() => click(button));
  }

  /**
   * Under a limit on time, more than the way's pace passes only while a mark or a result is owed.
   * @param {(marks: number[]) => boolean} isShort whether a board lacks a mark of this reply
   */
  async awaitReply(isShort) {
    const { visit, way } = this;
    const shown = () => visit.reply.boards.at(-1).marks;
    const hasEnded = () => visit.reply.boards.some(({ marks }) => isOver(marks, way.game));
    while ((isShort(shown()) || hasEnded()) && visit.clock.pace < way.longestWait) {
      visit.clock.pace = Math.min(visit.clock.pace + QUICKEST_CLICK, way.longestWait);
      await visit.settle();
    }
  }

  /**
   * @param {number} cell
   * @param {number} patience how long after the click the clock stops
   * @returns {Promise<View>}
   */
  async click(cell, patience) {
    await this.closeRefusal(cell);
    this.clicked.push(cell);
    const { board, clock } = this.visit;
    const isTaken = board[cell] >= 0;
    this.controlsBeforeRefusal = isTaken ? this.visit.controls() : null;
    // Trying a taken cell must not use up a limit on the time for the turn.
    clock.heldClick = isTaken ? clock.heldClick || clock.clicks : 0;
    const earlier = this.marksAbove();
    if (this.way.pace) clock.pace = isTaken ? PACE_OF_A_TRY : this.way.pace;
    await this.visit.clickCell(cell, patience);
    const isShort = (marks) => marksLost(marks, board) < (this.way.hasBot ? 2 : 1);
    if (this.way.pace && !isTaken && patience === Infinity) await this.awaitReply(isShort);
    const view = this.view();
    const above = this.marksAbove();
    if (above.length > earlier.length && above.every((column) => view.board[column] >= 0)) {
      throw new Stuck("its board has one more row than the game; give its size with --game");
    }
    const hasStalled =
      isShort(view.board) && !isTaken && !view.stopped && !isOver(view.board, this.way.game);
    if (hasStalled && this.visit.lack) throw new Stuck(this.visit.lack);
    return view;
  }

  /** @param {number} patience for the last click, as the game is played again */
  async replay(patience) {
    const { clicked } = this;
    await this.start();
    for (const [i, cell] of clicked.entries()) {
      await this.click(cell, i === clicked.length - 1 ? patience : Infinity);
    }
  }

  /**
   * @param {number} cell if the board has been cleared, it is clicked before that happens
   * @returns {Promise<View>}
   */
  async choose(cell) {
    if (this.clearedAfter === Infinity) return this.click(cell, Infinity);
    await this.replay(QUICKEST_CLICK);
    return this.click(cell, 0);
  }

  /** Paints the page as it was before any clearing of its board. */
  async pose() {
    if (this.clearedAfter < Infinity) await this.replay(this.clearedAfter - 1);
    this.visit.frame.style.opacity = 1;
  }
}
