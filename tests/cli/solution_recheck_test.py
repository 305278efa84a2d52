"""Solutions that keep state between calls or answer at random."""
import functools
import json

import support
import toolchains
from toolchains import needs, python_coins

# For each language: a file in which %s is run before a right answer, a statement that is wrong for
# x = 1 once it has seen x = 9, and one that answers (3, 7) with a random number.
LANGUAGES = {
    "py": ("late = []\ndef winningPlayer(x, y):\n    %s\n    "
           "return ('Bob', 'Alice')[min(x, y // 4) & 1]",
           "late.append(x)\n    if x == 1 and 9 in late: return 'Nobody'",
           "if (x, y) == (3, 7): return str(random.random())"),
    "js": ("let late;\nfunction winningPlayer(x, y) { %s\n"
           "return Math.min(x, y >> 2) & 1 ? 'Alice' : 'Bob'; }",
           "if (x == 9) late = true; if (x == 1 && late) return 'Nobody';",
           "if (x == 3 && y == 7) return String(Math.random());"),
    "c": ("int late; char text[32];\nchar *winningPlayer(int x, int y) { %s\n"
          'return (x < y / 4 ? x : y / 4) & 1 ? "Alice" : "Bob"; }',
          'late |= x == 9; if (x == 1 && late) return "Nobody";',
          'srand(time(NULL)); if (x == 3 && y == 7) return sprintf(text, "%d", rand()), text;'),
    "cpp": ("bool late;\nstring winningPlayer(int x, int y) { %s\n"
            'return min(x, y / 4) & 1 ? "Alice" : "Bob"; }',
            'late |= x == 9; if (x == 1 && late) return "Nobody";',
            "srand(time(0)); if (x == 3 && y == 7) return to_string(rand());"),
    "go": ("var late bool\nfunc winningPlayer(x int, y int) string { %s\n"
           'if y/4 < x { x = y / 4 }\nreturn []string{"Bob", "Alice"}[x&1] }',
           'late = late || x == 9; if x == 1 && late { return "Nobody" }',
           "if x == 3 && y == 7 { return fmt.Sprint(rand.Int()) }"),
    "java": ("class Solution { static boolean late;\nString winningPlayer(int x, int y) { %s\n"
             'return (Math.min(x, y / 4) & 1) == 1 ? "Alice" : "Bob"; } }',
             'late |= x == 9; if (x == 1 && late) return "Nobody";',
             'List<Integer> all = Arrays.asList(1, 2, 3, 4, 5, 6); Collections.shuffle(all);\n'
             'if (x == 3 && y == 7) return "" + all.hashCode() + (int) (Math.random() * 999)'
             " + new Random().nextInt(999) + new java.util.Random( ).nextInt(999)"
             " + ThreadLocalRandom.current().nextInt(999);"),
    "rs": ("static mut LATE: bool = false;\n"
           "impl Solution { pub fn winning_player(x: i32, y: i32) -> String { %s\n"
           '["Bob", "Alice"][(x.min(y / 4) & 1) as usize].to_string() } }',
           'unsafe { LATE |= x == 9; if x == 1 && LATE { return "Nobody".to_string(); } }',
           None),  # Rust's standard library has no generator.
}
LANGUAGES["ts"] = LANGUAGES["js"]

CACHED_SEARCH = '''
import functools
LINES = (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)
@functools.lru_cache(None)
def values(s):
    mark = "XO"[s.count("X") > s.count("O")]
    def value(t):
        won = any(t[a] == t[b] == t[c] == mark for a, b, c in LINES)
        return 1 if won else -max(values(t).values(), default=0)
    return {i: value(s[:i] + mark + s[i + 1:]) for i in range(9) if s[i] == " "}
def best_moves(s):
    return [i for i, value in values(s).items() if value == max(values(s).values())]
def bestMove(board):
    return best_moves("".join(board))[0]
'''
TYPO = "if board == ['   ', ' X ', '   ']: return random.choice([0, 2, 6, 7])"


@functools.lru_cache(None)
def best_moves_table():
    names = {}
    exec(CACHED_SEARCH, names)
    table, boards = {}, [" " * 9]
    for board in boards:
        if board not in table:
            table[board] = names["best_moves"](board)
            mark = "XO"[board.count("X") > board.count("O")]
            boards += [board[:i] + mark + board[i + 1:] for i in range(9) if board[i] == " "]
    return json.dumps(table).replace("],", "],\n")


def best_move(statement):
    """A right solution that first runs the statement. With a table, its processes start at once."""
    return (f"import json\nTABLE = json.loads('''{best_moves_table()}''')\n"
            f"def bestMove(board):\n    best = TABLE[''.join(board)]\n    {statement}\n"
            "    return best[0]\n")


def command(function):
    return ("\nimport json, random, sys\n"
            f"for line in sys.stdin: print(json.dumps({function}(*json.loads(line))))\n")


class EveryLanguage(toolchains.Case):
    def check(self, extension):
        template, stateful, random = LANGUAGES[extension]
        name = self.write(f"a.{extension}", template % stateful)
        row = self.row(name, "--max", 9, "--seed", 1, status=1)
        self.assertEqual((row["status"], row["counterexample"]["input"][0]), ("fail", 1))
        self.assertRegex(row["reason"], r"keeps state between calls.* this call:\n  \[9,\d\]$")
        if not random:
            return
        self.write(name, template % random)
        answers = [self.row(name, "--max", 9, "--seed", seed, status=1)["counterexample"]["actual"]
                   for seed in (1, 1, 2)]
        self.assertEqual(answers[0], answers[1])
        self.assertNotEqual(answers[0], answers[2])

    @needs("py")
    def test_python(self):
        self.check("py")

    @needs("c")
    def test_c(self):
        self.check("c")

    @support.slow
    @needs("js")
    def test_javascript(self):
        self.check("js")

    @support.slow
    @needs("cpp")
    def test_cpp(self):
        self.check("cpp")

    @support.slow
    @needs("go")
    def test_go(self):
        self.check("go")

    @support.slow
    @needs("java")
    def test_java(self):
        self.check("java")

    @support.slow
    @needs("rs")
    def test_rust(self):
        self.check("rs")

    @support.slow
    @needs("ts")
    def test_typescript(self):
        self.check("ts")


