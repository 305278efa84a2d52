// The driver for JavaScript and TypeScript; harness/solution/driver_run.h has its protocol.
/* eslint-env node, es2020 */
"use strict";

const fs = require("fs");
const { createRequire } = require("module");
const vm = require("vm");
const { Worker, isMainThread, workerData } = require("worker_threads");
const { Refusal, restorePlaces, translate, translateRequired } = require("./esbuild.cjs");
const { seededRandom } = require("./random.cjs");

const [REQUEST_FD, REPLY_FD, PAGE_FD] = [3, 4, 5];
const STEP_LOADING = 1;
const SOURCE = fs.readdirSync(__dirname).find((name) => name.startsWith("everyply_solution."));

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

// Node cannot map the page, and a write for each case costs more than most solutions do. So in a
// long run another thread takes over, and copies the step out often. Starting that thread costs as
// much as 25,000 writes, and a run of move lists is long unless it is very short.
const WRITTEN_STEPS = process.argv[3] === "move_list" ? 1000 : 25000;
const shared = isMainThread ? new SharedArrayBuffer(16) : workerData;
const step = new Float64Array(shared, 0, 1);
const watched = new Int32Array(shared, 8, 1);
const stepBytes = Buffer.alloc(8);

function publish() {
  stepBytes.writeUInt32LE(step[0] % 2 ** 32, 0);
  stepBytes.writeUInt32LE(Math.floor(step[0] / 2 ** 32), 4);
  fs.writeSync(PAGE_FD, stepBytes, 0, 8, 0);
}

function startWatcher() {
  new Worker(__filename, { workerData: shared });
  Atomics.wait(watched, 0, 0, 1000); // If it is late, this thread goes on writing.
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

// A plain `export` is simply removed, so that only TypeScript and `import` need esbuild.
function readSource() {
  const text = fs.readFileSync(`${__dirname}/${SOURCE}`, "utf8").replace(/^#!/, "//");
  if (SOURCE.endsWith(".ts")) return translate(text, SOURCE, "ts");
  if (/^import[\s{*"']|\bimport\.meta\b/m.test(text)) return translate(text, SOURCE, "js");
  return text
    .replace(/^export\s+(default\s+)?(?=function|class|const|let|var)/gm, "")
    .replace(/^export (default \w+|\{.*\})/gm, "");
}

// Runs the file, and returns a function that gives the value of a name in it, and all the names
// that might own methods. The file is not strict unless it says so, so it may use implicit globals.
function load(folder) {
  const source = readSource();
  const names = ["require", "module", "exports"];
  const options = { filename: SOURCE };
  vm.compileFunction(source, names, options); // A syntax error must quote only the user's text.
  const run = vm.compileFunction(`${source}\n;return (_) => eval(_);`, names, options);
  const own = { exports: {} };
  translateRequired();
  const evaluate = run(createRequire(folder + SOURCE), own, own.exports);
  const valueOf = (name) => {
    const whole = typeof own.exports === "function" && [name, ""].includes(own.exports.name);
    const local = name !== "exports" && evaluate(`typeof ${name} !== "undefined" && ${name}`);
    return local || (own.exports || {})[name] || (whole && name !== "Solution" && own.exports);
  };
  const classes = source.match(/(?<=\bclass\s+)(?!extends\b)[A-Z][\w$]*|[A-Z][\w$]*(?=\.prototype\.[\w$]+\s*=)/g);
  const namespaces = source.match(/[\w$]+(?= \|\| \([\w$]+ = \{\}\))/g); // as esbuild writes them
  return [valueOf, [...new Set([...(classes || []), ...(namespaces || [])])]];
}

// A method gets a new object for each call. This gives nothing if the owner has no such method.
function methodOf(Owner, name) {
  if (Owner && Owner.prototype && typeof Owner.prototype[name] === "function") {
    return (...given) => new Owner()[name](...given);
  }
  if (Owner && typeof Owner[name] === "function") return (...given) => Owner[name](...given);
  const isField = typeof Owner === "function" && new RegExp(`\\b${name}(", | ?= ?)`).test(Owner);
  return isField ? (...given) => new Owner()[name](...given) : undefined;
}

// Chooses Solution, or else the top level, which is "", or else the one most derived class.
function findOwner(valueOf, classes, name) {
  if (methodOf(valueOf("Solution"), name)) return "Solution";
  if (typeof valueOf(name) === "function") return "";
  const owners = classes.filter((owner) => methodOf(valueOf(owner), name));
  const isBase = (base) =>
    valueOf(base).prototype && owners.some((other) => valueOf(other).prototype instanceof valueOf(base));
  const [first = "", second] = owners.filter((owner) => !isBase(owner));
  if (!second) return first;
  throw new Refusal(`%it has both ${first}.${name} and ${second}.${name}; choose with --entry`);
}

function find(entry, folder) {
  const [valueOf, classes] = load(folder);
  const parts = entry.split(".");
  const name = parts.pop();
  const owner = parts.length ? parts.join(".") : findOwner(valueOf, classes, name);
  const label = owner ? `${owner}.${name}` : name;
  const [outermost, ...inner] = owner.split(".");
  const call = owner
    ? methodOf(inner.reduce((outer, part) => outer && outer[part], valueOf(outermost)), name)
    : valueOf(name);
  if (typeof call !== "function") throw new Refusal(`?it has no function ${label} once it is loaded`);
  reply(`=${label}\n`);
  return call;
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
  return String(answer).replace(/\s+/g, " ").replace(/^[!#=?%&]+/, "");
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
    if (++step[0] === WRITTEN_STEPS) startWatcher();
    if (!watched[0]) publish();
    return call(...given);
  });
}

function describeError(error) {
  if (error instanceof Refusal) return `${error.message}\n`;
  const lines = [...new Set(restorePlaces(String((error && error.stack) || error)).split("\n"))];
  const own = lines.filter((line) => line && (!/^ +at /.test(line) || line.includes(SOURCE)));
  const unparsed = error instanceof SyntaxError && step[0] === STEP_LOADING;
  return `${unparsed ? "&it does not compile" : "!it threw an exception"}:\n${own.join("\n")}\n`;
}

function serve(mode, shape, entry, folder) {
  const exit = process.reallyExit.bind(process);
  for (const name of ["exit", "abort", "kill"]) {
    const end = process[name];
    process[name] = (...given) => (publish(), end.apply(process, given));
  }
  makePrintsBlock();
  Math.random = seededRandom(Number(process.env.EVERYPLY_SEED));
  const answer = mode === "time" ? answerTimed : answerWatched;
  step[0] = STEP_LOADING;
  publish();
  try {
    const call = find(entry, folder);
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
  serve(...process.argv.slice(2));
} else {
  setInterval(publish, 10);
  Atomics.store(watched, 0, 1);
  Atomics.notify(watched, 0);
}
