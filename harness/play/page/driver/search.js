// Finding by experiment the ways into a page's game. Each experiment takes some steps on a fresh
// visit, and then looks for a board on which clicks put two different marks. The steps that look
// likeliest are tried first. These are only proposals: everyply confirms each by playing openings.
import { findGrids, markNames, selectorOf, READINGS } from "./board.js";
import { aimAt, labelOf, levelOf, namesLevel, stepFor, DIFFICULTY, EASY } from "./hand.js";
import { NAMES } from "./hooks.js";
import { withPace, HURRIED_PACES, QUICKEST_CLICK } from "./pace.js";
import { Stuck, Visit, WAIT } from "./visit.js";

const MOST_EXPERIMENTS = 50;
const EXPERIMENTS_FOR_MODES = 30;
const MOST_STEPS = 7;
const LONGEST_OPTION = 240;
const MOST_COST = 10;
const MOST_COST_OF_A_MODE = 5;
const COST_OF_A_NOTCH = 0.25;

const TICTACTOE_CELLS = 9;
const MOST_ROWS_OF_BUTTONS = 3;
const CONNECT_FOUR = { rows: 6, columns: 7, k: 4, gravity: true };

/**
 * The first click is on an edge, where a bot seldom opens. The next is on the first of the others
 * that is still empty. With gravity they are all in the bottom row.
 * @param {import("./board.js").Game} game
 */
function openingsOf({ rows, columns, gravity }) {
  const [left, right] = [(rows - 1) * columns, rows * columns - 1];
  return gravity
    ? [[left, right, left + 1], [right, left, right - 1]]
    : [[1, left, right], [2 * columns - 1, 0, left + 1]];
}

/**
 * A top cell comes before the move's own, to show that a disc falls. Its own is tried only if nothing
 * floats, for the pages that refuse any other cell.
 * @param {Visit} visit one that has found its cells
 * @returns {import("./visit.js").Grip[]}
 */
function gripsOf({ game, document, cells, order }) {
  if (!game.gravity) return [{}];
  const skips = order.length > cells.length ? [game.columns, 0] : [0];
  const isApart = (button) => !cells.slice(skips[0])
    .some((cell) => cell.contains(button) || button.contains(cell));
  const buttons = findGrids(document, { rows: 1, columns: game.columns })
    .filter((row) => row.cells.every(isApart)).slice(0, MOST_ROWS_OF_BUTTONS);
  return [{ atTop: true }, ...buttons.map(({ selector }) => ({ buttons: selector })), {}]
    .flatMap((grip) => skips.map((skip) => ({ ...grip, skip })));
}

// Nobody wins this game. In a common variant, its last move takes away its first.
const SEVEN_MOVES = [0, 1, 2, 4, 3, 5, 7];

const STARTS = /\b(start|play|begin|go|ok|continue|submit|enter|j[ou]gar|iniciar|come.ar)\b/i;
const MODES = /player|j[ou]gador|human|friend|comput|single|multi|solo|\b(ai|ia|bot|cpu|pc|vs)\b/i;
const TURNS = /\b(x|o|first|second)\b/i;
const RESTARTS = /restart|reset|new|again/i;
const DETOURS = /theme|dark|sound|music|mute|about|rules|help|undo|back|online|[4-9] ?[x×]/i;

/**
 * @param {string} words those of a control
 * @param {boolean} isPlayable whether there is a game already, so that only other modes are wanted
 * @returns {number} the lower, the sooner it is tried
 */
function costOf(words, isPlayable) {
  if (levelOf(words)) return 0.5 / levelOf(words);
  if (DETOURS.test(words)) return isPlayable ? Infinity : 4;
  if (EASY.test(words)) return 3;
  if (STARTS.test(words) || MODES.test(words) || DIFFICULTY.test(words)) return 1;
  if (TURNS.test(words)) return 1.5;
  if (RESTARTS.test(words)) return 2;
  return isPlayable ? 4 : 2.5;
}

/**
 * @param {Visit} visit
 * @returns {{step: string, words: string}[]} what can be clicked or chosen, besides the cells
 */
