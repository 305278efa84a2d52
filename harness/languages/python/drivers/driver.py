"""The driver for Python; harness/solution/driver_run.h has its protocol."""
import gc
import importlib
import itertools
import mmap
import os
import random
import sys
import time
import traceback
import types
from typing import Any, Callable, Dict, List, Tuple

REQUEST_FD, REPLY_FD, PAGE_FD = 3, 4, 5
STEP_LOADING = 1
MODULE = "everyply_solution"
SOURCE = MODULE + ".py"

# LeetCode imports each of these modules, and everything in it. Later names replace earlier ones.
PRELUDE = ("typing string re datetime collections heapq bisect copy math random statistics "
           "itertools functools operator io sys json builtins").split()
MODULES = PRELUDE + "array decimal fractions".split()  # These are only imported.
PYTHON_2 = {"xrange": range, "long": int, "unichr": chr, "unicode": str, "basestring": str}

MOVES = {str(cell): list(divmod(cell, 3)) for cell in range(9)}
Arguments = Tuple[Any, ...]


def move_list(request: str) -> Arguments:
    return ([MOVES[cell].copy() for cell in request],)


def pair(request: str) -> Arguments:
    return tuple(map(int, request.split()))


def board(request: str) -> Arguments:
    return ([request[:3], request[3:6], request[6:]],)


STAGES = {"move_list": move_list, "pair": pair, "board": board}


def load(folders: List[str]) -> Dict[str, Any]:
    """Runs the user's file as a module, so that its own `__main__` part stays out."""
    module = sys.modules[MODULE] = types.ModuleType(MODULE)
    names = vars(module)
    for name in PRELUDE:
        exec(f"from {name} import *", names)
    names.update({name: importlib.import_module(name) for name in MODULES}, **PYTHON_2)
    names["__file__"] = SOURCE
    package = sys.modules["everyply_package"] = types.ModuleType("everyply_package")
    vars(package).update(__path__=folders[:1])  # With this, `from . import rules` works.
    names.update(__package__=package.__name__)
    sys.path.extend(folders)
    vars(sys).update(argv=[SOURCE], maxint=sys.maxsize)
    with open(os.path.join(os.path.dirname(__file__), SOURCE), encoding="utf-8") as source:
        exec(compile(source.read(), SOURCE, "exec", dont_inherit=True), names)
    return names


class Unusable(Exception):
    """The function cannot be called. The message is the whole reply."""


def find_owner(names: Dict[str, Any], name: str) -> str:
    """Chooses Solution, or else the top level, which is "", or else the one most derived class."""
    owners = {owner: label for label, owner in reversed(names.items()) if isinstance(owner, type)
              and (owner.__module__ == MODULE or label == "Solution") and hasattr(owner, name)}
    if isinstance(names.get("Solution"), type) and names["Solution"] in owners:
        return "Solution"
    if name in names or not owners:
        return ""
    last = sorted(label for owner, label in owners.items()
                  if not any(owner in other.__mro__[1:] for other in owners))
    if len(last) > 1:
        raise Unusable(f"%it has both {last[0]}.{name} and {last[1]}.{name}; choose with --entry")
    return last[0]


def needs_arguments(owner: Any) -> bool:
    code = getattr(owner.__init__, "__code__", None)
    return code is not None and code.co_argcount - len(owner.__init__.__defaults__ or ()) > 1


def find(names: Dict[str, Any], entry: str) -> Tuple[str, Callable[..., Any]]:
    """Returns the function's label, and the function. A method gets a new object for each call."""
    path, dot, name = entry.rpartition(".")
    path = path if dot else find_owner(names, name)
    label = f"{path}.{name}".lstrip(".")
    try:
        function = eval(label, names)
    except (NameError, AttributeError):
        function = None
    if not callable(function) or isinstance(function, type):
        raise Unusable(f"?it has no function {label} once it is loaded")
    owner = eval(path, names) if path else None
    if isinstance(owner, type):
        if needs_arguments(owner):
            raise Unusable(f"?{path} needs arguments to be made")
        function = eval(f"lambda *given: owner().{name}(*given)", {"owner": owner})
    return label, function


def spell(answer: Any) -> str:
    if isinstance(answer, str):
        return '"' + answer.replace("\n", "\\n") + '"'
    return " ".join(str(answer).split()).lstrip("!#=?%&")


def describe_error(error: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if frame.filename == SOURCE]
    what = ("&it does not compile" if isinstance(error, SyntaxError) and not frames else
            "!it exited early" if isinstance(error, SystemExit) else "!it raised an exception")
    places = [f'  File "{SOURCE}", line {frame.lineno}, in {frame.name}\n    {frame.line}\n'
              for frame in frames[-4:]]
    message = traceback.format_exception_only(type(error), error)
    return f"{what}:\n" + "".join(places + message)


def serve(mode: str, shape: str, entry: str, folders: List[str],
          reply: Callable[[str], Any]) -> None:
    page = memoryview(mmap.mmap(PAGE_FD, 8)).cast("Q")
    random.seed(int(os.environ["EVERYPLY_SEED"]))
    page[0] = step = STEP_LOADING
    label, call = find(load(folders), entry)
    reply(f"={label}\n")
    stage = STAGES[shape]
    lines = (line[:-1] for line in open(REQUEST_FD))
    while batch := list(itertools.takewhile(bool, lines)):
        answers: List[Any] = []
        if mode == "time":
            staged = list(map(stage, batch))
            gc.collect(0)  # Collecting the staged lists must not be timed.
            start = time.perf_counter_ns()
            answers.extend(itertools.starmap(call, staged))
            reply(f"#{time.perf_counter_ns() - start}\n")
        else:
            for step, request in enumerate(batch, step + 1):
                page[0] = step
                answers.append(call(*stage(request)))
        reply("\n".join(map(spell, answers)) + "\n")


def main() -> None:
    mode, shape, entry, *folders = sys.argv[1:]
    with open(REPLY_FD, "w", 1, encoding="utf-8", errors="backslashreplace") as replies:
        try:
            serve(mode, shape, entry, folders, replies.write)
        except Unusable as error:
            replies.write(f"{error}\n")
        except BaseException as error:
            replies.write(describe_error(error))
    os._exit(0)  # The user's threads must not keep the process alive.


if __name__ == "__main__":
    main()
