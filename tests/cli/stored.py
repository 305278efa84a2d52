"""What the tests of reports share: one real run, and ways to vary it in the database."""
import contextlib
import functools
import html.parser
import json
import pathlib
import sqlite3
import subprocess
import tempfile

import support

HOSTILE = "=1+1 <img src=x onerror=alert(1)></title>&amp; \"a\",'b'; *c* _d_ `e` [f](g) |h| \\ --"
CONTROLS = "\x1b[31m\x07\r\x9b"
OPTIONS = ["--marks", "X,O,  ", "--call", 9 * "a_long_name, " + "{board}"]


@functools.lru_cache(maxsize=None)
def real_run():
    """The database and the page that a quick run of five strategies leaves."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([support.PROGRAM, "run", "--quick", "--db", "run.db", "--label", "baseline",
                        "--strategy", "bitmask,prime,magic,simulate,formula"],
                       cwd=folder, check=True, capture_output=True)
        return (pathlib.Path(folder, "run.db").read_bytes(),
                pathlib.Path(folder, "everyply-report.html").read_text(encoding="utf-8"))


def repeat_run(path, times):
    """Stores run 1's header, verifications and timings again, as that many new runs."""
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        def copy(table, changed, value):
            names = ", ".join(f'"{row[1]}"' for row in db.execute(f"PRAGMA table_info({table})")
                              if row[1] not in ("id", changed))
            owner = "id" if table == "run" else "run"
            return db.execute(f"INSERT INTO {table} ({changed}, {names}) SELECT ?, {names}"
                              f" FROM {table} WHERE {owner} = 1 ORDER BY id", [value]).lastrowid

        for _ in range(times):
            run = copy("run", "label", None)
            copy("verification", "run", run)
            copy("timing", "run", run)


class Case(support.Case):
    """Each test starts with that run as run 1."""

    def setUp(self):
        super().setUp()
        self.write("everyply.db", real_run()[0])

    def report(self, format_name, *arguments):
        return self.everyply("report", "--format", format_name, *arguments).stdout

    def repeat_run(self, times):
        repeat_run(self.folder / "everyply.db", times)

    def make_class(self):
        """Turns run 1 into that of 40 files, and returns their names. Each has a win check that
        passed, and three in four have a bot that lost a game."""
        names = [f"submission_of_student_number_{number:02}_final_version_2.py"
                 for number in range(40)]
        for table in "sample", "timing", "ply", "analysis":
            self.query(f"DELETE FROM {table}")
        self.query("DELETE FROM verification WHERE strategy != 'prime'")
        for number, name in enumerate(names):
            path = f"autumn_term/period_3/homework_5/{name}"
            row = {"strategy": path, "submission": path, "entry": "check_winner",
                   "problem": "winner", "reason": "right on all 5,478 boards"}
            self.copy_rows("verification", "strategy = 'prime'", **row)
            if number % 4:
                row.update(entry="computer_move", problem="unbeatable", status="fail",
                           input="[[0,0],[1,0],[0,1],[1,1],[0,2]]", expected="[1,1]",
                           actual="[1,0]", reason="it can be beaten as O", finding="beaten",
                           options=json.dumps(OPTIONS))
                self.copy_rows("verification", "strategy = 'prime'", **row)
        self.query("DELETE FROM verification WHERE strategy = 'prime'")
        return names

    def lose_connect4(self):
        """Leaves in run 1 only a bot that lost a game by its second move, in column 7."""
        self.query("DELETE FROM verification WHERE strategy != 'prime'")
        sides = [{"side": "O", "against_random": {}, "plies": []}]
        self.query("UPDATE verification SET game = 'connect4', submission = strategy,"
                   " problem = 'unbeatable', status = 'fail', finding = 'beaten', sides = ?,"
                   " input = '[[5,0],[5,6],[4,0],[4,6],[3,0],[3,6],[2,0]]', actual = '[4,6]',"
                   " expected = '[3,0] or [5,3] or others'", json.dumps(sides))

    def add_boards(self, games):
        """Gives these boards the rows of tictactoe, without the magic square."""
        for game in games:
            for table in "verification", "timing":
                self.copy_rows(table, "game = 'tictactoe' AND strategy != 'magic'", game=game)
        self.query("INSERT OR IGNORE INTO sample SELECT new.id, process, minimum, median"
                   " FROM timing AS new JOIN timing AS old USING (strategy, workload, \"order\")"
                   " JOIN sample ON sample.timing = old.id WHERE old.game = 'tictactoe'")

    def set_time(self, strategy, ns, rank, condition="true"):
        """Gives a strategy this time, give or take 10%, with its ratios left to be worked out."""
        rows = f"strategy = '{strategy}' AND {condition}"
        self.query(f"UPDATE timing SET ns = ?, rank = ? WHERE {rows}", ns, rank)
        self.query("UPDATE sample SET minimum = ? * (1 + 0.1 * ((process + ?) % 3 - 1))"
                   f" WHERE timing IN (SELECT id FROM timing WHERE {rows})",
                   ns, {"prime": 1, "magic": 2}.get(strategy, 0))
        self.query("UPDATE timing SET ratio = NULL, ratio_low = NULL, ratio_high = NULL")

    def copy_rows(self, table, condition, **changes):
        kept = [f'"{row[1]}"' for row in self.query(f"PRAGMA table_info({table})")
                if row[1] not in ("id", *changes)]
        self.query(f"INSERT INTO {table} ({', '.join([*changes, *kept])})"
                   f" SELECT {'?, ' * len(changes)}{', '.join(kept)} FROM {table}"
                   f" WHERE {condition} ORDER BY id", *changes.values())

    def make_hostile(self):
        """Puts markup and control codes wherever run 1 can hold a user's text."""
        text = HOSTILE + CONTROLS
        self.query("UPDATE run SET label = ?1, flags = ?1, cpu = ?1", text)
        self.query("UPDATE timing SET strategy = ?, timer = '<i>=timer' WHERE strategy = 'prime'",
                   text)
        self.query("UPDATE verification SET strategy = ?1, status = 'fail', actual = ?1,"
                   " reason = ?1 || char(10) || '```' || char(10) || '</pre><img>', expected = 'A',"
                   " input = '[[0,0],[1,0],[0,1],[1,1],[0,2]]' WHERE strategy = 'prime'", text)


class Page(html.parser.HTMLParser):
    """An HTML page's tags, text and rows. Every element must be closed, in order."""

    def __init__(self, source):
        super().__init__()
        self.open, self.tags, self.text, self.rows, self.headings = [], [], "", [], []
        self.feed(source)
        assert not self.open, self.open

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag not in ("meta", "link", "input"):
            self.open.append(tag)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag, (tag, self.getpos())

    def handle_data(self, data):
        if "script" in self.open or "style" in self.open:
            return
        self.text += data
        if "td" in self.open or "th" in self.open:
            self.rows[-1][-1] += data
        if "h2" in self.open:
            self.headings.append(data)
