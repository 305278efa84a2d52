"""Files of cases: their containers, how a reading is chosen, labels and limits."""
import json
import os

import judging
import support

WON, OPEN = ["XXX", "OO.", "..."], ["X..", "...", "..."]
GAME = [[0, 0], [1, 1]]
COINS = "--game", "coins"


def sample(name):
    return (judging.DATA / name).read_bytes()


class Samples(judging.Case):
    def test_results(self):
        for name, results in (("games-pasted.txt", "A B Pending"),
                              ("games-from-one.txt", "Draw Pending A"),
                              ("boards-spaces.csv", "Pending A Pending"),
                              ("boards-grids.txt", "Draw A"),
                              ("boards-numeric.txt", "A B Pending")):
            self.assertEqual(self.results(sample(name)), results.split(), name)
        self.assertEqual(self.results(sample("coins-pasted.txt"), *COINS),
                         ["Alice", "Bob", "Alice"])

    def test_ambiguous(self):
        self.assertIn("line 1 is Pending (Draw) with --base 0, and A with --base 1",
                      self.refusal(sample("games-ambiguous.txt")))
        self.assertEqual(self.results(sample("games-ambiguous.txt"), "--base", 1), ["A"])

    def test_padded(self):
        cases = self.judge(sample("games-padded.csv"), status=1)
        self.assertEqual([(case["line"], case["result"]) for case in cases],
                         [(2, "Pending"), (3, "A"), (4, "Invalid")])
        self.assertIn("repeats the cell", cases[2]["reason"])

    def test_spreadsheet(self):
        cases = self.judge(sample("boards-spreadsheet.csv"), "--expect", "class", status=1)
        self.assertEqual([(case["line"], case["result"], case["label_agrees"]) for case in cases],
                         [(4, "A", True), (5, "B", True), (6, "Pending", False)])
        out = self.everyply("judge", "--file", "cases", "--expect", "class", status=1).stdout
        self.assertIn("wrong label 'TRUE'", out)
        self.assertIn("3 cases: 1 A, 1 B, 1 Pending.\nLabels: 2 right, 1 wrong.\n"
                      "Wrong labels: line 6.", out)


