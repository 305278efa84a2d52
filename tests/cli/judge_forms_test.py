"""The forms that programs write cases in, and the rule that a case is never invented."""
import csv
import gzip
import io
import json
import random
import subprocess

import judging
import support

WON, OPEN = ["XXX", "OO.", "..."], ["X..", ".O.", "..."]
GAME = [[0, 0], [1, 1]]


def rows(board):
    return [board[0:3], board[3:6], board[6:9]]


def coded(board, marks=(1, -1, 0)):
    return [marks["XO.".index(mark)] for mark in board]


def numbered(board):
    return [cell + 1 if mark == "." else mark for cell, mark in enumerate(board)]


def lines(items, header=None):
    return "".join(f"{item}\n" for item in ([header] if header else []) + list(items))


def joined(items, separator=","):
    return separator.join(map(str, items))


def numpy(items):
    """Prints nested lists as NumPy does."""
    if not isinstance(items[0], list):
        return "[" + " ".join(f"{n:2}." for n in items) + "]"
    return "[" + ("\n\n " if isinstance(items[0][0], list) else "\n ").join(map(numpy, items)) + "]"


def by_column(table):
    return json.dumps({name: dict(enumerate(column)) for name, column in table.items()})


def split(table):
    data = list(zip(*table.values()))
    return json.dumps({"columns": list(table), "index": list(range(len(data))), "data": data})


def with_schema(table):
    fields = [{"name": name, "type": "string"} for name in ("index", *table)]
    return json.dumps({
        "schema": {"fields": fields, "primaryKey": ["index"], "pandas_version": "1.4.0"},
        "data": [{"index": n, **dict(zip(table, row))}
                 for n, row in enumerate(zip(*table.values()))]})


