// What everyply calls, through tab.c.
import { Round } from "./round.js";
import { Search } from "./search.js";
import { Stuck } from "./visit.js";

const PHOTOGRAPH_SCALE = 0.6;

/** @type {Search} */
let search;
/** @type {Round} */
let round;

/**
 * Every call comes through here, so that its reply has one form and no malformed text.
 * @param {Function} action
 * @param {unknown[]} values
 * @returns {Promise<{result: unknown} | {obstacle: string}>}
 */
export async function call(action, values) {
  let reply;
  try {
    reply = { result: await action(...values) };
  } catch (error) {
    reply = { obstacle: error instanceof Stuck ? error.message : `the driver failed (${error})` };
  }
  const mend = (key, value) => (typeof value === "string" ? value.toWellFormed() : value);
  return JSON.parse(JSON.stringify(reply), mend);
}

export function beginSearch(game, address, seed, before, cells) {
  search = new Search(game, address, seed, before, cells);
  return true;
}

export const advanceSearch = () => search.advance();

export function start(way, seed) {
  round = new Round(way, seed);
  return round.start();
}

export const choose = (cell) => round.choose(cell);

/** @returns {Promise<object>} the area to photograph, once a game has been played again */
export async function pose(way, seed, cells) {
  await start(way, seed);
  for (const cell of cells) await choose(cell);
  await round.pose();
  return { x: 0, y: 0, width: innerWidth, height: innerHeight, scale: PHOTOGRAPH_SCALE };
}