class Containers(judging.Case):
    def test_how_a_table_is_saved_changes_nothing(self):
        table = "id,Board,note\n1,XXXOO....,café\n\n2,X........,\n"
        forms = [table.replace(",", separator) for separator in (";", "\t", ", ", " | ")]
        forms += [table.replace("\n", end) for end in ("\r\n", "\r")]
        forms += [table.encode(code) for code in ("utf-8-sig", "utf-16", "latin-1")]
        forms += [table.lower(), table.rstrip(), "Endgames, week 2\nRows,2\n\n" + table,
                  table + ",,\n# the end\n", table.replace("café", '"a, ""b""\nc"'),
                  table.replace("café", '"unclosed'), table.replace("café", "a\0b :(")]
        for form in forms:
            self.assertEqual(self.inputs(form), [WON, OPEN], form)

    def test_boards_in_columns(self):
        rows = "x,x,x,o,o,b,b,b,b", "x,b,b,b,b,b,b,b,b"
        for header, row in (("", "{}"), ("", "{},positive"), ("", "17,{}"),
                            ("0,1,2,3,4,5,6,7,8", "{}"), ("a1,a2,a3,b1,b2,b3,c1,c2,c3", "{}"),
                            ("V1,V2,V3,V4,V5,V6,V7,V8,V9,V10", "{},true"),
                            ("player,TL,TM,TR,ML,MM,MR,BL,BM,BR,winner", "o,{},x")):
            text = header + "\n" + "".join(row.format(cells) + "\n" for cells in rows)
            for form in text, text.replace(",", " "):
                self.assertEqual(self.inputs(form), [WON, OPEN], form)
        self.assertEqual(self.inputs("r1,r2,r3\nXXX,OO ,   \n"), [WON])

    def test_names_give_the_order_of_columns(self):
        self.assertEqual(self.inputs("BR,BM,BL,MR,MM,ML,TR,TM,TL\n,,,,o,o,x,x,x\n"), [WON])
        self.assertEqual(self.inputs("move3,move2,move1\n?,4,0\n"), [GAME])
        self.assertEqual(self.inputs("y,x\n7,2\n", *COINS), [[2, 7]])

    def test_numbers_beside_the_games_are_not_games(self):
        for text in ("game,moves,length\n100,04,2\n101,031,3\n", '7,"0,4"\n8,"0,3,1"\n',
                     "score1,score2,m1,m2,m3\n1,0,0,4,\n0,1,0,3,1\n"):
            self.assertEqual(self.inputs(text), [GAME, [[0, 0], [1, 0], [0, 1]]], text)

    def test_a_title_is_no_header(self):
        for title in "My games", "Games, spring", "Week 3":
            for separator in " ", ",":
                self.assertEqual(self.inputs(f"{title}\n0{separator}4\n"), [GAME], title)
                self.assertIn("title: line 1", self.said)

    def test_arff(self):
        names = "".join(f"@ATTRIBUTE 'cell {i}' {{x,o,b}}\n" for i in range(9))
        text = f"% UCI\n@relation t\n{names}@attribute Class {{a}}\n@data\n"
        (case,) = self.judge(text + "x,x,x,o,o,b,b,b,b,'positive'\n", "--expect", "class")
        self.assertEqual((case["line"], case["input"], case["label_agrees"]), (14, WON, True))

    def test_grids(self):
        for text in ("XXX\nOO \n   \n\nX  \n   \n   \n", "XXX\nOO-\n---\nX--\n---\n---\n",
                     "X,X,X\nO,O,\n,,\n,,\nX,,\n,,\n,,\n",
                     "XXX\n---\nOO.\n---\n...\n\nX..\n...\n...\n",
                     "1 1 1\n2 2 0\n0 0 0\n\n1 0 0\n0 0 0\n0 0 0\n",
                     "┌─┬─┬─┐\n│X│X│X│\n├─┼─┼─┤\n│O│O│ │\n│ │ │ │\n└─┴─┴─┘\n"
                     "---------\n| X _ _ |\n| _ _ _ |\n| _ _ _ |\n---------\n"):
            self.assertEqual(self.inputs(text), [WON, OPEN], text)
        self.assertEqual(self.inputs("XXX\nOO.\n\nX..\n...\n...\n...\n\n---------\n", status=1),
                         [None, None, ["..."] * 3])

    def test_json(self):
        records = [{"id": 1, "input": {"board": WON}}, {"input": {"board": OPEN}, "id": 2}]
        for value in ([WON, OPEN], ["".join(WON), "".join(OPEN)], {"n": 2, "boards": [WON, OPEN]},
                      records, {"a": records[0], "b": {"id": 2, **records[1]}},
                      {"groups": [{"cases": records[:1]}, {"cases": records[1:]}]}):
            for text in json.dumps(value), "```json\n" + json.dumps(value, indent=2) + "\n```":
                self.assertEqual(self.inputs(text), [WON, OPEN], text)
        self.assertEqual(self.inputs("\n".join(map(json.dumps, records))), [WON, OPEN])
        self.assertEqual(self.inputs(json.dumps(GAME, indent=1)), [GAME])
        self.assertEqual(self.inputs('{"board": "\\u0058..\\/...\\/..."}'), [OPEN])
        self.assertEqual(self.inputs("[[2,7],[4,11]]", *COINS), [[2, 7], [4, 11]])

    def test_json_cases_have_their_lines(self):
        cases = self.judge('[\n"XXXOO....",\n\n"XX......."\n]', status=1)
        self.assertEqual([(case["line"], case["result"]) for case in cases],
                         [(2, "A"), (4, "Invalid")])

    def test_a_game_with_a_bad_move_is_not_a_list_of_games(self):
        self.assertEqual(self.inputs("[[0,1],[1,2,0],[2,0]]", status=1), [None])

    def test_one_bad_row_hides_no_other(self):
        for text in ("[[0,0],\n[[0,0],[1,1]]\n", "XOZ......\n0 4\n",
                     '{"moves": [[0,0]\n{"moves": "0 4"}\n', '{"id": 1}\n{"moves": "0 4"}\n',
                     '{"moves": "1", "moves": "2"}\n{"moves": "0 4"}\n',
                     "id,moves\n1,0,4\n2,0 4\n"):
            self.assertEqual(self.inputs(text, status=1), [None, GAME], text)
        self.assertEqual(self.inputs("2\nfoo\n4\n\n11\n5\n" + "2 7\n" * 2, *COINS, status=1),
                         [None, None, [4, 11], None, [2, 7], [2, 7]])

    def test_a_pipe_is_read_twice_and_leaves_nothing(self):
        text = "1 2\n" * 20000 + "9\n"
        result = self.everyply("judge", "--file", "-", stdin=text)
        self.assertIn("counted from 1", result.stderr)
        self.assertIn("20,001 cases: 20,001 Pending.", result.stdout)
        self.assertEqual(os.listdir(self.temporary), [])

    def test_a_closed_pipe_never_passes_cases_that_were_not_judged(self):
        process = self.start("judge", "--file", self.write("cases", "0 4\n" * 100000 + "0 0\n"))
        process.stdout.close()
        self.assertEqual(process.wait(60), 2)
        self.assertNotIn("everyply:", process.stderr.read())


