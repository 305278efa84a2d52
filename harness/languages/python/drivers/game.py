"""The starter for a whole Python program; starter.h, in the folder of C, has its protocol."""
import atexit
import contextlib
import gc
import importlib
import io
import os
import random
import signal
import struct
import sys
import time
import traceback
import types
from typing import List

REQUEST_FD, REPLY_FD = 3, 4
REQUEST = struct.Struct("I60s")


def serve_games() -> int:
    """Returns a seed once for each game, in that game's process."""
    game = 0
    while request := os.read(REQUEST_FD, REQUEST.size):
        seed, terminal = REQUEST.unpack(request)
        if game:
            os.waitpid(game, 0)
        game = os.fork()
        if not game:
            enter_game(terminal.rstrip(b"\0"))
            return int(seed)
        os.write(REPLY_FD, struct.pack("ii", game, os.getpid()))
        ending = os.waitid(os.P_PID, game, os.WEXITED | os.WNOWAIT)
        assert ending
        with contextlib.suppress(ProcessLookupError):
            os.killpg(game, signal.SIGKILL)
        os.write(REPLY_FD, struct.pack("ii", ending.si_code, ending.si_status))
    os._exit(0)


def enter_game(terminal: bytes) -> None:
    os.setsid()
    descriptor = os.open(terminal, os.O_RDWR)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(descriptor, number)
        stream = open(number, "w" if number else "r", closefd=False, errors="replace")
        vars(sys).update({name: stream, f"__{name}__": stream})
    for unused in descriptor, REQUEST_FD, REPLY_FD:
        os.close(unused)


def clear_screen(command: str) -> int:
    """This stands for os.system, which games use to clear the screen and to pause."""
    if "cls" in command.lower() or "clear" in command:
        print("\033[H\033[2J", end="")
    return 0


def seed_chance(seed: int) -> None:
    reseed = random.seed
    vars(random)["seed"] = lambda given=None, *more: reseed(seed if given is None else given)
    random.seed()
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def leave(statuses: List[int]) -> None:
    """This runs last. Taking the interpreter apart would take longer than the game did."""
    kinds = io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom
    files = [each for each in gc.get_objects() if type(each) in kinds]
    for stream in sys.stdout, sys.stderr, *files:
        with contextlib.suppress(Exception):
            stream.flush()
    os._exit(statuses[-1])


def main(path: str, folders: List[str]) -> None:
    name = os.path.basename(path)
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, name, "exec", dont_inherit=True)
    if b"numpy" in source:  # Loading it takes longer than a hundred games.
        with contextlib.suppress(ImportError):
            importlib.import_module("numpy.random")
    package = sys.modules["everyply_package"] = types.ModuleType("everyply_package")
    vars(package).update(__path__=folders[:1])  # With this, `from . import rules` works.
    program = types.ModuleType("__main__")
    vars(program).update(__file__=path, __package__=package.__name__)
    sys.path[:1] = folders
    sys.argv[:] = [name]
    vars(time)["sleep"] = lambda seconds: None
    vars(os)["system"] = clear_screen

    statuses = [1]
    atexit.register(leave, statuses)
    gc.freeze()  # Each game would otherwise copy the starter's pages, only to look through them.
    seed_chance(serve_games())
    sys.modules["__main__"] = program
    try:
        exec(code, vars(program))
        statuses.append(0)
    except SystemExit as request:
        statuses.append(request.code if isinstance(request.code, int) else int(bool(request.code)))
        raise
    except Exception as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, own_frames)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
