// The driver for an ordinary program in JavaScript or TypeScript; harness/functions/ask.c has its
// protocol. esbuild removes JSX, types and `import`, and lays the code out a statement to a line.
// Every statement is run, each by itself, so that one which waits for input can be left there.
// If that one may itself make the call, those after it are not run, as they would not have been.
/* eslint-env node, es2020 */
/* global globalThis */
"use strict";

const { execFileSync } = require("child_process");
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const vm = require("vm");
const { seededRandom } = require("./random.cjs");

const [REQUEST_FD, REPLY_FD] = [3, 4];
const SOURCE = "everyply_solution.js";
const NORMALISED = path.join(__dirname, "normalised.js"); // The first process leaves it for others.
const FORMS_MARKER = "\n--- everyply's forms ---\n";
const BROWSER = "document window localStorage sessionStorage navigator location alert confirm $ " +
  "jQuery ReactDOM Audio Image HTMLElement print setTimeout setInterval fetch " +
  "requestAnimationFrame";
const INTERFACES = /readline|prompt|inquirer|react|express|socket|http|net$|chalk|colors|\.s?css$/;
const ENDINGS = ["", ".js", ".ts", ".jsx", ".tsx", "/index.js", "/index.ts"];
const DECLARES = /^\s*(?:async function|function\*?|class|const|let|var) (\[?[\w$]+)/;
const CONSTANT = /^const ([\w$]+) = (null|true|false|\d+|"[^"]*");$/;
const WAITS = /^(question|prompt|keyIn)/;
const PLAYING_MILLISECONDS = 3000; // After this long, a statement is taken to be playing by itself.
const NAMESPACE = /\)\((\w+) \|\| \(\1 = \{\}\)\);$/;

class Lacking extends Error {}
let loaded = false;
let asWritten = true; // Nothing has been stood in for or cut short, so its errors are its own.
let isInPage = false; // Its page is stood in for, which may be why a call throws.
let watched = []; // the board of the current call, and how it was spelled at first
let prologue = ""; // Each statement must say for itself that it is strict.
let calls = ""; // the text of all the forms
const onLoad = [];

// A question that is given a callback or some settings lets the program go on meanwhile.
function wait(...given) {
  const blocks = given.every((value) => Object(value) !== value);
  throw Object.assign(new Lacking("it waits for a player's input"), { blocks });
}

// This stands for the page, or for a missing package, which only loading may do without.
function standIn(missing) {
  const own = {
    [Symbol.toPrimitive]: () => "",
    [Symbol.iterator]: () => Array(9).fill(self)[Symbol.iterator](),
    toJSON: () => "?",
    length: 0,
    useState: (value) => [typeof value === "function" ? value() : value, self],
    useCallback: (callback) => callback,
    Component: class {},
    addEventListener: (type, listener) => /load/i.test(type) && onLoad.push(listener),
  };
  const use = () => {
    asWritten = false;
    if (loaded && missing) throw new Lacking(`it needs ${missing}, which cannot be loaded here`);
    return self;
  };
  const self = new Proxy(function () {}, {
    get(_, key) {
      if (Object.keys(own).includes(key) || typeof key === "symbol") return own[key];
      return WAITS.test(key) ? wait : use();
    },
    set: (_, key, value) => key !== "onload" || onLoad.push(value),
    apply: use,
    construct: use,
  });
  return self;
}

// Each cell becomes an element of the page that shows it.
function widgets(cells) {
  return cells.map((cell) => Array.isArray(cell) ? widgets(cell) : Object.create(standIn(), {
    innerText: { value: cell }, innerHTML: { value: cell }, textContent: { value: cell },
  }));
}

const spell = (value) => JSON.stringify(ArrayBuffer.isView(value) ? [...value] : value) || "null";

function watch(board) {
  watched = [board, spell(board)];
  return board;
}

// Returns an object with the model's keys.
function like(model, cells) {
  return watch(Object.fromEntries(Object.keys(model).map((key, place) => [key, cells[place]])));
}