function choicesOf(visit) {
  const controls = visit.controls();
  const isOfBoard = (control) =>
    visit.cells.some((cell) => cell.contains(control) || control.contains(cell));
  const clicks = controls.filter((control) => !isOfBoard(control)).map((control) => ({
    step: stepFor(control, controls),
    words: /\p{L}/u.test(labelOf(control))
      ? labelOf(control)
      : [control.id, control.htmlFor, control.value, control.getAttribute("class")].join(" "),
  }));
  const options = visit.matches("select").flatMap((select) =>
    [...select.options].filter((option) => !option.selected).map((option) =>
      ({ step: `${selectorOf(select)}=${option.value}`, words: option.text })));
  return [...clicks, ...options];
}

/**
 * A dial is a control that goes on to the next level at each click.
 * @param {Visit} visit
 * @returns {?{step: string, level: number}} if the last step turned one, how to turn it again, and
 *   the level that it or a line of text now shows
 */
function turnedDial(visit) {
  const { control, label } = visit.pressed || {};
  const controls = visit.controls();
  if (!controls.includes(control)) return null;
  const now = labelOf(control);
  const lines = [...visit.reply.lines].filter(namesLevel);
  const isOnLabel = now !== label;
  // "Switch to hard" names the next level, and not this one.
  const isDial = isOnLabel
    ? namesLevel(`${label} ${now}`) && !/\b(to|try)\b/i.test(now)
    : DIFFICULTY.test(label) && !namesLevel(label) && lines.length === 1;
  const level = levelOf(isOnLabel ? now : lines[0]);
  return isDial ? { step: stepFor(control, controls), level } : null;
}

/** @returns {string[]} the steps that fill in the form of names, if one is shown */
function namingSteps(visit) {
  const fields = visit.matches("input:read-write").filter((field) => field.type === "text" &&
    !field.value && aimAt(field).reaches && !visit.cells.some((cell) => cell.contains(field)));
  return fields.slice(0, NAMES.length).map((field, i) => `${selectorOf(field)}=${NAMES[i]}`);
}

const without = (traits, others) => traits.filter((trait) => !others.includes(trait));
const common = (lists) => [...new Set(lists[0])].filter((trait) =>
  lists.every((list) => list.includes(trait)));

/**
 * Makes three moves, and notes the traits of the cells before and after each, in every reading.
 * @param {Visit} visit
 * @param {number[]} opening
 */
async function playOpening(visit, [first, ...others]) {
  const look = () => READINGS.map((reading) => visit.traits(reading));
  const start = look();
  await visit.clickCell(first);
  const middle = look();
  const isUnchanged = (cell) =>
    start.every((traits, i) => `${traits[cell]}` === `${middle[i][cell]}`);
  const second = others.find(isUnchanged) || others[0];
  await visit.clickCell(second);
  const end = look();
  await visit.clickCell(others.find((cell) => cell !== second));
  const later = look();
  return READINGS.map((_, i) =>
    ({ first, second, start: start[i], middle: middle[i], end: end[i], later: later[i] }));
}

/**
 * A mark is the traits that a cell gains with it, and keeps, wherever it is put.
 * @returns {?{marks: string[][], hasBot: boolean}}
 */
function marksFrom(openings) {
  const samples = openings.map(({ first, second, start, middle, end, later }) => {
    const gained = start.map((traits, cell) => without(common([middle[cell], end[cell]]), traits));
    const replies = gained.filter((traits, cell) => cell !== first && traits.length);
    const other = replies[0] || without(common([end[second], later[second]]), start[second]);
    return { own: gained[first], other, replies };
  });
  const marks = [common(samples.map(({ own }) => own)), common(samples.map(({ other }) => other))];
  const differ = without(marks[0], marks[1]).length || without(marks[1], marks[0]).length;
  const isPlain = samples.every(({ replies }) => replies.length <= 1);
  return differ && isPlain && marks.every((mark) => mark.length)
    ? { marks, hasBot: samples.some(({ replies }) => replies.length) }
    : null;
}

