// Finding by experiment whether a page limits the time for a turn or a game. It does if some moves
// go right when they are made quickly, and wrong when they are made slowly. Such a page is played
// at the quickest pace that it can follow.
import { LONGEST_REPLY } from "./clock.js";
import { Stuck, Visit } from "./visit.js";

/** A person needs this many milliseconds between two clicks. */
export const QUICKEST_CLICK = 400;

/** A page whose time runs out before its marks are known is looked at again at these paces. */
export const HURRIED_PACES = [QUICKEST_CLICK, 1500];

const PACES = [QUICKEST_CLICK, 800, 1500, 2500, LONGEST_REPLY];

// A few moves at this pace take about as long as a whole game does without one.
const IDLE_PACE = 45000;

/**
 * @param {import("./visit.js").Way} way
 * @param {number} seed
 * @param {number} pace
 * @returns {Promise<boolean>} whether an opening at that pace gets just the marks that it should
 */
async function keepsUp(way, seed, pace) {
  const visit = new Visit(way.game, seed);
  try {
    await visit.open(way.address, way.before, pace);
    if (!visit.findCells(way.cells, way.grip)) return false;
    const moves = way.hasBot ? [0, 0] : [0, 1, 0];
    for (const [ply, mark] of moves.entries()) {
      const cell = visit.readBoard(way).lastIndexOf(-1);
      await visit.clickCell(cell);
      const board = visit.readBoard(way);
      const due = way.hasBot ? 2 * (ply + 1) + way.botStarts : ply + 1;
      if (board[cell] !== mark || board.filter((each) => each >= 0).length !== due) return false;
    }
    return true;
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    // Timers that are too many to follow for so long are no sign of a limit.
    return pace === IDLE_PACE;
  }
}

/**
 * @param {import("./visit.js").Way} way
 * @param {number} seed
 * @param {boolean} isSuspect whether it has gone wrong already. A limit that passes the turn may run
 *   out twice in one long wait, which looks right.
 * @returns {Promise<?import("./visit.js").Way>} the way with its pace, if the page has a limit
 */
export async function withPace(way, seed, isSuspect) {
  if (!isSuspect && await keepsUp(way, seed, IDLE_PACE)) return null;
  const followed = [];
  for (const pace of PACES) {
    if (await keepsUp(way, seed, pace)) followed.push(pace);
    else if (followed.length) break;
  }
  return followed.length ? { ...way, pace: followed[0], longestWait: followed.at(-1) } : null;
}