def as_csv(records, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(records)
    return out.getvalue()


def typed(items, name):
    """Prints a list of scalars as NumPy 2 does."""
    return "[" + ", ".join(f"np.{name}({item!r})" for item in items) + "]"


def log(games):
    return [(number, ply, cell) for number, game in enumerate(games)
            for ply, cell in enumerate(game)]


ARFF = "@relation t\n" + lines(f"@attribute c{n} {{b,x,o}}" for n in range(9)) + "@data"

BOARD_FORMS = {
    "lines": lines,
    "rows with spaces": lambda bs: lines(json.dumps(rows(b.replace(".", " "))) for b in bs),
    "slashes": lambda bs: lines("/".join(rows(b.replace(".", " "))) for b in bs),
    "grids": lambda bs: lines("\n".join(rows(b)) + "\n" for b in bs),
    "ruled grids": lambda bs: lines("\n---+---+---\n".join(
        " " + " | ".join(row) + " " for row in rows(b.replace(".", " "))) + "\n" for b in bs),
    "transcript": lambda bs: lines(f"Game #{n}\nMoves: {n % 9}\nScore: 3-1\n" + "\n".join(
        "|".join(row) for row in rows(b)) for n, b in enumerate(bs)),
    "numbered grids": lambda bs: lines(
        lines(joined(row, " | ") for row in rows(numbered(b))) for b in bs),
    "numbered JSON": lambda bs: json.dumps([{"state": numbered(b)} for b in bs]),
    "numbered lines": lambda bs: lines(joined(numbered(b)) for b in bs),
    "numbers": lambda bs: lines(joined(coded(b, (1, 2, 0))) for b in bs),
    "table": lambda bs: lines((f"{n},{n % 5},{joined(coded(b))},1" for n, b in enumerate(bs)),
                              "episode,step," + joined(f"c{n}" for n in range(9)) + ",reward"),
    "states": lambda bs: lines((f"0,{n},{b},{n % 9}" for n, b in enumerate(bs)),
                               "episode,step,state,action"),
    "keys": lambda bs: json.dumps({b: {"4": 0.5, "8": 1} for b in bs}),
    "nested keys": lambda bs: json.dumps({"q": {str(tuple(coded(b))): [0] * 9 for b in bs}}),
    "states and actions": lambda bs: json.dumps({str((b, 4)): 0.0 for b in bs}),
    "NumPy rows": lambda bs: lines(numpy(coded(b)) for b in bs),
    "NumPy grids": lambda bs: lines(numpy(rows(coded(b))) for b in bs),
    "NumPy matrix": lambda bs: numpy([coded(b) for b in bs]),
    "NumPy stack": lambda bs: numpy([rows(coded(b)) for b in bs]),
    "NumPy arrays": lambda bs: lines("array(" + str(rows(coded(b))).replace("], ", "],\n    ") +
                                     ", dtype=int8)" for b in bs),
    "pandas": lambda bs: by_column({"n": range(len(bs)), "board": bs}),
    "pandas cells": lambda bs: by_column({f"c{n}": [b[n] for b in bs] for n in range(9)}),
    "pandas split": lambda bs: split({"n": range(len(bs)), "board": bs}),
    "pandas split cells": lambda bs: split({n: [coded(b)[n] for b in bs] for n in range(9)}),
    "pandas table": lambda bs: with_schema({"board": bs}),
    "NumPy 2 numbers": lambda bs: lines(typed(coded(b), "int64") for b in bs),
    "NumPy 2 strings": lambda bs: lines(
        "{'board': " + typed(b.replace(".", " "), "str_") + ", 'won': np.False_}" for b in bs),
    "bytes": lambda bs: lines(joined(m.encode() for m in b.replace(".", "b")) for b in bs),
    "lists of bytes": lambda bs: lines([m.encode() for m in b.replace(".", " ")] for b in bs),
    "quoted grids": lambda bs: as_csv([("board", "a\nnote")] +
                                      [(numpy(rows(coded(b))), "") for b in bs]),
    "quoted grids alone": lambda bs: as_csv((("\n".join(rows(b)), "a\n\nnote") for b in bs),
                                            delimiter=";"),
    "ARFF": lambda bs: lines((joined(b.replace(".", "b")) + ", {2} % a, b" for b in bs), ARFF),
    "sparse ARFF": lambda bs: lines(("{" + joined(f"{n} {m}" for n, m in enumerate(b) if m != ".") +
                                     "}" for b in bs), ARFF),
}

GAME_FORMS = {
    "cells": lambda gs: lines(joined(g, " ") for g in gs),
    "LeetCode": lambda gs: lines(json.dumps([divmod(c, 3) for c in g]) for g in gs),
    "padded": lambda gs: lines((joined(g + ["?"] * (9 - len(g))) for g in gs),
                               joined(f"move{n}" for n in range(1, 10))),
    "by episode": lambda gs: lines((f"{n},{c},0" for n, _, c in log(gs)), "episode,action,reward"),
    "by step": lambda gs: lines((f"{p + 1},{c // 3},{c % 3}" for _, p, c in log(gs)),
                                "step,row,col"),
    "by full move": lambda gs: lines(
        (f"g{n};{p // 2 + 1};{'XO'[p % 2]};{c}" for n, p, c in log(gs)),
        "game;move;player;position"),
    "bare lists": lambda gs: json.dumps(
        [[{"row": c // 3, "col": c % 3} for c in g] for g in gs]),
    "object lines": lambda gs: lines(json.dumps({"game_id": n, "move": divmod(c, 3)})
                                     for n, _, c in log(gs)),
    "lists": lambda gs: json.dumps([{"moves": [{"cell": c} for c in g]} for g in gs], indent=1),
    "lines of lists": lambda gs: lines(json.dumps({"moves": [{"cell": c} for c in g]}) for g in gs),
    "pandas log": lambda gs: by_column(dict(zip(("game", "ply", "cell"), zip(*log(gs))))),
    "pandas split log": lambda gs: split(dict(zip(("game", "ply", "cell"), zip(*log(gs))))),
    "NumPy 2 pairs": lambda gs: lines(
        "[" + ", ".join(typed(divmod(c, 3), "int64") for c in g) + "]" for g in gs),
}


class RoundTrips(judging.Case):
    """Whatever form a list is written in, it reads back the same or is refused with a cause."""

    def check(self, forms, make, spell):
        chance = random.Random(16)
        for name, write in forms.items():
            for size in 1, 2, 3, 9, 30:
                cases = make(chance, size)
                text = write(cases)
                path = self.write("cases", text)
                process = self.start("judge", "--file", path, "--format", "json")
                out, err = process.communicate(timeout=60)
                with self.subTest(form=name, text=text, said=err):
                    if process.returncode == 2 and size < 9:  # a few cases can be ambiguous
                        self.assertRegex(err, r"everyply: .*--\w+")
                        continue
                    self.assertEqual(process.returncode, 0)
                    self.assertEqual([case["input"] for case in json.loads(out)["judgements"]],
                                     [spell(case) for case in cases])

    def test_boards(self):
        def make(chance, size):
            boards = (judging.board_of(judging.random_game(chance)) for _ in range(size))
            return list(dict.fromkeys(boards))
        self.check(BOARD_FORMS, make, rows)

    def test_games(self):
        def make(chance, size):
            """Cell 0 is among them, since a file without 0 or 9 does not show its base."""
            games = [judging.random_game(chance) for _ in range(size)]
            return games if any(0 in game for game in games) else make(chance, size)
        self.check(GAME_FORMS, make, lambda game: [list(divmod(cell, 3)) for cell in game])


class Samples(judging.Case):
    def test_results(self):
        for name, results in (
                ("boards-with-spaces.txt", "Pending Invalid Pending"), ("move-objects.json", "A"),
                ("numbered-header.csv", "A B Draw"), ("numbered-empties.json", "A Pending Draw"),
                ("transcript.txt", "Pending Pending")):
            self.assertEqual(self.results(judging.form(name), status=int("Invalid" in results)),
                             results.split(), name)
        for name in ("numpy-print.txt", "numpy-floats.txt", "pandas-columns.json",
                     "stray-quotes.csv"):
            self.assertEqual(self.inputs(judging.form(name)), [WON, OPEN], name)

    def test_values(self):
        for name, values in (("to-move.csv", "B Draw"), ("o-starts.csv", "Draw Draw Draw B"),
                             ("q-table.json", "Draw Draw Draw")):
            self.assertEqual([case["value"] for case in self.judge(judging.form(name))],
                             values.split(), name)
        self.assertEqual(self.judge(judging.form("move-per-row.csv"), "--base", 1)[0]["value"], "A")

    def test_arff(self):
        for name in "tab.arff", "sparse.arff", "comment.arff":
            self.assertEqual(self.inputs(judging.form(name), "--expect", "class"), [WON, OPEN])
        text = "@relation t\n@attribute n string\n@attribute board string\n@data\n"
        self.assertEqual(self.inputs(text + "'it\\'s, 5%','XXX\\nOO.\\n...',{3}\n"), [WON])


class Python(judging.Case):
    def test_types_around_labels_turns_and_moves(self):
        text = "board,class,turn,move\nb'O........',b'negative',np.str_('X'),np.int64(4)\n"
        (case,) = self.judge(text, "--expect", "class", "--move", "move", "--base", 0)
        self.assertEqual((case["value"], case["label_agrees"], case["move_keeps_value"]),
                         ("Draw", True, True))

    def test_numpy_in_an_argument(self):
        out = self.everyply("judge", typed(coded("XXXOO...."), "int8"), "--format", "json").stdout
        self.assertEqual(json.loads(out)["judgements"][0]["input"], WON)

    def test_other_calls_are_not_their_arguments(self):
        self.assertEqual(self.inputs("0 4\n0 4\n[0, np.ones(4)]\n[0, np.float32(4.5)]\n", status=1),
                         [GAME, GAME, None, None])

    def test_a_mark_b_is_no_prefix(self):
        text = "['b' 'b' 'b' 'a' 'a' ' ' ' ' ' ' ' ']\n['b,b,b','a,a, ',' , , ']\n"
        self.assertEqual(self.inputs(text, "--marks", "b,a, "), [WON] * 2)

    def test_a_split_table(self):
        table = {"columns": ["id", "board"], "data": [[1, "XXXOO...."], ["X...O...."],
                                                      [3, "X...O....", 4], [4, "X...O...."]]}
        self.assertEqual(self.inputs(json.dumps({"table": table}), status=1),
                         [WON, None, None, OPEN])
        table = {"columns": ["q"], "index": ["XXXOO....", "X...O...."], "data": [[0.5], [0.25]]}
        self.assertEqual(self.inputs(json.dumps(table), "--column", "index"), [WON, OPEN])
        table = {"columns": ["left", "centre", "right"], "data": [list(row) for row in WON]}
        self.assertEqual(self.inputs(json.dumps(table), "--column", "data"), [WON])
        self.assertIn("has no cases", self.refusal('{"columns":["board"],"index":[],"data":[]}'))

    def test_json_that_is_cut_short(self):
        for whole in '[{"board":"X........"},\n{"board":"XO......."}]', '["X........", "0 4"]':
            for length in range(3, len(whole)):
                self.assertIn("ends too soon", self.refusal(whole[:length]), whole[:length])
        self.assertEqual(self.inputs("[[0,0],[1,1]", status=1), [None])


class Text(judging.Case):
    def test_utf16_with_a_byte_order_mark(self):
        for code in "utf-16-le", "utf-16-be":
            text = "\ufeffboard,note\r\nXXXOO....,\U0001F600\r\n".encode(code)
            self.assertEqual(self.inputs(text), [WON])
            self.assertIn("is damaged", self.refusal(text[:-1]))
            self.assertIn("is damaged", self.refusal(text[:-6] + text[-4:]))

    def test_nothing_is_broken_where_the_file_is_read_in_parts(self):
        """Some row meets the end of a part at each of its bytes, since its length is odd."""
        row = "np.int64(4),\U0001F600x\r\n"
        for code in "utf-8", "utf-16":
            text = "moves,note\r\n" + row * 2**15
            out = self.everyply("judge", "--file", self.write("cases", text.encode(code)),
                                "--column", "moves", "--base", 0).stdout
            self.assertIn("32769  Pending  Draw     [[1,1]]", out)
            self.assertTrue(out.endswith("32,768 cases: 32,768 Pending.\n"), out[-200:])

    def test_the_cure_for_another_encoding_works(self):
        dotted = "X\xb7\xb7\xb7O\xb7\xb7\xb7\xb7\n"
        for text, code in (("X...O....\n", "utf-16-le"), (dotted, "cp1252"),
                           ("board,n\n" + dotted * 3, "cp1252")):
            message = self.refusal(text.encode(code))
            self.assertIn("not UTF-8", message)
            cure = message[message.index("iconv -f"):].split()[:5]
            cured = subprocess.run([word.rstrip(".") for word in cure], input=text.encode(code),
                                   capture_output=True, check=True).stdout
            self.assertEqual(self.inputs(cured)[-1], OPEN)

    def test_a_stray_byte_spoils_only_the_case_that_it_is_in(self):
        good, bad = self.judge(b"board,by\nXXXOO....,Jos\xe9\nX\xa0.......,Ann\n", status=1)
        self.assertEqual(good["input"], WON)
        self.assertIn("not UTF-8", bad["reason"])

    def test_what_is_not_text(self):
        for content in (gzip.compress(b"0 4"), random.Random(1).randbytes(5000),
                        "0 4".encode("utf-32"), "0 4".encode("utf-16-be")):
            self.assertIn("not UTF-8", self.refusal(content))

    @support.slow
    def test_endless_input(self):
        self.assertIn("limit of 1.0 GB for a pipe", self.refused("judge", "--file", "/dev/zero"))


class Logs(judging.Case):
    def test_the_player_says_who_starts_and_the_last_row_has_the_label(self):
        moves = zip("OXOXO", (0, 3, 1, 4, 2), ("", "", "", "", "O"))
        (case,) = self.judge(lines(map(joined, moves), "player,cell,winner"), "--expect", "winner")
        self.assertEqual((case["result"], case["label_agrees"]), ("B", True))

    def test_a_label_beside_a_list_of_moves(self):
        moves = [{"cell": cell} for cell in (0, 3, 1, 4, 2)]
        games = [{"winner": "X", "moves": moves}, {"moves": moves}, {"moves": moves, "winner": "O"}]
        for text in json.dumps(games), lines(map(json.dumps, games)):
            for option in "--expect", "--expect-value":
                cases = self.judge(text, option, "winner", status=1)
                self.assertEqual([case["label_agrees"] for case in cases], [True, False, False])

    def test_a_game_named_in_full_width_digits_is_the_same_game(self):
        self.assertEqual(self.inputs("game,cell\n1,0\n\uff11,4\n"), [GAME])

    def test_a_game_with_a_move_missing_is_invalid(self):
        for text, cause in (("game,step,cell\n1,1,0\n1,2,4\n2,1,0\n2,3,4\n", "skip one"),
                            ("game,step,cell\n1,1,0\n1,2,4\n2,5,0\n2,6,4\n", "skip one"),
                            ("game,side,cell\n1,X,0\n1,O,4\n2,X,0\n2,X,4\n", "moves twice"),
                            ("game,cell\n1,0\n1,4\n2,0\n2,\n2,4\n", "is missing")):
            good, bad = self.judge(text, status=1)
            self.assertEqual(good["input"], GAME)
            self.assertIn(cause, bad["reason"])

    def test_a_row_without_its_game(self):
        for missing in "", "NaN":
            self.assertEqual(self.inputs(f"game,cell\n1,0\n{missing},4\n"), [GAME])
            text = f"game,cell\n{missing},8\n1,0\n1,4\n2,0\n2,4\n"
            self.assertEqual(self.inputs(text, status=1), [None, GAME, GAME])

    def test_interleaved_games_are_refused(self):
        self.assertIn("sort the rows", self.refusal("game,cell\n1,0\n2,4\n1,4\n2,0\n"))

    def test_the_column_can_be_named(self):
        self.assertEqual(self.inputs("game,at\n1,0\n1,4\n", "--column", "at"), [GAME])
        self.assertEqual(self.inputs("game,one,two\n1,0,4\n2,0,4\n", "--column", "one,two"),
                         [GAME] * 2)


class NothingIsInvented(judging.Case):
    def test_other_numbers(self):
        for text in ("episode,step,reward\n0,1,2\n0,2,3\n", "wins,draws,losses\n1,2,3\n4,5,6\n",
                     "score1,score2,score3\n1,2,3\n", "game,action\n1,4\n2,0\n",
                     "move1_row,move1_col,move2_row,move2_col\n0,1,2,0\n",
                     "x1,y1,x2,y2\n0,1,2,3\n", "trial,t,action\n1,0,4\n1,2,0\n",
                     "episode,loss,epsilon,steps\n1,3,1,5\n", "5.1,3.5,1\n4.9,3.2,1\n",
                     "Wins: 3\nLosses: 2\nMoves: 5\n", "to_move\nO\nX\n",
                     "f1,g2,h3\n1,0,0\n1,1,0\n2,1,0\n", "23,45,12\n31,18,77\n64,20,33\n",
                     "Some prose.\nIt has 2 lines.\n0 4 is no game here\n"):
            self.assertRegex(self.refusal(text), "--column|--game", text)

    def test_each_players_moves_are_one_game(self):
        self.assertEqual(self.results("X1,O1,X2,O2,X3\n0,3,1,4,2\n"), ["A"])
        header = joined(f"Move {n + 1}-{'XO'[n % 2]} (Row-Col)" for n in range(6))
        self.assertEqual(self.results(header + "\n0-0,0-1,1-0,0-2,2-0,---\n"), ["A"])

    def test_boards_between_bars_are_not_one_drawn_board(self):
        self.assertEqual(self.inputs("X  |   |   \n   | X |   \n   |   |  X\n"),
                         [["X..", "...", "..."], ["...", ".X.", "..."], ["...", "...", "..X"]])

    def test_a_damaged_case_is_no_note(self):
        self.assertEqual(self.inputs("board: XOZ......\nmoves: 0 4\n", status=1), [None, GAME])

    def test_illegal_cases_are_still_cases(self):
        self.assertEqual(self.results("XX.......\n0 0\n4 4\n", status=1), ["Invalid"] * 3)
        for text in ("XOZ......\n", "XO.X..O.\nXO\n", '{"board": "XOZ......"}', "0 12\n0 13\n",
                     "[[0,0],[3,3]]\n[[0,5]]\n[[0,0],[0,7]]\n", "a1 z9\n" * 3):
            self.assertEqual(set(self.results(text, status=1)), {"Invalid"}, text)

    def test_moves_after_a_name_are_games_only_if_nothing_else_is_a_case(self):
        self.assertEqual(self.inputs("Ann: 0 4 8\nBob: 0 4\n"), [GAME + [[2, 2]], GAME])
        for board in "X..\n.O.\n...", "Board: X...O....":
            text = f"Free cells: 1 2 3\n{board}\nYour move: (1,2)\nAI plays: b2\n"
            self.assertEqual(self.inputs(text), [OPEN])


class UnknownNames(judging.Case):
    def test_columns_of_moves(self):
        for text in ("open,reply,follow\n0,4,8\n", "uno;dos;tres\na1;b2;c3\n",
                     "My games, spring, round two\n0,4,8\n"):
            self.assertEqual(self.inputs(text), [GAME + [[2, 2]]], text)

    def test_a_title_above_a_drawn_board(self):
        self.assertEqual(self.inputs("Boards, in class, May\nX,.,.\n.,O,.\n.,.,.\n"), [OPEN])

    def test_whole_games_under_the_name_of_a_group(self):
        for text in "name,episode\nq,0 4 8\n", '{"match": [[0,0],[1,1],[2,2]]}':
            self.assertEqual(self.inputs(text), [GAME + [[2, 2]]], text)


class SeveralFiles(judging.Case):
    def setUp(self):
        super().setUp()
        self.write("boards", "board,winner\nXXXOO....,X\nX...O....,Pending\n")
        self.write("games,2", "moves;winner\n9 5;Pending\n")
        self.write("faulty", "board,winner\nXX.......,X\nXXXOO....,O\n")
        self.write("cut", '[{"boa')

    def run_on(self, *words, status=0):
        return self.everyply("judge", "--expect", "winner", "--file", *words, status=status)

    def test_text_has_a_summary_of_each_and_a_total(self):
        out = self.run_on("boards", "faulty", "--file", "games,2", status=1).stdout
        self.assertRegex(out, r"(?s)^boards:\n  Line .*\nboards: 2 cases: 1 A, 1 Pending\.\n"
                              r".*\nfaulty:\n  Line .*Wrong labels: line 3\.\n\ngames,2:\n")
        self.assertTrue(out.endswith("\nTotal of 3 files: 5 cases: 2 A, 2 Pending, 1 Invalid.\n"
                                     "Labels: 3 right, 1 wrong.\nWrong labels: 1.\n"), out)

    def test_json(self):
        output = json.loads(self.run_on("cut", "boards", "faulty", "--format", "json",
                                        status=1).stdout)
        self.assertEqual([(case["file"], case["line"]) for case in output["judgements"]],
                         [("boards", 2), ("boards", 3), ("faulty", 2), ("faulty", 3)])
        keys = "cases", "A", "Pending", "Invalid", "labels_right", "labels_wrong"
        self.assertEqual([[summary[key] for key in keys]
                          for summary in output["summaries"] + output["totals"]],
                         [[0] * 6, [2, 1, 1, 0, 2, 0], [2, 1, 0, 1, 0, 1], [4, 2, 1, 1, 2, 1]])
        self.assertEqual([(summary["file"], summary["refusal"]) for summary in output["summaries"]],
                         [("cut", "cut is not valid JSON: it ends too soon"), ("boards", None),
                          ("faulty", None)])

    def test_csv_names_the_file_of_each_row(self):
        out = self.run_on("boards", "games,2", "--format", "csv").stdout
        self.assertEqual([(row["file"], row["result"]) for row in csv.DictReader(io.StringIO(out))],
                         [("boards", "A"), ("boards", "Pending"), ("games,2", "Pending")])

    def test_one_file_has_no_name_or_total(self):
        output = json.loads(self.run_on("boards", "--format", "json").stdout)
        self.assertEqual(list(output), ["format", "judgements"])
        self.assertFalse({"file", "refused_tries"} & set(output["judgements"][0]))

    def test_a_refused_file_hides_no_other(self):
        result = self.run_on("missing", "boards", "cut", status=2)
        self.assertIn("Total of 1 of the 3 files: 2 cases", result.stdout)
        self.assertRegex(result.stderr, "(?s)cannot read missing.*cut is not valid JSON")
        output = json.loads(self.run_on("missing", "cut", "--format", "json", status=2).stdout)
        self.assertEqual((output["judgements"], len(output["summaries"])), ([], 2))

    def test_the_output_replaces_no_input_and_waits_for_a_result(self):
        self.assertIn("overwrite an input",
                      self.run_on("boards", "faulty", "--output", "faulty", status=2).stderr)
        self.assertIn("not both", self.run_on("boards", "--output", "cut", "faulty",
                                              status=2).stderr)
        self.run_on("missing", "cut", "--output", "faulty", status=2)
        self.assertIn("faulty: 2 cases", self.run_on("faulty", "boards", status=1).stdout)


class Messages(judging.Case):
    def test_refused_tries_are_counted(self):
        tries = [(1, 1, 1), (2, 1, 1), (2, 0, 4), (2, 3, 3)]
        text = json.dumps({"moves": [dict(zip(("player", "row", "col"), one)) for one in tries]})
        (case,) = self.judge(text)
        self.assertEqual((case["input"], case["refused_tries"]), ([[0, 0], [2, 2]], 2))
        self.assertIn("Refused tries: 2, in 1 game.", self.said)

    def test_cases_that_share_a_line_are_named(self):
        table = {"         ": "Pending", "    O    ": "", "XXXOO    ": "B", "XX  OO O ": ""}
        self.judge(json.dumps(table), "--expect", "value", status=1)
        self.assertIn("Invalid: ' O ' and 'XX OO O ', on line 1.", self.said)
        self.assertIn('Wrong labels: ["XXX","OO.","..."], on line 1.', self.said)

    def test_long_marks_are_stated_whole(self):
        marks = "Player One", "Player Two", "Empty Square"
        self.judge(joined(coded("X...O....", marks)), "--marks", joined(marks))
        self.assertIn("written Player One,Player Two,Empty Square.", self.said)

    def test_numbers_that_fit_nothing_are_reported_as_moves(self):
        self.assertIn("cell 12, is off the 3x3 board", self.refusal("0 12\n0 13\n0 14\n"))

    def test_comments_are_counted_once(self):
        self.judge("# games\n0 4\n")
        self.assertIn("Skipped as comments: line 1.", self.said)

    def test_too_many_columns(self):
        text = lines([joined(["z"] * 299) + ",X........"], joined(f"k{n}" for n in range(300)))
        self.assertIn("limit of 256", self.refusal(text, "--column", "k299"))

    def test_escapes_in_keys(self):
        self.assertEqual(self.inputs('{"caf\\u00e9": "0 4"}', "--column", "café"), [GAME])
        self.assertEqual(self.inputs('{"XXX\\nOO.\\n...": 1}'), [WON])


if __name__ == "__main__":
    support.main()