export class Search {
  /**
   * @param {import("./board.js").Game} game
   * @param {string} address
   * @param {number} seed
   * @param {?string} before as the option gives it
   * @param {?string} cells the same
   */
  constructor(game, address, seed, before, cells) {
    Object.assign(this, { game, address, seed, cells, isGiven: before !== null || cells !== null });
    this.queue = [{ steps: (before || "").split(";").filter(Boolean), cost: 0, level: 0 }];
    this.experiments = 0;
    this.states = new Set();
    this.ways = [];
    /** This is the first that was thrown as the page came to show a board. */
    this.exception = "";
    /** This is a way to a board that throws an exception at its `clicks`. */
    this.broken = null;
    this.obstacle = "";
    /** This is what the page calls its game, or what its board suggests. */
    this.name = "";
    /** A click on a top cell has left a mark there, so the page has no gravity. */
    this.floats = false;
    /** Some click has changed a cell. */
    this.hasChanged = false;
  }

  /** @returns {Promise<Visit>} */
  async visit(steps, pace = 0) {
    const visit = new Visit(this.game, this.seed);
    await visit.open(this.address, steps, pace);
    return visit;
  }

  /** @returns {Promise<?object>} the way in, if the board that the visit has reached takes marks */
  async learn(visit, before) {
    const { selector, exception } = visit;
    for (const [i, grip] of gripsOf(visit).entries()) {
      if (this.floats && !grip.atTop && !grip.buttons) break;
      const fresh = i ? await this.visit(before) : visit;
      const way = fresh.findCells(selector, grip) && await this.learnPace(fresh, before);
      if (way) {
        this.exception = this.exception || exception;
        return way;
      }
    }
    // On a larger board, marks that cannot be read are likelier than a page that is broken.
    const mayBeBroken = !this.hasChanged || visit.board.length === TICTACTOE_CELLS;
    if (mayBeBroken) this.exception = this.exception || exception;
    return null;
  }

  /**
   * A clock that runs out may hide the marks, or move for a player and so look like a bot.
   * @returns {Promise<?object>} the same, by the grip that the visit has, and with any pace
   */
  async learnPace(visit, before) {
    const patient = await this.learnGrip(visit, before);
    const { isUsed, longestWait } = visit.clock;
    if (patient ? !isUsed : longestWait <= QUICKEST_CLICK) return patient;
    const limited = patient && await withPace(patient, this.seed, false);
    if (patient && !(limited && patient.hasBot)) return limited || patient;
    for (const pace of HURRIED_PACES.slice(0, patient ? 1 : Infinity)) {
      const fresh = await this.visit(before, pace);
      const hurried = fresh.findCells(visit.selector, visit.grip) &&
        await this.learnGrip(fresh, before);
      const way = hurried && await withPace(hurried, this.seed, true);
      if (way) return way;
    }
    return limited;
  }

  /** @returns {Promise<?object>} the same, at the pace that the visit has */
  async learnGrip(visit, before) {
    const { game, address } = this;
    const { selector: cells, grip } = visit;
    const route = { game, address, before, beforeOption: before.join(";"), cells, grip };
    const openings = openingsOf(game);
    visit.exception = "";
    const first = await playOpening(visit, openings[0]);
    if (visit.exception && !this.broken) {
      const clicks = [first[0].first, first[0].second];
      this.broken = { ...route, reading: READINGS[0], marks: [["X"], ["O"]], clicks };
    }
    const changes = (cell) => first.some(({ start, end }) => `${start[cell]}` !== `${end[cell]}`);
    const isDead = !visit.cells.some((_, cell) => changes(cell));
    this.hasChanged = this.hasChanged || !isDead;
    this.floats = this.floats || (grip.atTop && changes(0) && !changes(openings[0][0]));
    this.obstacle = this.obstacle || visit.obstacle || visit.lack;
    if (isDead || visit.obstacle) return null;
    const again = await this.visit(before, visit.clock.pace);
    if (!again.findCells(cells, grip)) return null;
    const second = await playOpening(again, openings[1]);
    for (const [i, reading] of READINGS.entries()) {
      const found = marksFrom([first[i], second[i]]);
      if (!found) continue;
      const mayDrop = !found.hasBot && !game.gravity && visit.board.length === TICTACTOE_CELLS;
      if (mayDrop && await this.dropsOldMarks(before, cells, { reading, ...found })) {
        this.obstacle = "it is a variant in which each side has only three marks";
        return null;
      }
      const botStarts = first[i].start.some((traits) => !without(found.marks[1], traits).length);
      const names = NAMES.filter((name) => before.some((step) => step.endsWith(`=${name}`)));
      return { ...route, ...found, reading, botStarts, names,
        markNames: markNames(found.marks, reading) };
    }
    return null;
  }