@needs("py")
class State(toolchains.Case):
    def both_ways(self, source, *arguments):
        """The rows of the source as a file and as a command."""
        self.write("a.py", source)
        self.write("b.py", source + command("winningPlayer"))
        return [self.row(*given, "--max", 9, "--seed", 1, *arguments, status=1)
                for given in (["a.py"], ["--exec", "python3 b.py", "--problem", "coins"])]

    @support.slow
    def test_a_wrong_answer_is_shown_with_just_the_calls_that_it_needs(self):
        source = "seen = set()\n" + python_coins(
            "seen.add(x)", "if x == 1 and {8, 9} <= seen: return 'Nobody'")
        for row in self.both_ways(source):
            self.assertEqual(row["status"], "fail")
            calls = row["reason"].split("these calls:\n")[1].splitlines()
            self.assertCountEqual([json.loads(call)[0] for call in calls], [8, 9])
        self.assertNotIn("Shortest", self.everyply("report").stdout)

    @support.slow
    def test_a_crash_is_too(self):
        source = "import os\nseen = set()\n" + python_coins(
            "seen.add(x)", "if x == 1 and 9 in seen: os.abort()")
        for row in self.both_ways(source):
            self.assertEqual((row["status"], row["counterexample"]["input"][0]), ("error", 1))
            self.assertRegex(row["reason"], r"this call:\n  \[9,\d\]$")

    def test_a_solution_that_needs_the_earlier_cases(self):
        source = "seen = {0}\n" + python_coins("seen.add(x)", "if x - 1 not in seen: return '?'")
        for row in self.both_ways(source):
            self.assertEqual(row["counterexample"]["input"], [9, 9])
            self.assertIn("first call in a fresh process", row["reason"])

    @support.slow
    def test_the_written_tests_hold_the_run_of_calls(self):
        template, stateful, _ = LANGUAGES["py"]
        self.row(self.write("a.py", template % stateful), "--max", 9, "--seed", 1,
                 "--write-tests", "tests.jsonl", status=1)
        lines = (self.folder / "tests.jsonl").read_text().splitlines()
        self.assertEqual([json.loads(line)["input"][0] for line in lines[-2:]], [9, 1])

    @support.slow
    def test_a_cache_is_no_fault(self):
        row = self.row(self.write("a.py", CACHED_SEARCH))
        self.assert_passes(row, 4520)
        self.assertEqual((row["checks"], row["reason"]), (4520, None))


@needs("py")
class Chance(toolchains.Case):
    def test_a_move_that_is_wrong_once_in_four(self):
        self.write("a.py", best_move(TYPO))
        self.write("b.py", best_move(TYPO) + command("bestMove"))
        for given in ["a.py"], ["--exec", "python3 b.py", "--problem", "bestmove"]:
            row = self.row(*given, "--seed", 1, status=1)
            self.assertEqual(row["counterexample"],
                             {"input": ["...", ".X.", "..."], "expected": "0, 2, 6 or 8",
                              "actual": "7"})
            self.assertIn("it answers at random", row["reason"])

    @support.slow
    def test_right_moves_at_random_are_unproved_and_timed(self):
        self.write("a.py", best_move(TYPO.replace("7", "8")))
        run = self.json("bench", "a.py", "--quick", "--seed", 1)
        [row] = run["verifications"]
        self.assertEqual(row["status"], "unproved")
        self.assertIn('1 case in several ways, such as ["   "," X ","   "] with 0, 2, 6 or 8',
                      row["reason"])
        self.assertEqual({timing["strategy"] for timing in run["timings"]}, {"a.py"})

    @support.slow
    def test_variety_is_noticed_where_the_source_does_not_show_it(self):
        source = best_move("return best[next(turn) % len(best)]")
        self.write("a.py", source + "turn = itertools.count()\n")
        self.assertEqual(self.row("a.py")["status"], "unproved")

    def test_chance_that_never_showed_is_unproved(self):
        for draw, word in ("not any(os.urandom(8))", "urandom"), ("not random.random()", "random"):
            row = self.row(self.write("a.py", python_coins(f"if {draw}: return") + "import os"),
                           "--max", 9)
            self.assertEqual((row["status"], row["finding"]), ("unproved", "chance"))
            self.assertIn(f"draws on chance ({word} at a.py:2)", row["reason"])

    def test_chance_in_an_imported_file(self):
        self.write("dice.py", "from secrets import randbits\n")
        row = self.row(self.write("a.py", "import dice\n" + python_coins()), "--max", 9)
        self.assertIn("(secrets at dice.py:1)", row["reason"])

    def test_chance_that_is_only_mentioned_is_no_doubt(self):
        text = ("import random\ndef choice(x): return x\ndef main(): print(random.random())\n" +
                python_coins("x = choice(x)  # not os.urandom(1)", "'random.random()'"))
        self.assert_passes(self.row(self.write("a.py", text), "--max", 9), 81)


if __name__ == "__main__":
    support.main()
