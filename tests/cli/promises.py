"""What a release promises, in the form that tests/released keeps it.

As a program it freezes the present build: python3 tests/cli/promises.py VERSION. The release's
folder must already hold a plugin.c, a caller.c and a caller.py, which between them use all of the
headers and the Python module.
"""
import csv
import hashlib
import json
import pathlib
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from xml.etree import ElementTree

import support

RELEASES = support.ROOT / "tests" / "released"
MIGRATIONS = support.ROOT / "results" / "store" / "sql"

# A run of each kind, with a failure of each kind. Both 5 and 6 verify a.py, which goes wrong.
RUNS = [
    "run --quick --strategy magic,formula --label first --report /dev/null",
    "solve --game 2x5k3:misere --game coins:5,2=10,13 --max 8",
    "verify faults.so --strategy no_anti,full_board,crash",
    "bench --game coins --strategy formula",
    "verify a.py",
    "verify a.py",
    "verify --game 8x8k5 --game 4x4k4 --strategy shift,magic --sample 10",
    "verify tictactoe.py",
    "verify tictactoe.py --problem unbeatable --as O --first either --board flat --marks 'X,O, '"
    " --call 'computer_move({board})'",
    "solve --game 3x3 --game 3x4k3 --lengths",
    "solve --game 6x6k3",
    "verify two_players.py page.html",
    "verify tictactoe.py --problem winner --call 'winner({board})' --deep",
    "verify --problem unbeatable --exec 'python3 bot.py' --exec 'python3 bot.py even'"
    " --deterministic",
    "solve --game 4x4k4:gravity",
    "verify connect4.py --game connect4 --problem winner",
]
FILES = {"positions.csv": "board,turn,move,value\n"
                          "XO.......,X,4,A\nXO.......,X,2,A\nXO.......,O,4,Draw\n"}
BOT = """import json, sys
for line in sys.stdin:
    empty = [cell == " " for cell in "".join(json.loads(line)[0])]
    print([cell / sum(empty) for cell in empty] if sys.argv[1:] else empty.index(True), flush=True)
"""
OUTPUTS = [
    *(f"report {run + 1} --format json" for run in range(len(RUNS))),
    "report first --format csv", "report 3 --format csv --table verifications",
    "report 4 --format gbench", "history --format json", "list --game coins --format json",
    "compare 4 4 --format json", "compare 5 6 --format json",
    *(f"judge {cases} --format {form}" for form in ["json", "csv"]
      for cases in ["[[0,0],[0,1]] XXXOO.... XXX......", "--game coins:5,2=10,13 2,7"]),
    *(f"enumerate {cases} --format {form}" for form in ["json", "jsonl", "csv"]
      for cases in ["--game 1x2k2 --what positions", "--game 1x2k2", "--what pairs --max 2"]),
    "verify --no-store --problem coins --exec 'sed s/^.2,7.$/Alice/' --format csv",
    "report 8 --format csv --table verifications",
    *(f"{command} --format {form}" for form in ["json", "csv"] for command in [
        "judge --file positions.csv --turn turn --move move --expect-value value",
        "judge --turn O XO.......", "judge --first O O........",
        "judge --mistakes [[0,0],[0,1],[0,2]]",
        "enumerate --game 4x4k3 --what positions --sample 3 --seed 1",
        "enumerate --game 8x8k5 --what games --sample 2 --seed 1",
        "judge --game 4x5k4:gravity 3322", "judge --game connect4 --no-moves 4455",
        "judge --file positions.csv --file positions.csv --turn turn",
        "enumerate --game 2x2k2:gravity --what positions"]),
    "report 12 --format csv --table submissions", "report 12 --format junit",
    "report 14 --format csv --table verifications",
]


def parse_element(element):
    return {"tag": element.tag, **element.attrib, "children": list(map(parse_element, element))}