class Readings(judging.Case):
    def test_the_fewest_invalid_cases_win(self):
        self.assertEqual(self.results("1 9\n5 9\n0 4\n", status=1),
                         ["Pending", "Pending", "Invalid"])
        self.assertIn("counted from 1", self.said)

    def test_codings(self):
        boards = [WON, OPEN, WON, ["XX.", "OOO", "X.."]]
        for marks in "1,-1,0", "1,2,0", "1,0,-1", "2,1,0", "0,1,2":
            code = dict(zip("XO.", marks.split(",")))
            text = "".join(",".join(code[cell] for cell in "".join(board)) + "\n"
                           for board in boards)
            self.assertEqual(self.inputs(text), boards, marks)
            self.assertIn(f"written {marks}", self.said)

    def test_numpy_numbers(self):
        self.assertEqual(self.inputs(" ".join(f"{n:.18e}" for n in [1] + [0] * 8)), [OPEN])

    def test_a_rare_coding_does_not_excuse_one_impossible_board(self):
        self.assertIn("O moved after X", self.everyply("judge", "111220200", status=1).stdout)

    def test_codings_that_tie(self):
        text = "1 1 0 -1 -1 -1 0 0 1\n"
        message = self.refusal(text)
        self.assertIn("B with --marks 1,-1,0, and Pending (A in 1) with --marks 1,0,-1", message)
        self.assertEqual(self.results(text, "--marks", "1,0,-1"), ["Pending"])

    def test_columns_that_tie(self):
        text = "before,after\nX........,XXXOO....\n"
        self.assertIn("(Draw) with --column before, and A with --column after", self.refusal(text))
        self.assertEqual(self.inputs(text, "--column", "AFTER"), [WON])
        self.assertIn("it has before and after", self.refusal(text, "--column", "later"))
        self.assertIn("--column 2,3", self.refusal("1,2,7\n", *COINS))
        self.assertEqual(self.inputs("1,0,4,7\n", "--column", "2-3"), [GAME])

    def test_row_numbers_without_a_header(self):
        self.assertEqual(self.inputs("".join(f"{n},0,4\n" for n in range(1, 12))), [GAME] * 11)

    def test_a_cell_too_many_is_not_part_of_the_label(self):
        row = "x,x,x,o,o,b,b,b,b,"
        self.assertEqual(self.inputs(f"{row}true\n{row}X wins\n{row}b,true\n", status=1),
                         [WON, WON, None])

    def test_a_tie_with_the_same_results_is_mentioned(self):
        self.assertEqual(self.results("4\n"), ["Pending"])
        self.assertIn("With --base 1 the results and values are the same", self.said)

    def test_lists_of_numbers_are_all_games_or_all_boards(self):
        self.assertEqual(self.inputs("0,4" + ",-1" * 7 + "\n1,0" + ",-1" * 7),
                         [GAME, [[0, 1], [0, 0]]])
        self.assertEqual(self.inputs("1 0 0 0 0 0 0 0 0\n" * 2 + "1 0 2\n", status=1),
                         [OPEN, OPEN, None])
        self.assertEqual(self.inputs("1 0 2\n", "--marks", "1,2,0", status=1), [None])

    def test_no_column_holds_cases(self):
        self.assertIn("--column", self.refusal("name,age\nbob,12\n"))
        self.assertIn("--column", self.refusal('{"moves": [{"row": 0, "col": 1}]}'))


