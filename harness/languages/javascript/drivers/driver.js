// The driver for JavaScript; harness/solution/driver_run.h has its protocol.
/* eslint-env node, es2017 */
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const vm = require("vm");
const { Worker, isMainThread, workerData } = require("worker_threads");

const [REQUEST_FD, REPLY_FD, PAGE_FD] = [3, 4, 5];
const STEP_LOADING = 1;
const SOURCE = "everyply_solution.js";

// For each shape of argument, this makes the arguments from a request.
const STAGES = {
  move_list(request) {
    const moves = [];
    for (let ply = 0; ply < request.length; ply++) {
      const cell = request.charCodeAt(ply) - 48;
      moves.push([(cell / 3) | 0, cell % 3]);
    }
    return [moves];
  },
  pair: (request) => request.split(" ").map(Number),
  board: (request) => [[request.slice(0, 3), request.slice(3, 6), request.slice(6)]],
};

// Node cannot map the page, and a write for each case would cost more than most solutions do. So
// the step is kept in memory: another thread copies it out often, and this one before it ends.
const step = isMainThread ? new Float64Array(new SharedArrayBuffer(8)) : workerData;

function publish() {
  const bytes = Buffer.alloc(8);
  bytes.writeUInt32LE(step[0] % 2 ** 32, 0);
  bytes.writeUInt32LE(Math.floor(step[0] / 2 ** 32), 4);
  fs.writeSync(PAGE_FD, bytes, 0, 8, 0);
}

function reply(text) {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length; ) sent += fs.writeSync(REPLY_FD, bytes, sent);
}

// Output to a full pipe would be queued in memory until the cases were over.
function makePrintsBlock() {
  for (const { _handle: handle } of [process.stdout, process.stderr]) {
    if (handle && handle.setBlocking) handle.setBlocking(true);
  }
}

// Math.random takes no seed, so it is replaced by a counter that goes through an integer hash.
function seedRandom(state) {
  Math.random = () => {
    let bits = (state = (state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

// The file is not strict unless it says so, which lets it use implicit globals.
function load(entry, folder) {
  const source = fs
    .readFileSync(SOURCE, "utf8")
    .replace(/^#!/, "//")
    .replace(/^export\s+(default\s+)?(?=function|class|const|let|var)/gm, "")
    .replace(/^export (default \w+|\{.*\})/gm, "");
  const names = ["require", "module", "exports"];
  const options = { filename: SOURCE };
  vm.compileFunction(source, names, options); // A syntax error must quote only the user's text.
  const lookUp = (name) => `typeof ${name} === "function" ? ${name} : null`;
  const ending = `\n;return [${lookUp(entry)}, ${lookUp("Solution")}];`;
  const own = { exports: {} };
  const run = vm.compileFunction(source + ending, names, options);
  const [found, Solution] = run(createRequire(folder + SOURCE), own, own.exports);
  if (found || own.exports[entry]) return found || own.exports[entry];
  if (typeof own.exports === "function" && [entry, ""].includes(own.exports.name)) {
    return own.exports;
  }
  if (Solution && Solution.prototype[entry]) return (...given) => new Solution()[entry](...given);
  if (Solution && Solution[entry]) return (...given) => Solution[entry](...given);
  throw new ReferenceError(`${entry} is not a function at the top level`);
}

function* batches() {
  const buffer = Buffer.alloc(65536);
  let rest = "";
  for (let size; (size = fs.readSync(REQUEST_FD, buffer, 0, buffer.length, null)) > 0; ) {
    const whole = (rest + buffer.toString("latin1", 0, size)).split("\n\n");
    rest = whole.pop();
    for (const batch of whole) yield batch.split("\n");
  }
}

function spell(answer) {
  if (typeof answer === "string" || Array.isArray(answer)) return JSON.stringify(answer);
  return String(answer).replace(/\s+/g, " ");
}

function answerTimed(call, staged) {
  const answers = new Array(staged.length);
  const start = process.hrtime.bigint();
  for (let i = 0; i < staged.length; i++) answers[i] = call(...staged[i]);
  reply(`#${process.hrtime.bigint() - start}\n`);
  return answers;
}

function answerWatched(call, staged) {
  return staged.map((given) => {
    step[0]++;
    return call(...given);
  });
}

function describeError(error) {
  const lines = [...new Set(String((error && error.stack) || error).split("\n"))];
  const own = lines.filter((line) => line && (!/^ +at /.test(line) || line.includes(SOURCE)));
  const unparsed = error instanceof SyntaxError && step[0] === STEP_LOADING;
  return `!it ${unparsed ? "does not compile" : "threw an exception"}:\n${own.join("\n")}\n`;
}

function serve(mode, shape, entry, folder) {
  const exit = process.reallyExit.bind(process);
  for (const name of ["exit", "abort", "kill"]) {
    const end = process[name];
    process[name] = (...given) => (publish(), end.apply(process, given));
  }
  makePrintsBlock();
  seedRandom(Number(process.env.EVERYPLY_SEED));
  const answer = mode === "time" ? answerTimed : answerWatched;
  step[0] = STEP_LOADING;
  publish();
  try {
    const call = load(entry, folder);
    for (const batch of batches()) {
      reply(answer(call, batch.map(STAGES[shape])).map(spell).join("\n") + "\n");
    }
  } catch (error) {
    publish();
    reply(describeError(error));
  }
  exit(0); // The user's timers must not keep the process alive.
}

if (isMainThread) {
  new Worker(__filename, { workerData: step }).once("message", () => {
    serve(...process.argv.slice(2));
  });
} else {
  setInterval(publish, 10);
  require("worker_threads").parentPort.postMessage("watching");
}
