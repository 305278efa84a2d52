"""The driver for an ordinary Python program; harness/functions/ask.c has its protocol.

The program runs as its author would run it. Where it would wait, for input or in a window, the
statements after that one are run from within the wait, so that its later definitions exist too;
but not if the waiting statement may itself make the call, which then has to do without them.
The calls are made there at last, while the local variables of its functions are still alive.
"""
import ast
import builtins
import enum
import functools
import io
import json
import os
import random
import re
import signal
import sys
import time
import traceback
import types
from typing import Any, Callable, Dict, Iterator, List, NoReturn

REQUEST_FD, REPLY_FD = 3, 4
SOURCE = "everyply_solution.py"
FORMS_MARKER = "\n--- everyply's forms ---\n"
WINDOWS = {"tkinter", "Tkinter", "pygame", "turtle", "curses", "colorama", "termcolor", "IPython"}
EVENT_LOOPS = {"mainloop", "event", "done", "exitonclick"}
PLAYING_SECONDS = 2  # After this long, a program that may be playing by itself counts as waiting.
PLAIN_TYPES = {str, int, bool, type(None)}
SPELL = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
IMPORT = builtins.__import__
FOLDERS = sys.argv[1:]
REPLIES = open(REPLY_FD, "w", 1, encoding="utf-8", errors="replace")


class Lacking(BaseException):
    """The function needs a player or a package. No `except Exception` can hide that."""


class Program:
    names: Dict[str, Any] = {}
    statements: Iterator[Any] = iter(())  # those that have yet to run
    forms: List[str] = []
    tree = running = ast.Module([], [])  # all of it, and the statement that is being run
    loaded = False
    as_written = True  # Nothing has been stood in for or cut short, so its errors are its own.
    watched: List[Any] = []  # the board of the current call, and a plain copy of it as it was


class Absent:
    """This stands for a window, or for a missing package, which only loading may do without."""
    __all__: List[str] = []

    def __init__(self, package: str) -> None:
        self.package = package
        Program.as_written = False

    def __getattr__(self, name: str) -> Any:
        if Program.loaded and self.package not in WINDOWS:
            raise Lacking(f"it needs the package {self.package}, which cannot be imported here")
        return wait() if name in EVENT_LOOPS else self

    def __call__(self, *given: Any, **named: Any) -> Any:
        return self.result

    def __mro_entries__(self, bases: Any) -> Any:
        return (object,)

    __getitem__ = __setitem__ = __add__ = __radd__ = __call__
    __iter__ = None


class Widget(Absent):
    """This stands for a button that shows a cell."""

    def __init__(self, text: Any) -> None:
        super().__init__("tkinter")
        self.text = text

    def cget(self, key: str) -> Any:
        return self.text

    __getitem__ = cget


def widgets(cells: List[Any]) -> List[Any]:
    return [widgets(cell) if isinstance(cell, list) else Widget(cell) for cell in cells]


def like(model: Any, cells: List[Any]) -> Any:
    """Returns a dictionary with the model's keys, or a NumPy array of its shape."""
    if isinstance(model, dict):
        return watch(dict(zip(model, cells)))
    return watch(sys.modules["numpy"].array(cells, model.dtype).reshape(model.shape))


def new_instance(kind: Any) -> Any:
    instance = object.__new__(kind)
    arguments = getattr(getattr(kind.__init__, "__code__", None), "co_argcount", 1) - 1
    for given in [], [3], [Widget("")] * arguments if arguments else []:
        try:
            kind.__init__(instance, *given)
            break
        except (Exception, Lacking):
            pass  # It keeps the fields that it has got so far.
    return instance


def watch(board: Any) -> Any:
    Program.watched = [board, plain(board)]
    return board


def import_or_stand_in(name: str, scope: Any = None, *given: Any, **named: Any) -> Any:
    path = (scope or {}).get("__file__") or ""
    if not path.startswith(tuple(FOLDERS)):
        return IMPORT(name, scope, *given, **named)
    package = name.split(".")[0]
    try:
        return Absent(package) if package in WINDOWS else IMPORT(name, scope, *given, **named)
    except (ImportError, SyntaxError):
        if not path.endswith(SOURCE):
            raise
        return Absent(package)


