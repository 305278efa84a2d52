// What the driver changes in a page's window, so that the page can be watched and repeats itself.
import { hardestAnswer, isOkHarder } from "./hand.js";
import { digest } from "./sight.js";

export const NAMES = ["Ann", "Bob"];
const MOST_DIALOG_LINES = 40;

/** The numbers come from a counter that goes through an integer hash. */
function seedChance(visit, page) {
  const random = () => {
    visit.usedChance = true;
    let bits = (visit.randomState = (visit.randomState + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  page.Math.random = random;
  page.crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => 256 * random()));
    return array;
  };
}

function answerDialogs(visit, page) {
  const note = (message) => {
    if (visit.reply.dialogs.length > MOST_DIALOG_LINES) {
      visit.obstacle = `it keeps opening dialogs, such as "${message}"`;
      throw new page.DOMException("There are too many dialogs");
    }
    visit.glance();
    visit.reply.dialogs.push(...String(message).split("\n").filter((line) => line.trim()));
  };
  page.alert = note;
  // Once a board is in use, the question is most likely about another game.
  page.confirm = (message) => {
    note(message);
    return !visit.hasMoved && isOkHarder(String(message));
  };
  page.prompt = (message, offered) => {
    note(message);
    const answer = hardestAnswer(String(message)) || offered;
    if (answer) return String(answer);
    if (/\bx\b.*\bo\b|\bo\b.*\bx\b/i.test(message) && !/n[ao]me/i.test(message)) return "X";
    return /\b1\b.*\b2\b/.test(message) ? "1" : NAMES[visit.prompts++ % NAMES.length];
  };
}

function watchErrors(visit, page) {
  const note = (what, trace) => {
    const frames = trace.split("\n").filter((line) => !line.includes("/.everyply/"));
    const place = /:\/\/\S*\/([^/\s?]*)(?:\?\S*)?:(\d+):\d+/.exec(frames.join("\n"));
    const file = place && decodeURIComponent(place[1] || "index.html");
    const where = place ? ` at ${file}:${place[2]}` : "";
    visit.obstacle = visit.obstacle || visit.lack;
    visit.exception = visit.exception || `it throws an uncaught error${where}: ${what}`;
  };
  page.addEventListener("error", ({ error, filename, lineno }) => {
    if (error) note(error, `${filename}:${lineno}:0\n${error.stack}`);
  });
  // The browser itself refuses many things here, such as sound and the network.
  page.addEventListener("unhandledrejection", ({ reason }) => {
    if (reason instanceof page.Error && !(reason instanceof page.DOMException)) {
      note(reason, String(reason.stack));
    }
  });
}

const isElsewhere = (url) => new URL(url).origin !== location.origin;

function watchLoading(visit, page) {
  const expectLoad = () => visit.waitFor(new Promise((resolve) => {
    visit.frame.addEventListener("load", resolve, { once: true });
    page.navigation.addEventListener("navigateerror", resolve, { once: true });
  }));
  page.navigation.addEventListener("navigate", (event) => {
    const { url, sameDocument } = event.destination;
    const isDownload = event.downloadRequest !== null;
    if (isDownload || isElsewhere(url)) event.preventDefault();
    else if (!sameDocument) expectLoad();
    if (!isDownload && isElsewhere(url) && /^(https?|about):/.test(url)) {
      visit.reply.signs.add(digest(url));
      visit.leave();
    }
  });
  page.close = () => visit.leave();
  // Another site in a window of its own leaves the game as it is.
  page.open = (address, target) => {
    const url = new URL(address || "about:blank", page.document.baseURI);
    if (address && (target === "_self" || !isElsewhere(url))) page.location.assign(url);
    return target === "_self" ? page : null;
  };
  for (const [owner, name] of [[page, "fetch"], [page.Response.prototype, "json"],
    [page.Response.prototype, "text"]]) {
    const original = owner[name];
    owner[name] = function (...values) {
      return visit.waitFor(original.apply(this, values));
    };
  }
  const { send } = page.XMLHttpRequest.prototype;
  page.XMLHttpRequest.prototype.send = function (body) {
    const ending = new Promise((resolve) => this.addEventListener("loadend", resolve));
    send.call(this, body);
    visit.waitFor(ending);
  };
  page.Worker = function () {
    visit.lack = "it runs code in a Web Worker, whose replies cannot be waited for";
    throw new page.DOMException("Workers are not available");
  };
}

/** A canvas is slow to read, so each way of drawing on one is a sign of its own. */
function watchDrawing(visit, page) {
  const { prototype } = page.CanvasRenderingContext2D;
  for (const name of ["drawImage", "fill", "fillRect", "fillText", "stroke"]) {
    const original = prototype[name];
    prototype[name] = function (...values) {
      visit.reply.signs.add(name === "fillText" ? digest(String(values[0])) : name);
      original.apply(this, values);
    };
  }
}

function watchListeners(visit, page) {
  const { listening } = visit;
  const { addEventListener } = page.EventTarget.prototype;
  page.Element.prototype.addEventListener = function (type, ...rest) {
    if (type === "click") listening.add(this);
    addEventListener.call(this, type, ...rest);
  };
  // The clock has sent these already.
  for (const type of ["animationend", "transitionend"]) {
    page.addEventListener(type, (event) => {
      if (event.isTrusted) event.stopImmediatePropagation();
    }, true);
  }
}

/**
 * @param {import("./visit.js").Visit} visit
 * @param {Window} page each of its frame's windows, before any of their scripts has run
 */
export function installHooks(visit, page) {
  visit.clock.install(page);
  page.HTMLMediaElement.prototype.play = () => page.Promise.resolve();
  page.ServiceWorkerContainer.prototype.register = () => new page.Promise(() => {});
  seedChance(visit, page);
  answerDialogs(visit, page);
  watchErrors(visit, page);
  watchLoading(visit, page);
  watchDrawing(visit, page);
  watchListeners(visit, page);
}