class NothingIsLost(judging.Case):
    def test_padding_after_cells_that_are_run_together(self):
        self.assertEqual(self.inputs('04,\n04???\n04-------\n"04"\n'), [GAME] * 4)
        self.assertEqual(self.inputs('["04", "04"]'), [GAME] * 2)

    def test_a_row_without_its_label_keeps_its_last_move(self):
        self.assertEqual(self.results("0,3,1,4,2,A\n0,3,1,4,2\n", "--expect", "last", status=1),
                         ["A", "A"])

    def test_a_first_game_of_squares_is_no_heading(self):
        for row in "a1 b2 Pending\n", "a1,b2,Pending\n":
            self.assertEqual(self.inputs(row * 2), [GAME] * 2, row)
        self.assertEqual(self.inputs("a1 b2 zz\na1 b2\na1 b2\n", status=1), [None, GAME, GAME])

    def test_half_a_square_is_not_part_of_the_label(self):
        self.assertEqual(self.inputs("a1 b2 Pending\n" * 2 + "a1 b2 c Pending\n", status=1),
                         [GAME, GAME, None])

    def test_numbered_lists(self):
        self.assertEqual(self.inputs("1. 0 4\n2) a1 b2\n3: X........\n"), [GAME, GAME, OPEN])

    def test_numbered_headers(self):
        self.assertEqual(self.inputs(",0,1\n0,2,7\n1,4,11\n", *COINS), [[2, 7], [4, 11]])
        self.assertEqual(self.inputs(",0,1,2\n0,0,4,\n1,0,4,8.0\n"), [GAME, GAME + [[2, 2]]])
        header = "id," + ",".join(f"m{n}" for n in range(1, 17))
        self.assertEqual(self.inputs(header + "\n7,0,5\n", "--game", "4x4"), [GAME])

    def test_two_stray_quotes_swallow_no_row(self):
        text = 'board,note\nX........,"hm\nXX.......,ok\nXXXOO....,5"\n'
        self.assertEqual(self.inputs(text, status=1), [OPEN, None, WON])

    def test_the_empty_board_in_spaces(self):
        for text in 'board\n"         "\n', "TL,TM,TR,ML,MM,MR,BL,BM,BR\n" + ",".join(" " * 9):
            self.assertEqual(self.inputs(text), [["..."] * 3], text)

    def test_json_cases_under_names_of_their_own(self):
        self.assertEqual(self.inputs(json.dumps({"a": GAME, "b": WON, "c": [[0], [1, 1]]}),
                                     status=1), [GAME, WON, None])
        for last in OPEN, {"board": OPEN}:
            value = {"size": [3, 3], "all": [{"board": WON}] * 2, "last": last}
            self.assertEqual(self.inputs(json.dumps(value)), [WON, WON, OPEN])


class Labels(judging.Case):
    def test_words(self):
        right = {"03142": "A X true POSITIVE", "031485": "B o false negative",
                 "012346587": "Draw false", "048": "Pending false"}
        every = "A X B O Draw Pending true false positive negative maybe".split()
        rows = [(moves, label) for moves in right for label in every]
        cases = self.judge("moves,y\n" + "".join(f"{m},{y}\n" for m, y in rows), "--expect", "y",
                           status=1)
        self.assertEqual(len(cases), len(rows))
        for (moves, label), case in zip(rows, cases):
            words = right[moves].lower().replace("false", "false negative").split()
            self.assertEqual(case["label_agrees"], label.lower() in words, (moves, label))

    def test_without_a_header(self):
        cases = self.judge("0 3 1 4 2 A\n0 4 B\n", "--expect", "last", status=1)
        self.assertEqual([case["label_agrees"] for case in cases], [True, False])
        cases = self.judge("2,7,Alice\n4,11,Bob\n", *COINS, "--expect", 3)
        self.assertEqual([case["label_agrees"] for case in cases], [True, True])

    def test_a_column_without_labels(self):
        self.assertIn("has no labels", self.refusal("board,y\nX........,1\n", "--expect", "y"))
        self.assertIn("no column 'z'", self.refusal("board,y\nX........,A\n", "--expect", "z"))


class Limits(judging.Case):
    def test_what_is_no_file_of_cases(self):
        self.assertIn("No such file", self.refused("judge", "--file", "missing"))
        self.assertIn("is a folder", self.refused("judge", "--file", "."))
        for content, cause in (("", "is empty"), (" \r\n\n", "is empty"),
                               ("board,class\n", "no cases"),
                               ('[\n"XXXOO....",\n}', "not valid JSON at line 3")):
            self.assertIn(cause, self.refusal(content))

    def test_line_length(self):
        note = "board,note\nX........,"
        self.assertEqual(self.inputs(note + "z" * (2**20 - 10)), [OPEN])
        self.assertIn("line 2 of cases is longer than the limit of 1.0 MB",
                      self.refusal(note + "z" * (2**20 - 9)))

    def test_nesting(self):
        self.assertEqual(self.inputs('{"a":' * 32 + '"X........"' + "}" * 32), [OPEN])
        for text in '{"a":' * 33 + "1" + "}" * 33, "[" * 100000, '{"a":1}\n{"a":' + "[" * 99:
            self.assertIn("limit of 32 levels", self.refusal(text))

    def test_document_size(self):
        self.assertIn("limit of 64 MB", self.refusal("[\n" + " " * 2**26 + "]"))

    def test_columns(self):
        self.assertIn("limit of 256", self.refusal(json.dumps({f"k{i}": 1 for i in range(257)})))

    def test_the_input_is_not_overwritten(self):
        self.assertIn("overwrite an input", self.refusal("0 4\n", "--output", "cases"))

    def test_a_full_disk(self):
        self.assertIn("No space left", self.refusal("0 4\n", "--output", "/dev/full"))


if __name__ == "__main__":
    support.main()
