// A page's time, which passes only when the driver lets it, and so costs nothing.
//
// After a click, every timer runs for a second, as it would before a person's next click. What the
// click itself has set going gets longer, so that a bot may pause before it moves. A countdown gets
// no longer, since a person would not sit and watch it run out. Where even that would use up
// a limit on time, pace.js gives the clock a pace.

const PAUSE = 1000;
export const LONGEST_REPLY = 4500;
const FRAME = 100;
const SHORTEST_REPEAT = 10;
const COUNTDOWN_TICK = 1000;

// Every `await sleep()` has a callback with the same text, whatever it waits for.
const WAKES_A_PROMISE = /\[native code\]|resolve/;

// Each reading moves the time on a little, so that a loop which waits for it comes to an end.
const READING = 0.01;

/**
 * @typedef {object} Timer
 * @property {number} id
 * @property {Function} run
 * @property {string} source the text of the page's callback
 * @property {number} delay
 * @property {number} due
 * @property {number} cause the number of the click that led to it
 * @property {boolean} isInterval
 * @property {number} repeats how many times it has run, or has set itself again
 */

/** Resolves once the page has done all else that is ready, such as sending a form. */
export function nextTask() {
  return window.scheduler.postTask(() => {}, { priority: "background" });
}

export class Clock {
  /** @param {number} epoch the date at which it starts */
  constructor(epoch) {
    this.epoch = epoch;
    this.now = 0;
    this.clicks = 0;
    this.clickedAt = 0;
    this.lastId = 0;
    /** While this is the number of a click, its timers stand still, and so does any countdown. */
    this.heldClick = 0;
    /** Unless this is 0, just so much time passes after a click, whatever is pending. */
    this.pace = 0;
    /** The page has set a timer or read the time. */
    this.isUsed = false;
    /** No timer has run later than this after a click. */
    this.longestWait = 0;
    /** @type {Map<number, Timer>} */
    this.timers = new Map();
    /** @type {?Timer} */
    this.running = null;
  }

  /** @param {Window} page a new document's window, whose timers replace those of the last */
  install(page) {
    const read = () => {
      this.isUsed = true;
      return (this.now += READING);
    };
    const date = () => Math.floor(this.epoch + read());
    const cancel = (id) => void this.timers.delete(id);
    const timer = (isInterval) => (callback, delay, ...values) =>
      this.add(page, callback, Math.max(Number(delay) || 0, 0), values, isInterval);
    this.timers.clear();
    page.setTimeout = timer(false);
    page.setInterval = timer(true);
    page.requestAnimationFrame = (callback) => page.setTimeout(callback, FRAME, this.now + FRAME);
    // React prefers this to a MessageChannel, whose messages could not be waited for.
    page.setImmediate = (callback, ...values) => page.setTimeout(callback, 0, ...values);
    page.clearTimeout = page.clearInterval = cancel;
    page.cancelAnimationFrame = page.clearImmediate = cancel;
    page.performance.now = read;
    page.Date.now = date;
    page.Date = new Proxy(page.Date, {
      construct: (Date, values, target) =>
        Reflect.construct(Date, values.length ? values : [date()], target),
    });
  }

  /** @returns {number} the new timer's id */
  add(page, callback, delay, values, isInterval) {
    const parent = this.running;
    const source = String(callback);
    const mayLoop = parent && parent.source === source;
    const isRepeat = mayLoop && parent.delay === delay && !WAKES_A_PROMISE.test(source);
    const repeats = isRepeat ? parent.repeats + 1 : 0;
    const run = typeof callback === "function"
      ? callback.bind(page, ...values)
      : page.eval.bind(page, source);
    const id = ++this.lastId;
    this.isUsed = true;
    this.timers.set(id, {
      // As a task of the page's own, it has the page's base address and reports its errors there.
      run: () => page.queueMicrotask(run),
      due: this.now + Math.max(delay, isInterval || mayLoop ? SHORTEST_REPEAT : 0),
      cause: parent ? parent.cause : this.clicks,
      id, source, delay, isInterval, repeats,
    });
    return id;
  }

  noteClick() {
    this.clicks++;
    this.clickedAt = this.now;
  }

  /** @returns {Timer | undefined} the next that runs before a person would click again */
  next() {
    let first;
    for (const timer of this.timers.values()) {
      const isCountdown = timer.delay >= COUNTDOWN_TICK && timer.repeats > 1;
      const patience = timer.cause === this.clicks && !isCountdown ? LONGEST_REPLY : PAUSE;
      const isInTime = timer.due <= this.clickedAt + (this.pace || patience);
      const isHeld = this.heldClick > 0 && (isCountdown || timer.cause === this.heldClick);
      if (isInTime && !isHeld && (!first || timer.due < first.due)) first = timer;
    }
    return first;
  }

  /** @param {Timer} timer */
  async run(timer) {
    this.now = Math.max(this.now, timer.due);
    this.longestWait = Math.max(this.longestWait, this.now - this.clickedAt);
    timer.due = this.now + Math.max(timer.delay, SHORTEST_REPEAT);
    if (!timer.isInterval) this.timers.delete(timer.id);
    this.running = timer;
    timer.run();
    await nextTask();
    timer.repeats++;
    this.running = null;
  }

  finishPause() {
    this.now = Math.max(this.now, this.clickedAt + (this.pace || PAUSE));
  }
}

/**
 * Takes each animation to its end, and tells the page so at once.
 * @param {Window} page
 * @returns {boolean} whether there was any
 */
export function finishAnimations(page) {
  const running = page.document.getAnimations().filter((each) => each.playState === "running");
  for (const animation of running) {
    const { animationName, transitionProperty: propertyName, effect } = animation;
    if (effect.getComputedTiming().endTime === Infinity) {
      animation.cancel();
      continue;
    }
    animation.finish();
    if (animationName) {
      effect.target.dispatchEvent(
        new page.AnimationEvent("animationend", { bubbles: true, animationName }));
    } else if (propertyName) {
      effect.target.dispatchEvent(
        new page.TransitionEvent("transitionend", { bubbles: true, propertyName }));
    }
  }
  return running.length > 0;
}