  /** @returns {Promise<boolean>} */
  async dropsOldMarks(before, cells, way) {
    const visit = await this.visit(before);
    if (!visit.findCells(cells)) return false;
    for (const cell of SEVEN_MOVES) await visit.clickCell(cell);
    const board = visit.readBoard(way);
    return SEVEN_MOVES.every((cell, ply) => (board[cell] < 0) === (ply === 0));
  }

  /** A state that was seen before leads nowhere new, unless a choice may have changed it unseen. */
  isNew(visit, { level, mode }) {
    const { lines, looks } = visit.sight;
    const values = visit.matches("select").map((select) => select.value);
    const state = JSON.stringify([lines, [...looks], values, level, mode]);
    return !this.states.has(state) && Boolean(this.states.add(state));
  }

  /**
   * @param {{steps: string[], cost: number, level: number, mode?: string, from?: object}} trial
   *   with the level and the words for a mode that its steps chose last, and its parent
   */
  async experiment(trial) {
    const visit = await this.visit(trial.steps);
    this.obstacle = this.obstacle || visit.obstacle;
    const dial = trial.from && turnedDial(visit);
    if (dial) Object.assign(trial, { level: dial.level, cost: trial.from.cost + COST_OF_A_NOTCH });
    if (!this.isNew(visit, trial)) return;
    this.screen = this.screen || visit.sight.lines;
    const hasDiscs = !this.game.gravity && findGrids(visit.document, CONNECT_FOUR).length;
    this.name = hasDiscs ? "Connect Four" : this.name || visit.document.title;
    const [largest = {}] = this.cells ? [] : findGrids(visit.document, this.game);
    const selector = this.cells || largest.selector;
    const hasBoard = selector && visit.findCells(selector);
    const naming = namingSteps(visit);
    for (const step of this.isGiven ? [] : naming) await visit.take(step);
    const steps = this.isGiven ? trial.steps : [...trial.steps, ...naming];
    const choices = choicesOf(visit).filter(({ step }) => !steps.includes(step));
    const way = hasBoard && await this.learn(visit, steps);
    const awaitsStart = choices.some(({ words }) =>
      STARTS.test(words) && !MODES.test(words) && !RESTARTS.test(words) && !TURNS.test(words));
    const fitsOptions = way && Math.max(way.beforeOption.length, selector.length) < LONGEST_OPTION;
    if (fitsOptions) this.ways.push({ ...way, level: way.hasBot ? trial.level : 0, awaitsStart });
    if (this.isGiven || steps.length >= MOST_STEPS) return;
    if (visit.clock.timers.size && !steps.includes(WAIT)) choices.push({ step: WAIT, words: "" });
    if (dial) this.queue.push({ ...trial, steps: [...steps, dial.step], from: trial });
    for (const { step, words } of choices.filter((choice) => !dial || choice.step !== dial.step)) {
      const cost = trial.cost + costOf(words, Boolean(way));
      const level = levelOf(words) || (EASY.test(words) ? 0 : trial.level);
      const mode = MODES.test(words) || TURNS.test(words) ? words : trial.mode;
      if (cost <= (way ? MOST_COST_OF_A_MODE : MOST_COST)) {
        this.queue.push({ steps: [...steps, step], cost, level, mode, from: trial });
      }
    }
  }

  /**
   * Makes one more experiment. Of the ways so far, the one with the hardest bot comes first, and
   * then one whose Start button has been pressed.
   */
  async advance() {
    this.queue.sort((a, b) => a.cost - b.cost);
    try {
      await this.experiment(this.queue.shift());
    } catch (error) {
      if (this.isGiven || !(error instanceof Stuck)) throw error;
    }
    const most = this.ways.length ? EXPERIMENTS_FOR_MODES : MOST_EXPERIMENTS;
    const goesOn = this.queue.length > 0 && ++this.experiments < most;
    const ways = this.ways.sort((a, b) => b.level - a.level || a.awaitsStart - b.awaitsStart);
    if (this.obstacle && !goesOn && !ways.length) throw new Stuck(this.obstacle);
    const { exception, broken, screen, name } = this;
    return { goesOn, ways, exception, broken, screen, name };
  }
}