def parse_output(command, text):
    if command.endswith("junit"):
        return parse_element(ElementTree.fromstring(text))
    if command.endswith("jsonl"):
        return [json.loads(line) for line in text.splitlines()]
    if "--format csv" in command:
        return list(csv.DictReader(text.splitlines()))
    return json.loads(text)


def parse_options(help_text):
    """Each option, with the words of its list of choices if it has one."""
    entries = re.findall(r"^  (--\S+)(.*(?:\n {6}.*)*)", help_text, re.M)
    lists = {name: re.search(r": ([\w-]+(?:, [\w-]+)* or [\w-]+)$", " ".join(text.split()))
             for name, text in entries}
    return {name: re.split(", | or ", found[1]) if found else [] for name, found in lists.items()}


def digest(content):
    return hashlib.sha256(content).hexdigest()


def view_digest(database, view, columns, last_run):
    """Of the rows that a release stored, in the columns that it had."""
    names = ", ".join(f'{view}."{column}"' for column in columns)
    run = "id" if view == "runs" else "run" if "run" in columns else "0"
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute(f"SELECT {names} FROM {view} WHERE {run} <= ?", [last_run])
        return digest("\n".join(sorted(map(json.dumps, rows))).encode())


def store_runs(everyply, folder, database):
    shutil.copy(support.PLUGINS / "faults.so", folder)
    shutil.copy(support.ROOT / "examples" / "programs" / "tictactoe.py", folder)
    shutil.copytree(support.ROOT / "examples" / "games", folder, dirs_exist_ok=True)
    for name, text in {**FILES, "bot.py": BOT}.items():
        pathlib.Path(folder, name).write_text(text)
    database.unlink(missing_ok=True)
    for number, command in enumerate(RUNS, 1):
        example = "wrong.py" if number == 6 else "right.py"
        shutil.copy(support.ROOT / "examples" / "solutions" / example, f"{folder}/a.py")
        everyply(command)
    with closing(sqlite3.connect(database)) as connection:  # in full, these would take 13 MB
        connection.execute("UPDATE run SET system = 'Linux'")
        connection.executescript("DELETE FROM sequence WHERE moves NOT LIKE '03142%';"
                                 "DELETE FROM position WHERE board NOT LIKE 'XXXO.%';"
                                 "DELETE FROM coin_pair WHERE x > 2 OR y > 8; VACUUM")


def describe_views(database):
    with closing(sqlite3.connect(database)) as connection:
        views = connection.execute("SELECT view.name, json_group_array(field.name) "
                                   "FROM sqlite_schema AS view, pragma_table_info(view.name) field "
                                   "WHERE view.type = 'view' GROUP BY view.name").fetchall()
    return {view: [json.loads(columns), view_digest(database, view, json.loads(columns), len(RUNS))]
            for view, columns in views}


def freeze(release, folder):
    database = release / "runs.db"

    def everyply(command):
        return subprocess.run([support.PROGRAM, *shlex.split(command)], cwd=folder, text=True,
                              env={"EVERYPLY_DB": str(database), "PATH": "/usr/bin:/bin"},
                              stdout=subprocess.PIPE, check=False)

    store_runs(everyply, folder, database)
    shutil.copytree(support.ROOT / "core" / "include", release, dirs_exist_ok=True)
    listed = json.loads(everyply("list --format json").stdout)["strategies"]
    results = {command: everyply(command) for command in OUTPUTS}
    promises = {
        "last_run": len(RUNS),
        "files": FILES,
        "strategies": [row["strategy"] for row in listed],
        "migrations": {path.name: digest(path.read_bytes())
                       for path in MIGRATIONS.glob("[0-9]*.sql")},
        "options": {command: parse_options(everyply(f"{command} --help").stdout)
                    for command in re.findall(r"^  (\w+) ", everyply("--help").stdout, re.M)},
        "views": describe_views(database),
        "outputs": {command: [result.returncode, parse_output(command, result.stdout)]
                    for command, result in results.items()},
    }
    (release / "promises.json").write_text(json.dumps(promises) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        freeze(RELEASES / sys.argv[1], scratch)