def is_playing() -> bool:
    """Tells whether the statement that is being run may call a function that the forms call."""
    bodies: Dict[str, List[ast.AST]] = {}
    for node in ast.walk(Program.tree):
        if isinstance(node, ast.FunctionDef) and node.lineno < getattr(Program.running, "lineno"):
            bodies.setdefault(node.name, []).append(node)
        elif isinstance(node, ast.ClassDef):
            bodies[node.name] = [part for part in node.body
                                 if getattr(part, "name", "") == "__init__"]
    callees = bodies.keys() & re.findall(r"(\w+)\(", " ".join(Program.forms))
    reached: List[ast.AST] = [Program.running]
    for code in reached:
        own = {node.id for node in ast.walk(code)
               if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        for node in ast.walk(code):
            name = str(getattr(node, "id", "") or getattr(node, "attr", ""))
            if isinstance(node, ast.Name) and name in own:
                continue
            if name in callees or (name == "mainloop" and callees):
                return True
            reached += bodies.pop(name, [])
    return False


def wait(*ignored: Any) -> NoReturn:
    if Program.loaded:
        raise Lacking("it waits for a player's input")
    Program.as_written = False
    if is_playing():
        Program.statements = iter(())
    load_and_serve()


class Keyboard(io.TextIOBase):
    read = readline = wait
    buffer = property(lambda self: self)


def parse(text: str) -> ast.Module:
    try:
        return ast.parse(text, SOURCE)
    except SyntaxError:  # Python 2's print statements make no difference to an answer.
        Program.as_written = False
        return ast.parse(re.sub(r"(?m)(^\s*|: *)print +[^(\s].*", r"\1pass", text.expandtabs()),
                         SOURCE)


def compile_statements(tree: ast.Module) -> Iterator[Any]:
    """Yields the code of each statement. One under the main guard may not run for long."""
    futures = [node for node in tree.body if getattr(node, "module", "") == "__future__"]
    mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for statement in tree.body:
        is_main = isinstance(statement, ast.If) and "__main__" in ast.dump(statement.test)
        if isinstance(statement, ast.ImportFrom) and statement.module in WINDOWS:
            unknown = mentioned - {*Program.names, *dir(builtins)}
            Program.names.update({name: Absent(statement.module) for name in unknown})
        for part in getattr(statement, "body") if is_main else [statement]:
            may_play = is_main or not Program.as_written
            signal.setitimer(signal.ITIMER_VIRTUAL, PLAYING_SECONDS if may_play else 0)
            Program.running = part
            yield compile(ast.Module([*futures, part], []), SOURCE, "exec", dont_inherit=True)


def load_and_serve() -> NoReturn:
    for code in Program.statements:
        try:
            exec(code, Program.names)
        except (SystemExit, OSError, ImportError):  # It has ended, or wants what is not here.
            Program.as_written = False
        except Exception as error:
            if Program.as_written:
                finish(describe_error(error) + " while loading")
            if isinstance(error, NameError) and is_playing():
                break
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    for frame, _ in traceback.walk_stack(sys._getframe()):
        for name, value in list(frame.f_locals.items()):
            if frame.f_code.co_filename == SOURCE:
                Program.names.setdefault(name, value)
    serve()


def plain(value: Any, depth: int = 0) -> Any:
    """Returns what JSON can spell. A NumPy array is an object, so that it shows as no list."""
    if type(value) is list and depth <= 4:  # Nearly every board is this, so it comes first.
        return [item if type(item) in PLAIN_TYPES else plain(item, depth + 1) for item in value]
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else str(value)
    if depth > 4 or callable(value):
        return "?"
    if hasattr(type(value), "tolist"):
        items = plain(value.tolist(), depth + 1)
        return {"items": items} if getattr(value, "ndim", 0) else items
    if isinstance(value, (list, tuple, set)) and not hasattr(value, "_fields"):
        return [plain(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        names = [name for kind in ("_fields", "__dict__", "__slots__")
                 for name in getattr(value, kind, ())]
        value = {name: getattr(value, name, None) for name in names}
    return {str(key): plain(item, depth + 1) for key, item in value.items()}


def describe_error(error: BaseException) -> str:
    if isinstance(error, Lacking):
        return f"?{error}"
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__)
             if frame.f_code.co_filename == SOURCE]
    is_signal = type(error).__module__ == "__main__"  # Its own `GameOver`, say, is no crash.
    is_own = lines and not is_signal and not isinstance(error, ImportError) and (
        Program.as_written or not isinstance(error, NameError))
    place = f" at {SOURCE}:{lines[-1]}" if lines else ""
    message = " ".join(str(error).split())
    return f"{'!' if is_own else '?'}it raised {type(error).__name__}{place}: {message}"


@functools.lru_cache(None)
def compile_form(number: int) -> Callable[[List[int]], Any]:
    setting_up, moving, answering = (
        compile(line, "--call", mode)
        for line, mode in zip(Program.forms[3 * number:], ("exec", "exec", "eval")))
    names = Program.names

    def call(query: List[int]) -> Any:
        names["everyply"] = query
        try:
            exec(setting_up, names)
        except SystemExit:
            pass  # A move that ends the game may end the program, and the board still shows it.
        while True:
            exec(moving, names)
            result = eval(answering, names)
            if not query[2]:
                return result
            query[:3] = 3 - query[0], query[3 + query[2]], query[2] - 1
    return call


def serve() -> NoReturn:
    Program.loaded = True
    names = Program.names
    flags = {name: value for name, value in names.items()
             if value is None or isinstance(value, (int, str, enum.Enum))}
    REPLIES.write("=\n")
    queries: List[List[int]] = []
    for line in open(REQUEST_FD):
        try:
            if line == "#\n":
                names["everyply_watch"] = lambda board: board
                start = time.perf_counter_ns()
                for query in queries:
                    names.update(flags)
                    compile_form(0)(query)
                REPLIES.write(f"{time.perf_counter_ns() - start}\n")
                continue
            form, *query = (ord(letter) - ord("0") for letter in line[:-1])
            queries.append(query)
            names.update(flags)
            Program.watched = []
            fields = [SPELL(plain(compile_form(form)(query)))]
            if Program.watched:
                before, after = Program.watched[1], plain(Program.watched[0])
                fields += [SPELL(before)] * 2 if before == after else [SPELL(before), SPELL(after)]
            REPLIES.write("\t".join(fields) + "\n")
        except BaseException as error:
            REPLIES.write(describe_error(error) + "\n")
    os._exit(0)  # This does not wait for the user's threads.


def finish(message: str) -> NoReturn:
    REPLIES.write(message + "\n")
    os._exit(0)


def main() -> None:
    with open(os.path.join(os.path.dirname(__file__), SOURCE), encoding="utf-8") as source:
        text, forms = source.read().rsplit(FORMS_MARKER, 1)
    package = sys.modules["everyply_package"] = types.ModuleType("everyply_package")
    vars(package).update(__path__=FOLDERS[:1])  # With this, `from . import rules` works.
    sys.modules["everyply_driver"] = sys.modules["__main__"]
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    Program.names, Program.forms = vars(program), forms.split("\n")
    Program.names.update(__file__=FOLDERS[0] + SOURCE, __package__=package.__name__)
    Program.names.update(new_instance=new_instance, widgets=widgets, like=like,
                         everyply_watch=watch, xrange=range, List=List)
    Program.as_written = not re.search(r"argv|environ|getenv|stdin|stdout|open\(0|xrange|raw_input",
                                       text)
    sys.path.extend(FOLDERS)
    vars(sys).update(argv=[SOURCE], maxint=sys.maxsize, stdin=Keyboard(),
                     stdout=open(os.devnull, "w", errors="replace"))
    vars(builtins).update(input=wait, raw_input=wait, __import__=import_or_stand_in)
    vars(time)["sleep"] = vars(os)["system"] = lambda *given, **named: 0
    signal.signal(signal.SIGVTALRM, wait)
    random.seed(int(os.environ["EVERYPLY_SEED"]))
    try:
        Program.tree = parse(text)
        compile(Program.tree, SOURCE, "exec", dont_inherit=True)
    except SyntaxError as error:
        finish(f"?it does not compile: {error.filename}:{error.lineno}: {error.msg}")
    Program.statements = compile_statements(Program.tree)
    load_and_serve()


if __name__ == "__main__":
    main()
