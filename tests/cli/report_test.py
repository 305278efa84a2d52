"""What a report says, in each format."""
import csv
import html
import io
import json
import re
import shutil
import subprocess
import unittest

import stored
import support
from stored import HOSTILE, Page


def markdown_rows(text):
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")]


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


class Contents(stored.Case):
    def test_a_chinese_name_takes_two_columns_a_character(self):
        self.query("UPDATE verification SET strategy = '井字棋' WHERE strategy = 'prime'")
        text = self.report("text")
        self.assertIn("\n  井字棋    pass", text)
        self.assertIn("\n  bitmask   pass", text)

    def test_sections_come_in_order(self):
        self.repeat_run(1)
        self.query("UPDATE analysis SET run = 2")
        sections = ["Findings", "Verification", "Speed", "The game: tictactoe", "The game: coins",
                    "Across runs", "Machine and build"]
        self.assertEqual(Page(self.report("html")).headings, sections)
        self.assertEqual(re.findall(r"^## (.*)", self.report("markdown"), re.M), sections)

    def test_a_section_without_data_is_left_out(self):
        for command, section in (("verify", ["Findings", "Verification"]),
                                 ("solve", ["Findings", "The game: coins"])):
            page = self.everyply(command, "--game", "coins", "--no-store", "--format", "html")
            self.assertEqual(Page(page.stdout).headings, [*section, "Machine and build"])

    def test_the_page_refers_to_nothing_outside_itself(self):
        source = self.report("html")
        for _, attributes in Page(source).tags:
            self.assertNotIn("src", attributes)
            self.assertRegex(attributes.get("href", "#"), "^(#|data:)")
        self.assertNotRegex(source, r"url\(|@import|https?:")

    def test_run_writes_the_page_that_report_gives(self):
        self.assertEqual(self.report("html"), stored.real_run()[1])

    def test_a_copied_database_gives_the_same_report(self):
        self.repeat_run(2)
        copy = self.write("elsewhere/copy.db", (self.folder / "everyply.db").read_bytes())
        for name in "text", "json", "html", "markdown", "csv", "gbench":
            moved = self.everyply("report", "--db", copy, "--format", name,
                                  env={"TZ": "Asia/Tokyo", "LC_ALL": "C"})
            self.assertEqual(moved.stdout, self.report(name), name)

    def test_the_counts_of_tictactoe(self):
        for rows in Page(self.report("html")).rows, markdown_rows(self.report("markdown")):
            rows = [row[:6] for row in rows]
            self.assertIn(["6", "54,720", "0", "0", "5,328", "49,392"], rows)
            self.assertIn(["All", "549,945", "131,184", "46,080", "77,904", "294,777"], rows)
            self.assertIn(["All", "5,478", "2,936", "1,068", "1,474", "765"], rows)
            self.assertIn(["A wins", "58.5%", "737/1260"], rows)
        self.assertIn("- Flawless games: 3,584\n", self.report("markdown"))

    def test_only_the_centre_does_not_lose_misere(self):
        self.everyply("solve", "--game", "3x3:misere")
        self.assertIn(["1", "B wins", "Draw", "B wins"], Page(self.report("html")).rows)
        self.assertIn(["1", "B wins", "Draw", "B wins"], markdown_rows(self.report("markdown")))

    def test_the_coin_map_fills_the_pairs_that_alice_wins(self):
        path, = (tag["d"] for _, tag in Page(self.report("html")).tags
                 if tag.get("class") == "shade1" and "d" in tag)
        filled = {(int(left) + step + 1, 100 - int(top))
                  for left, top, length in re.findall(r"M(\d+) (\d+)\.5h(\d+)", path)
                  for step in range(int(length))}
        self.assertEqual(filled, {(x, y) for x in range(1, 101) for y in range(1, 101)
                                  if min(x, y // 4) % 2})

    def test_grundy_values_are_shown_where_there_is_a_choice(self):
        self.everyply("solve", "--game", "coins:1,1000=2,3,7", "--max", 10)
        text = self.report("markdown")
        self.assertIn("The 3 takes (x,y) are (2,0), (3,0) and (7,0).", text)
        self.assertIn(["1", *"0112001120"], markdown_rows(text))
        # The Grundy value is 0 at x = 0, 1, 5, 6 and 10, and a winning take leads there.
        self.assertIn(["1", *". 2,0 2,0 3,0 . . 2,0 2,0 3,0 .".split()], markdown_rows(text))

    def test_counterexamples_of_each_kind(self):
        for strategy, case in (("prime", "[[2,0],[0,0],[1,1]]"), ("magic", '["XXX","OO.","..."]'),
                               ("formula", "[1,4]")):
            self.query("UPDATE verification SET status = 'fail', input = ? WHERE strategy = ?",
                       case, strategy)
        self.query("UPDATE verification SET reason = 'it assumes purity' WHERE status = 'pass'")
        page = Page(self.report("html"))
        for row in ["0", "O2", "", ""], ["1", "", "X3", ""], ["1", "O", "O", ""]:
            self.assertIn(row, page.rows)
        for text in "[1,4]", "pass bitmask: it assumes purity", "prime and magic are wrong":
            self.assertIn(text, page.text)
        self.assertIn("2 | X1 |    |    |\n", self.report("markdown"))

    def test_several_boards_get_a_chart_of_growth(self):
        self.assertNotIn("grows with the board", self.report("html"))
        page = Page(self.everyply("bench", "--game", "2x4k3", "--game", "3x3", "--quick",
                                  "--strategy", "shift,magic", "--format", "html").stdout)
        self.assertIn("skipped magic: a magic square", page.text)
        points = re.findall(r"(shift|magic), (\w+): [\d.]+ ns", page.text)
        self.assertEqual(sorted(points), sorted(
            2 * [("magic", "tictactoe"), ("shift", "tictactoe"), ("shift", "2x4k3")]))

    def test_terms_are_explained_before_the_findings_use_them(self):
        self.add_boards(["4x5k4"])
        opening = Page(self.report("html")).text.split("Contents")[0]
        for words in "A strategy is", "The magic square adds", "(ns)", "4x5k4 is a board of 4 by 5":
            self.assertIn(words, opening)

    def test_a_finding_is_given_once(self):
        self.assertEqual(self.report("html").count("a compiler may turn"), 1)

    def test_a_class_begins_with_who_passed(self):
        names = self.make_class()
        text = self.report("text")
        self.assertEqual(" ".join(text.split("\nSubmissions\n")[1].split()[:34]), (
            "None of the 40 submissions passed; 10 had no fault in the part that was checked;"
            " 30 failed. In autumn_term/period_3/homework_5/ Submission Verdict winner unbeatable"
            f" {names[0]} partial pass - {names[1]} fail pass fail {names[2]} fail"))
        self.assertEqual(text.count("--marks 'X,O,  ' \\\n"), 30)
        for words in text, self.report("markdown"), Page(self.report("html")).text:
            self.assertNotRegex(words, "(?i)strateg|walk")

    def test_a_class_with_one_verdict_is_not_counted_twice(self):
        self.query("DELETE FROM verification WHERE strategy NOT LIKE ? AND strategy NOT LIKE ?",
                   *("%" + name for name in self.make_class()[1:3]))
        self.assertIn("\n  Both submissions failed.\n", self.report("text"))

    def test_one_file_has_a_verdict_for_each_function(self):
        self.query("DELETE FROM verification WHERE strategy NOT LIKE ?", "%" + self.make_class()[1])
        self.assertRegex(self.report("text"), r"(?s)\n  Bot can be beaten; win check right; the "
                         r"game itself was not played\.\n"
                         r"\n  pass check_winner: right on all 5,478 boards\n"
                         r"\n  fail computer_move: it can be beaten as O\n.*A game that it loses")

    def test_the_move_that_lost_is_marked(self):
        self.query("DELETE FROM verification WHERE strategy NOT LIKE ?", "%" + self.make_class()[1])
        text = self.report("text")
        self.assertIn("1 | O2? | O4  |", text)
        self.assertIn("Best at move 2: [1,1]\n    Its losing move (?): [1,0]\n", text)

    def test_with_gravity_every_move_is_a_column_from_1(self):
        self.lose_connect4()
        text = self.report("text")
        self.assertRegex(text, r"\n +1 +2 +3 +4 +5 +6 +7\n")
        self.assertIn("from 1: 1717171\n    Best at move 4: column 1 or 4 or others\n"
                      "    Its losing move (?): column 7\n", text)
        self.assertNotIn("[", text.split("\nSpeed")[0])
        self.assertIn(["5", "X3", *5 * [""], "O4?"], Page(self.report("html")).rows)

    def test_a_long_counterexample_keeps_to_80_columns(self):
        for game, case in (("6x7k4", ["XO....."] * 6), ("8x8k5", ["XO......"] * 8),
                           ("8x8k8", [divmod(cell, 8) for cell in range(40)])):
            case = json.dumps(case, separators=",:")
            self.query("UPDATE verification SET game = ?, status = 'fail', input = ?"
                       " WHERE strategy = 'prime'", game, case)
            text = self.report("text")
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
            self.assertIn(case, "".join(text.split()))

    def test_the_key_explains_only_what_is_shown(self):
        self.make_class()
        self.assertIn("give the order of the moves", self.report("text"))
        self.assertNotIn("Pending", self.report("text"))
        self.query("UPDATE verification SET expected = 'Pending' WHERE status = 'fail'")
        self.assertIn("Pending means", " ".join(self.report("text").split()))

    def test_backticks_in_a_reason_mark_code(self):
        self.query("UPDATE verification SET reason = 'it reads `a<b` and `c' WHERE id = 1")
        self.assertIn("it reads <code>a&lt;b</code> and `c", self.report("html"))
        self.assertIn("it reads 'a&lt;b' and \\`c", self.report("markdown"))

    def test_a_class_table_says_why_nothing_was_checked(self):
        self.query("UPDATE verification SET submission = 'a.zip', status = 'skipped', finding ="
                   " 'unreadable', reason = 'unpack it' || char(10) || 'more' WHERE id = 1")
        row, = csv_rows(self.report("csv", "--table", "submissions"))
        self.assertEqual(row["headline"], "nothing was checked: unpack it")

    def test_run_prints_its_findings_and_leaves_the_tables_to_report(self):
        text = self.everyply("run", "--quick", "--game", "coins", "--strategy", "formula").stdout
        self.assertLess(len(text.splitlines()), 20)
        self.assertIn("\nFindings\n- formula is right on all 10,000 pairs of coins.\n", text)
        self.assertRegex(text, r"\n- formula takes [\d.]+ ns a pair of coins\.\n")
        self.assertIn("Speed: coins", self.report("text"))
        self.assertNotIn("is fastest", self.report("markdown"))  # It had no rival.

    def test_a_table_of_no_timings_is_explained(self):
        self.assertFalse(self.everyply("report", "--format", "gbench").stderr)
        self.everyply("solve", "--game", "coins")
        for name in "csv", "gbench":
            self.assertIn("timed nothing", self.everyply("report", "--format", name).stderr)

    def test_csv_holds_what_the_views_do(self):
        for table in "timings", "verifications":
            rows = csv_rows(self.report("csv", "--table", table))
            self.assertEqual(list(rows[0]),
                             [row[1] for row in self.query(f"PRAGMA table_info({table})")])
            self.assertEqual([list(row.values()) for row in rows], [
                [f"{cell:.6g}" if isinstance(cell, float) else "" if cell is None else str(cell)
                 for cell in row] for row in self.query(f"SELECT * FROM {table}")])
        self.assertEqual(self.report("csv"), self.report("csv", "--table", "timings"))

    def test_the_csv_of_verify_is_its_verifications(self):
        rows = csv_rows(self.everyply("verify", "--game", "coins", "--format", "csv").stdout)
        self.assertEqual([row["status"] for row in rows], ["pass", "pass"])


class Findings(stored.Case):
    def findings(self, **times):
        """The findings once each strategy has this (ns, rank)."""
        for strategy, (ns, rank) in times.items():
            self.set_time(strategy, ns, rank, "workload != 'positions'")
        self.query("UPDATE run SET compiler = 'cc 9'")
        return " ".join(self.report("text").split("\nFindings\n")[1].split())

    def test_the_magic_square_is_judged_honestly(self):
        for magic, bitmask, prime, answer, detail in (
            ((10, 1), (20, 2), (30, 3), "is faster",
             "is faster than bitmask (20.0 ns) and prime"),
            ((30, 3), (10, 1), (20, 2), "is not faster",
             "is slower than bitmask (10.0 ns) and prime"),
            ((20, 2), (10, 1), (30, 3), "beats only one of its two rivals",
             "is slower than bitmask (10.0 ns) and is faster than prime"),
            ((10, 1), (11, 1), (30, 3), "beats only one of its two rivals",
             "cannot be told apart from bitmask (11.0 ns) and is faster than prime"),
            ((11, 1), (10, 1), (12, 3), "is not measurably faster",
             "cannot be told apart from bitmask (10.0 ns) and prime"),
        ):
            self.assertIn(f"The magic square {answer} on games of tictactoe. In theory it saves "
                          "comparisons. With cc 9, "
                          f"magic ({magic[0]}.0 ns) {detail} ({prime[0]}.0 ns).",
                          self.findings(magic=magic, bitmask=bitmask, prime=prime))

    def test_nothing_is_said_of_a_strategy_that_was_not_timed(self):
        self.query("DELETE FROM timing WHERE strategy IN ('magic', 'simulate')")
        self.assertNotRegex(self.findings(), "magic|simulat")

    def test_the_simulation_depends_on_the_compiler(self):
        self.assertIn("That is with cc 9; a compiler may turn the simulation", self.findings())

    def test_a_win_has_its_length_and_no_sign_of_a_draw(self):
        """X wins 2x2 with two in a row by its second mark."""
        self.everyply("solve", "--game", "2x2k2")
        self.assertIn("the first player wins 2x2k2. The game lasts 3 moves: 2 by the first player "
                      "and 1 by the second.", self.findings())
        page = Page(self.report("html"))
        self.assertEqual([each["class"] for tag, each in page.tags if tag == "li"], ["won"])
        self.assertIn("A wins in 3 moves (both players' moves count).", page.text)

    def test_the_gravest_status_comes_first(self):
        right = "right on all 549,945 move sequences"
        for status, finding, answer in (
            ("pass", f"All 3 strategies are {right} of tictactoe.", "Yes, on every case.\n"),
            ("skipped", f"bitmask and prime are {right} of tictactoe. magic was skipped.",
             "Yes, on every case. 1 check was skipped."),
            ("unproved", "magic gave no wrong answer, but is unproved on tictactoe.",
             "No answer was wrong. Only some cases were tried on tictactoe."),
            ("error", "magic broke down on tictactoe.", "No: 1 of 5"),
            ("fail", f"magic is wrong on tictactoe. bitmask and prime are {right}.", "No: 1 of 5"),
        ):
            self.query("UPDATE verification SET status = ? WHERE strategy = 'magic'", status)
            self.assertTrue(self.findings().startswith(f"- {finding} "), self.findings())
            self.assertIn(f"Do all strategies agree? {answer}", self.report("markdown"))

    def test_the_short_answer_names_the_boards_that_were_only_sampled(self):
        self.add_boards(["4x4k4", "6x7k4", "8x8k5"])
        self.query("UPDATE verification SET finding = 'replay_sampled' WHERE game = '4x4k4'")
        self.query("UPDATE verification SET status = iif(strategy = 'prime', 'skipped', 'unproved')"
                   " WHERE game IN ('6x7k4', '8x8k5')")
        self.assertIn("agree? No answer was wrong. Only some cases were tried on 6x7k4, 8x8k5. The "
                      "loop that gets timed was only sampled on 4x4k4. 2 checks were skipped.\n",
                      self.report("markdown"))

    def test_what_is_unproved_never_claims_every_case(self):
        self.query("UPDATE verification SET status = 'unproved', method = 'merge', cases = NULL")
        self.assertIn("All 3 strategies gave no wrong answer, but are unproved", self.findings())
        self.assertIn("| magic | unproved | merge | - |", self.report("markdown"))

    def test_a_long_tie_is_counted(self):
        self.query("UPDATE timing SET strategy = 'fourth' WHERE strategy = 'floor'")
        self.query("UPDATE timing SET rank = 1")
        self.assertRegex(self.findings(), r"- \w+, \w+, \w+ and 1 more tie for fastest on games")


class Trend(stored.Case):
    def trend(self, title, run="latest"):
        section = self.report("markdown", run).split("## Across runs")[1]
        return section.split(f"### {title}\n")[1].split("\n#")[0]

    def runs(self, title):
        return [row[0] for row in markdown_rows(self.trend(title))[2:]]

    def test_only_comparable_runs_are_shown(self):
        self.repeat_run(5)
        self.query("UPDATE run SET quick = id = 1")
        self.query("UPDATE run SET cpu = 'another' WHERE id = 2")
        self.query("UPDATE run SET vectors = 'another' WHERE id = 3")
        self.query("UPDATE timing SET max = 50 WHERE run = 4 AND game = 'coins'")
        self.query("UPDATE run SET compiler = 'cc 9', flags = '-O1' WHERE id = 5")
        self.assertEqual(self.runs("tictactoe, games"), ["run 1 q", "run 4", "run 5†", "run 6"])
        self.assertEqual(self.runs("coins, pairs"), ["run 1 q", "run 5†", "run 6"])
        self.assertIn("† Run 5 was built with cc 9 -O1.", self.trend("coins, pairs"))

    def test_each_time_is_under_its_strategy(self):
        self.repeat_run(2)
        self.query("UPDATE timing SET ns = 100 * run + length(strategy)"
                   " WHERE \"order\" = 'shuffled'")
        self.query("DELETE FROM timing WHERE run = 2 AND strategy = 'formula'")
        names, _, *rows = markdown_rows(self.trend("coins, pairs"))
        columns = dict(zip(names, zip(*rows)))
        self.assertEqual(columns["simulate"], ("108", "208", "308"))
        self.assertEqual(columns["formula"], ("107", "-", "307"))

    def test_later_runs_do_not_change_a_report(self):
        self.repeat_run(1)
        before = self.report("html", 2)
        self.repeat_run(1)
        self.assertIn("Across runs", before)
        self.assertEqual(self.report("html", 2), before)


class HostileText(stored.Case):
    def setUp(self):
        super().setUp()
        self.make_hostile()
        self.query("UPDATE timing SET rank = 1 WHERE rank > 1")  # so that a finding names each
        self.repeat_run(1)
        self.query("UPDATE run SET label = (SELECT label FROM run WHERE id = 1)")

    def test_no_format_has_a_control_code(self):
        commands = [("history",), ("history", "--format", "json"),
                    ("report", "--format", "csv", "--table", "verifications")]
        commands += [("report", "--format", name)
                     for name in ("text", "json", "html", "markdown", "csv", "gbench")]
        for command in commands:
            self.everyply(*command, "--output", "out")
            text = (self.folder / "out").read_bytes().decode()
            self.assertIn("onerror", text, command)
            self.assertNotRegex(text, "[\x00-\x09\x0b-\x1f\x7f-\x9f]", command)

    def test_no_format_lets_a_name_turn_the_text_round(self):
        self.query("UPDATE verification SET strategy = ? WHERE strategy = 'magic'",
                   "a\u202e\u2066\u200f\u061c\u2028z")
        for name in "text", "html", "markdown", "csv":
            table = ["--table", "verifications"] if name == "csv" else []
            self.assertIn("a?????z", self.report(name, *table, 1))
        self.assertIn(r"a\u202e", self.report("json", 1).lower())

    def as_failure_and_error(self, format_name):
        """A failure's reason is set as prose, and an error's as a block."""
        failure = self.report(format_name)
        self.query("UPDATE verification SET status = 'error' WHERE status = 'fail'")
        return failure + self.report(format_name)

    def test_html(self):
        source = self.as_failure_and_error("html")
        page = Page(re.sub("<code>e</code>", "`e`", source))
        self.assertNotIn("img", [tag for tag, _ in page.tags])
        self.assertEqual(page.text.count(HOSTILE), source.count("onerror"))
        self.assertIn("```\n</pre><img>", page.text)
        self.assertIn("timed by <i>=timer", page.text)

    def test_markdown(self):
        text = self.as_failure_and_error("markdown").replace("'e'", r"\`e\`")
        self.assertIn("\n\n    ```\n    </pre><img>\n", text)
        lines = [line for line in text.splitlines() if "onerror" in line]
        self.assertGreater(len(lines), 10)
        for line in lines:
            self.assertIn(HOSTILE, html.unescape(re.sub(r"\\(.)", r"\1", line)))
            bold = r"^- \*\*|\.\*\*(?= |$)|\*\*[\w ,]+\*\*"
            unescaped = re.sub(rf"\\.|{bold}|^\| | \|(?= |$)", "", line)
            self.assertNotRegex(unescaped, r"[<>*_`\[\]|]")

    @unittest.skipUnless(shutil.which("cmark-gfm"), "needs the package cmark-gfm")
    def test_markdown_as_github_renders_it(self):
        self.query("UPDATE analysis SET run = 2")
        source = self.report("markdown")
        page = Page(subprocess.run(["cmark-gfm", "--unsafe", "-e", "table", "-e", "strikethrough"],
                                   input=source, capture_output=True, text=True, check=True).stdout)
        self.assertFalse({tag for tag, _ in page.tags} & {"img", "a", "i", "em", "del"})
        self.assertEqual(page.text.replace("'e'", "`e`").count(HOSTILE), source.count("onerror"))
        self.assertEqual(len(page.rows), len(markdown_rows(source)) - source.count("\n| --- "))

    def test_csv(self):
        for table in "timings", "verifications":
            rows = csv_rows(self.report("csv", "--table", table))
            self.assertIn(f"'{HOSTILE}?[31m???", [row["strategy"] for row in rows])
            for row in rows:
                self.assertNotIn(None, row)
                for field in row.values():
                    self.assertNotRegex(field, r"^\s*[-=+@]")

    def test_json_keeps_the_text_exactly(self):
        self.assertEqual(json.loads(self.report("gbench"))["context"]["label"],
                         HOSTILE + stored.CONTROLS)

    def test_a_real_label_and_file_name(self):
        label = "x'); DROP TABLE run; -- <b>"
        name = self.write("@<img>|x.c",
                          "#include <everyply/strategy.h>\n<script>alert(1)</script>\n")
        self.everyply("verify", name, "--game", "3x3", "--label", label, status=1)
        page = Page(self.report("html", label))
        for text in label, name, "<script>alert(1)</script>":
            self.assertIn(text, page.text)
        self.assertEqual(csv_rows(self.report("csv", label))[0]["strategy"], "'" + name)


if __name__ == "__main__":
    support.main()