// CommonJS has no `await` outside a function, so in such a module each is taken for a wait.
function normalise(text) {
  let first;
  for (const loader of ["jsx", "ts", "tsx"]) {
    try {
      const flags = [`--loader=${loader}`, "--format=cjs", `--sourcefile=${SOURCE}`,
        "--supported:template-literal=false", "--legal-comments=none"];
      return execFileSync("esbuild", flags, { input: text, encoding: "utf8", stdio: "pipe" })
        .replace(/__toESM\(require\(/g, "(require(");
    } catch (error) {
      if (error.code === "ENOENT") throw new Lacking("it needs `esbuild`; install that package");
      if (/Top-level await/.test(error.stderr)) {
        return normalise(text.replace(/\bawait\b(?= *\(.* of )/g, "").replace(/\bawait\b/g,
          "everyply_wait() +"));
      }
      first = first || error;
    }
  }
  throw new Lacking(`it does not compile: ${String(first.stderr).split("\n", 3).join(" ")}`);
}

const isFile = (file) => fs.existsSync(file) && fs.statSync(file).isFile();

function requireFrom(folder) {
  return (name) => {
    const endings = name.startsWith(".") && !name.endsWith("css") ? ENDINGS : [];
    const stem = path.join(folder, name.replace(/\.js$/, ""));
    const file = endings.map((ending) => stem + ending).find(isFile);
    try {
      if (!file && INTERFACES.test(name)) return standIn();
      if (!file) {
        const found = createRequire(folder)(name);
        return new Proxy(found, { get: (_, key) => key === "default" ? found : found[key] });
      }
      const own = { exports: {} };
      vm.compileFunction(normalise(fs.readFileSync(file, "utf8")), ["require", "module", "exports"])(
        requireFrom(path.dirname(file) + "/"), own, own.exports);
      return "default" in own.exports ? own.exports : { ...own.exports, default: own.exports };
    } catch (error) {
      return standIn(name);
    }
  };
}

const indentOf = (line) => line.search(/\S|$/);

function statementsOf(lines, indent) {
  return lines.join("\n").split(new RegExp(`\\n(?= {${indent}}(?![\\s)\\]}]|else\\b))`));
}

// A name that is not defined may belong to another script of the page. This returns whether the
// program would have got no further by itself.
function run(code) {
  try {
    vm.runInThisContext(prologue + code, { filename: SOURCE, timeout: PLAYING_MILLISECONDS });
  } catch (error) {
    if (asWritten && describeError(error)[0] === "!" && !error.code) throw error;
    asWritten = false;
    return !isInPage && (error.blocks || error instanceof ReferenceError ||
      error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT");
  }
  return false;
}

// Tells whether a statement may lead to a function of its block that the forms call.
function mayCall(statement, statements) {
  const callsIn = (code) => new Set(code.match(/[\w$]+(?=\()/g));
  const callees = callsIn(calls);
  const reached = new Set([statement]);
  for (const code of reached) {
    const names = callsIn(code);
    for (const other of statements) {
      const [, name] = DECLARES.exec(other) || [];
      if (names.has(name) && callees.has(name)) return true;
      if (names.has(name)) reached.add(other);
    }
  }
  return false;
}

// Runs one block with its names as globals. Its functions are defined first, as they always are.
function runBlock(lines, indent) {
  const statements = statementsOf(lines, indent);
  const isHoisted = (statement) => /^\s*(async )?function\b/.test(statement);
  for (const statement of [...statements.filter(isHoisted), ...statements.filter(
    (other) => !isHoisted(other))]) {
    const constant = CONSTANT.exec(statement);
    const staysConstant = constant && !calls.includes(`${constant[1]} =`);
    const stops = run(statement.replace(staysConstant ? /^\s*let / : /^\s*(const|let) /, "var ")
      .replace(/^\s*class ([\w$]+)/, "var $1 = class $1"));
    if (stops && mayCall(statement, statements)) return;
    const namespace = NAMESPACE.exec(statement);
    if (namespace) Object.assign(globalThis, globalThis[namespace[1]]);
  }
}

// A function within a component or a listener is run with the blocks around it.
function runAround(lines, index) {
  const indent = indentOf(lines[index]);
  asWritten = false;
  let [first, end] = [index, index];
  while (first > 0 && indentOf(lines[first - 1]) >= indent) first--;
  while (end < lines.length && indentOf(lines[end]) >= indent) end++;
  if (first > 0 && indentOf(lines[first - 1]) > 0) runAround(lines, first - 1);
  runBlock(lines.slice(first, end), indent);
}

function newInstance(Kind) {
  for (const given of [[], [3], Array(Kind.length).fill(standIn())]) {
    try {
      return new Kind(...given);
    } catch (error) {
      // The next way is tried.
    }
  }
  return Object.create(Kind.prototype);
}

function load(text, forms, folder) {
  if (!fs.existsSync(NORMALISED)) fs.writeFileSync(NORMALISED, normalise(text));
  const lines = fs.readFileSync(NORMALISED, "utf8").split("\n");
  const own = { exports: {} };
  const given = { module: own, exports: own.exports, React: standIn(), prompt: wait };
  given.require = Object.assign(requireFrom(folder), { main: own });
  given.console = new Proxy({}, { get: () => () => {} });
  for (const name of BROWSER.split(" ")) given[name] = standIn();
  Object.assign(given, { newInstance, widgets, like, everyply_watch: watch, everyply_wait: wait });
  for (const name in given) {
    Object.defineProperty(globalThis, name, { value: given[name], writable: true });
  }
  process.exit = wait;
  calls = forms;
  isInPage = /\bdocument\./.test(text);
  prologue = lines[0] === '"use strict";' || /^(import|export) /m.test(text) ? '"use strict";' : "";
  asWritten = !/stdin|stdout|argv|\benv\b|readFileSync|import\.meta|__dirname/.test(text);
  runBlock(lines, 0);
  for (const listener of onLoad.splice(0)) {
    asWritten = false;
    globalThis.everyply_listener = listener;
    run("everyply_listener()");
  }
  for (const name of new Set(forms.match(/[\w$]+/g))) {
    if (name in globalThis) continue;
    const exported = own.exports.name === name ? own.exports : own.exports[name];
    const index = lines.findIndex((line) => (DECLARES.exec(line) || [])[1] === name);
    if (exported) globalThis[name] = exported;
    else if (index >= 0 && indentOf(lines[index]) && new RegExp(`\\b${name}[(.)]`).test(forms)) {
      runAround(lines, index);
    }
  }
  loaded = true;
}

// Each call starts by putting the program's flags and counters back.
function compileForms(forms) {
  const flags = Object.keys(globalThis).filter((name) => {
    const { writable, value } = Object.getOwnPropertyDescriptor(globalThis, name);
    return writable && Object(value) !== value;
  }).map((name) => [name, globalThis[name]]);
  const compiled = [];
  return (form, query) => {
    const [statements, move, answer] = forms.slice(3 * form);
    compiled[form] = compiled[form] || vm.compileFunction(`${statements}
      for (;; everyply[0] = 3 - everyply[0], everyply[1] = everyply[3 + everyply[2]--]) {
        ${move}
        const everyply_answer = ${answer};
        if (!everyply[2]) return everyply_answer;
      }`, ["everyply"]);
    for (const [name, value] of flags) globalThis[name] = value;
    return compiled[form](query);
  };
}

function describeError(error) {
  if (error instanceof Lacking) return `?${error.message.replace(/\s+/g, " ")}`;
  const lacking = isInPage || error instanceof ReferenceError ||
    !String(error.stack).includes(SOURCE);
  return `${lacking ? "?" : "!"}it threw ${String(error).replace(/\s+/g, " ")}`;
}

function serve(call, reply, clock) {
  const queries = [];
  reply("=");
  for (const line of fs.readFileSync(REQUEST_FD, "latin1").split("\n").slice(0, -1)) {
    try {
      if (line === "#") {
        globalThis.everyply_watch = (board) => board;
        const start = clock();
        for (const query of queries) call(0, query);
        reply(clock() - start);
      } else {
        const [form, ...query] = Array.from(line, (letter) => letter.charCodeAt(0) - 48);
        queries.push(query);
        watched = [];
        const answer = spell(call(form, query));
        reply(watched.length ? [answer, watched[1], spell(watched[0])].join("\t") : answer);
      }
    } catch (error) {
      reply(describeError(error));
    }
  }
}

// The program may take the name `process` for itself.
function main(own, folder) {
  const reply = (line) => fs.writeSync(REPLY_FD, line + "\n");
  const [text, forms] = fs.readFileSync(path.join(__dirname, SOURCE), "utf8").split(FORMS_MARKER);
  Math.random = seededRandom(Number(own.env.EVERYPLY_SEED));
  try {
    load(text, forms, folder);
    serve(compileForms(forms.split("\n")), reply, own.hrtime.bigint);
  } catch (error) {
    reply(describeError(error) + (error instanceof Lacking ? "" : " while loading"));
  }
  own.reallyExit(0); // This does not wait for the user's timers.
}

main(process, process.argv[2]);
