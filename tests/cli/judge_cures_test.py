"""No guess decides a result: a file that may mean two things is refused, and each cure works."""
import json
import re

import judging
import support

SMALL = "--game 3x4k3:gravity"
WON, OPEN = ["XXX", "OO.", "..."], ["X..", "...", "..."]
WIN = 0, 3, 1, 4, 2


def lines(*rows):
    return "".join(f"{row}\n" for row in rows)


def two_wins(names, fields, players):
    """A log of two games that whoever starts wins. Each player starts one, and fills `fields`."""
    return lines(f"game,{names},cell", *(f"{game},{fields.format(players[(game + n) % 2])},{cell}"
                                         for game in (0, 1) for n, cell in enumerate(WIN)))


class Cured(judging.Case):
    def read(self, content, options="", key="result"):
        """Gives one key of each case, as words."""
        process = self.start("judge", "--file", self.write("cases", content), *options.split(),
                             "--format", "json")
        out, err = process.communicate(timeout=60)
        self.said = " ".join(err.split())
        self.assertIn(process.returncode, (0, 1), err)
        return " ".join(str(case[key]) for case in json.loads(out)["judgements"])

    def check(self, content, cause, cures, options="", key="result"):
        """`cures` has all the options that the refusal prints, and what each gives. A cure that
        meets a second refusal is followed by " + " and the cure of that."""
        message = self.refusal(content, *options.split())
        self.assertIn(cause, message)
        printed = re.findall(r"--\w+ [^ ;]*[^ ;,](?: --\w+ [^ ;]*[^ ;,])*", message.strip())
        self.assertEqual(set(printed), {cure.split(" + ")[0] for cure in cures}, message)
        for cure, expected in cures.items():
            first, _, second = cure.partition(" + ")
            if second:
                self.assertIn(second, self.refusal(content, *f"{options} {first}".split()))
            self.assertEqual(self.read(content, f"{options} {first} {second}", key), expected, cure)


class NothingIsDiscarded(Cured):
    def test_first_moves_that_count_up(self):
        self.check(lines("1 4 2 5 3", "2 5 1 6 3", "3 5 3"), "two ways",
                   {"--column 1- + --base 1": "A A Invalid",
                    "--column 2- + --base 0": "Pending Pending Pending"})

    def test_row_numbers_before_games_with_labels(self):
        text = lines("1,0,3,1,4,2,A", "2,4,2,Pending", "3,8,0,4,1,5,2,B", "4,4,8,0,Pending")
        self.assertEqual(self.read(text, "--expect last --base 0"), "A Pending B Pending")
        self.check(lines("1,4,2,5,3,A", "2,5,1,6,3,A", "3,5,3,Invalid"), "two ways",
                   {"--column 1-": "A A Invalid", "--column 2-": "Pending Pending Pending"},
                   "--base 1")

    def test_row_numbers_of_one_or_two_rows(self):
        for text, whole, rest in ((lines("0,3,1,4,2", "1,4,0"), "A Pending", "Pending Pending"),
                                  (lines("0 4 0", "1 4 1"), "Invalid Invalid", "Pending Pending"),
                                  (lines("0,3,1,4,2,A"), "A", "Pending")):
            self.check(text, "two ways", {"--column 1-": whole, "--column 2-": rest}, "--base 0")
        self.check("1 -1 1 1 -1 -1 -1 1 0 1 A\n", "two ways",
                   {"--column 1-9 --marks 1,-1,0": "Pending", "--column 2-10 --marks -1,1,0": "A"},
                   "--first O")
        for game in "0 4 8", "1 5 9":
            self.assertEqual(self.inputs(game), [[[0, 0], [1, 1], [2, 2]]])
        self.assertEqual(self.read(lines("3 0 4 1 5", "4 0")), "A Pending")

    def test_an_empty_board_of_commas_or_spaces(self):
        names = "TL,TM,TR,ML,MM,MR,BL,BM,BR"
        for text, blank, dotted in (("X,X,X,O,O,,,,\n", ",,,,,,,,\n", ".,.,.,.,.,.,.,.,.\n"),
                                    (f"{names},winner\nX,X,X,O,O,,,,,X\n", "," * 9, ".," * 9),
                                    ("X;O;X;O;X;O;O;X;X\n", ";" * 8, ";".join("." * 9)),
                                    ("X,X,X\nO,O,\n,,\n\n", ",,\n" * 3, ".,.,.\n" * 3),
                                    ("XXXOO    \n", " " * 9, "." * 9)):
            self.assertIn("may be an empty board or a blank row", self.refusal(text + blank))
            self.assertEqual(self.read(text + dotted), "A Pending")
            self.assertEqual(self.read(text), "A")

    def test_padding_that_cannot_be_a_board(self):
        for text in (lines("X,X,X,O,O,b,b,b,b", ",,,,,,,,"), lines("0,3,1,4,2,,,,", ",,,,,,,,"),
                     lines("1,1,1,-1,-1,0,0,0,0", ",,,,,,,,"),
                     lines("id,board,note", "1,XXXOO    ,", *[",,"] * 3)):
            self.assertEqual(self.read(text), "A", text)

    def test_a_first_game_before_words_is_no_title(self):
        self.assertEqual(self.read(lines("0 4 foo bar baz", "0 3 1 4 2", "4 0")),
                         "Invalid A Pending")
        self.assertEqual(self.read(lines("2 games of mine", "0 3 1 4 2", "4 0")), "A Pending")

    def test_other_lists_in_a_document(self):
        rows = [[0, 1, 2], [3, 4, 5]]
        for key, games in (("games", [WIN]), ("played", ["XXXOO...."] * 2),
                           ("games", [{"moves": WIN, "triples": rows}])):
            for other in {"triples": rows}, {"rules": {"triples": rows}}:
                for document in {**other, key: games}, {**other, "run": {key: games}}:
                    text, wins = json.dumps(document), " ".join("A" * len(games))
                    self.assertIn("'triples' may not be cases: give --column", self.refusal(text))
                    self.assertEqual(self.read(text, f"--column {key}"), wins)
                    self.assertEqual(self.read(text.replace("triples", "winning_lines")), wins)
        self.assertIn("'corners'", self.refusal('{"games": ["0 4", "4"], "corners": [0, 2, 6, 8]}'))
        self.assertEqual(self.read(json.dumps({"games": [WIN], "errors": []})), "A")

    def test_a_first_line_that_counts_the_cases(self):
        for text in lines(2, "0 3 1 4 2", "4 0"), lines(2, *WON, "", *OPEN):
            self.check(text, "may be a header",
                       {"--header 1": "A Pending", "--header none": "Pending A Pending"},
                       "--base 0")
        self.assertEqual(self.read(lines(4, "0 3 1 4 2", "4 0")), "Pending A Pending")

    def test_a_column_with_an_illegal_case(self):
        self.check(lines("before,after", "X........,XX......."), "two ways",
                   {"--column before": "Pending", "--column after": "Invalid"})

    def test_a_first_line_that_counts_up(self):
        self.check(judging.form("pandas-header.csv"), "may be a header",
                   {"--header 1": "A B", "--header none": "Pending A B"})

    def test_a_first_game_with_a_square_off_the_board_is_no_header(self):
        self.assertEqual(self.read(lines("a1,b2,c4", "0,4,8")), "Invalid Pending")

    def test_a_spreadsheet_s_errors_are_no_comments(self):
        for error in "#NAME?", "#N/A", "#DIV/0!":
            for header in "board\n", "":
                text = header + lines(error, "XO.......", "#Really?", "XXXOO....", error)
                self.assertEqual(self.read(text), "Invalid Pending A Invalid", text)

    def test_a_mark_that_starts_a_comment(self):
        self.assertEqual(self.read(lines("###OO....", "# a note"), "--marks #,O,."), "A")

    def test_a_game_after_a_name_is_no_note(self):
        text = lines("0 3 1 4 2", "{}0 4 0")
        self.assertIn("take the name off a game, or put # before a note",
                      self.refusal(text.format("Ann: ")))
        self.assertEqual(self.read(text.format("")), "A Invalid")
        self.assertEqual(self.read(text.format("# Ann: ")), "A")

    def test_nor_is_a_short_or_damaged_one(self):
        self.assertIn("line 2 of cases may be", self.refusal(lines("0 3 1 4 2", "Cy: 4 4")))
        named = lines("Ann: 0 3 1 4 2", "Bob: 0 4 8")
        self.assertIn("line 3 of cases may be", self.refusal(named + "Cy: 0440\n"))
        self.assertIn("line 3 of cases may be", self.refusal(named + "Cy: 0 4 x 2\n"))
        self.assertEqual(self.read(lines("Seed: 42", "0 3 1 4 2")), "A")

    def test_a_column_that_says_who_started(self):
        self.assertEqual(self.read(lines("first,moves", "X,0 3 1 4 2", "O,0 3 1 4 2")), "A B")
        self.assertIn("column first is X or O, it says who starts", self.said)
        self.assertEqual(self.read(lines("board,starter", "XX.OO....,X", "XX.OO....,O"),
                                   key="value"), "A B")

    def test_a_column_of_turns_that_is_often_wrong(self):
        self.check(lines("board,next", "X........,O", *["X........,X"] * 4), "cannot be to move",
                   {"--turn next": "Pending" + " Invalid" * 4,
                    "--turn none": "Pending" + " Pending" * 4})

    def test_thousands(self):
        self.assertEqual(self.read(lines("x;y", "1.000;4.000", "2.0;7.0"), "--game coins"),
                         "Invalid Alice")

    def test_a_header_with_too_few_names(self):
        text = lines("Board,Winner", "X,X,X,O,O, , , , ,X", "X,O,X,X,O,O,O,X,X,Draw",
                     "O,O,O,X,X, ,X, , ,O")
        self.assertIn("give --header none", self.refusal(text))
        self.assertEqual(self.read(text, "--header none"), "A Draw B")

    def test_whole_rows_in_quotes(self):
        text = lines('"X,X,X,O,O,_,_,_,_,5"', '"X,_,_,_,_,_,_,_,_,4"')
        self.assertEqual(self.inputs(text), [WON, OPEN])

    def test_a_top_row_of_numbered_cells(self):
        text = lines("1 | 2 | 3 | 4", "5 | O | 7 | 8", "9 | X | X | 12")
        for drawings in text, text + "\n" + text, text + text:
            self.assertEqual(self.inputs(drawings, *SMALL.split())[-1], ["....", ".O..", ".XX."])


class Ties(Cured):
    def test_values(self):
        self.check("5 1 3\n", "two ways", {"--base 0": "B", "--base 1": "Draw"}, key="value")

    def test_verdicts_on_moves(self):
        self.check(lines("board,m", "X........,4"), "a best move",
                   {"--base 0": "True", "--base 1": "False"}, "--move m", "move_keeps_value")

    def test_mistakes(self):
        self.assertEqual(self.read("1 2 6\n", key="value"), "Draw")
        mistakes = [{"ply": 2, "move": [0, 1], "before": "Draw", "after": "A"},
                    {"ply": 3, "move": [1, 2], "before": "A", "after": "Draw"}]
        self.check("1 2 6\n", "two ways", {"--base 0": "[]", "--base 1": str(mistakes)},
                   "--mistakes", "mistakes")

    def test_equal_counts_do_not_show_which_mark_is_x(self):
        for x, o in (2, 1), (-1, 1):
            self.check(lines(f"{x} {x} 0 {o} {o} 0 0 0 0")
                       + lines(f"{x} {o} 0 {x} 0 0 0 0 {o}"), "two ways",
                       {f"--marks {x},{o},0": "['XX.', 'OO.', '...'] ['XO.', 'X..', '..O']",
                        f"--marks {o},{x},0": "['OO.', 'XX.', '...'] ['OX.', 'O..', '..X']"},
                       key="input")

    def test_a_coding_that_excuses_one_board(self):
        self.check("1 1 1 2 2 0 2 0 0\n", "two ways",
                   {"--marks 1,2,0": "Invalid", "--marks 2,1,0": "B"})

    def test_one_may_stand_for_the_mover(self):
        self.check(lines("-1 0 0 0 0 0 0 0 0", "-1 -1 0 1 0 0 0 0 0"), "whoever is to move",
                   {"--marks -1,1,0": "Draw A", "--turn X --marks 1,-1,0": "Draw B"}, key="value")

    def test_first_either_does_not_exchange_the_marks(self):
        text = lines(*["-1 -1 -1 1 1 0 0 0 0"] * 3, "0 1 0 0 0 0 0 0 0")
        self.assertEqual(self.read(text), "A A A Invalid")
        self.check(text, "two ways", {"--marks -1,1,0": "A A A Pending",
                                      "--marks 1,-1,0": "B B B Pending"}, "--first either")

    def test_nor_do_other_options_that_let_o_start(self):
        self.check("1 1 1 2 2 0 0 0 0\n" * 2, "two ways",
                   {"--marks 1,2,0": "Invalid Invalid", "--marks 2,1,0": "B B"}, "--first O")
        self.check("mover,board\n" + "X,200000000\nX,220100000\n", "two ways",
                   {"--marks 1,2,0": "Pending Pending", "--marks 2,1,0": "Invalid Invalid"},
                   "--turn mover")

    def test_the_assumed_turn_is_stated_with_its_option(self):
        self.read("XX.OO....\n")
        self.assertIn("X is taken to have started; see --first and --turn", self.said)

    def test_which_way_up(self):
        self.check(lines("..../..../XO..", "XXX./OO../...."), "two ways",
                   {"--order top": "Pending Invalid", "--order bottom": "Invalid A"}, SMALL)
        self.assertEqual(self.read("XO.XO.X.....", SMALL + " --order columns", "input"),
                         str(["....", "OO..", "XXX."]))
        self.assertIn("with gravity", self.refusal("X........", "--order", "top"))

    def test_connect_four_gets_no_verdicts_as_tic_tac_toe(self):
        text = lines("4455667", "1212121", "7415", "33261")
        self.write("connect4.txt", text)
        self.assertEqual(self.refused("judge", "--file", "connect4.txt").count("Connect Four"), 1)
        self.assertIn("--game connect4", self.refusal(text))
        self.assertEqual(self.read(text, "--game connect4 --no-moves")[:3], "A A")
        self.assertEqual(self.read(text, "--game tictactoe --base 1"),
                         "Invalid Invalid Pending Invalid")
        self.assertNotIn("Connect Four", self.said)
        self.assertIn("--game connect4", self.refusal(lines("4455667", "1212121", "33261")))


class Logs(Cured):
    def test_a_lost_header(self):
        cells = 0, 3, 1, 4, 2
        for names, rows in (("cell", cells), ("game,cell", [f"8,{c}" for c in cells]),
                            ("game,step,cell", [f"8,{n + 5},{c}" for n, c in enumerate(cells[:3])]),
                            ("row,col", [f"{c // 3},{c % 3}" for c in cells]),
                            ("step,cell", [f"{n + 1},{c}" for n, c in enumerate(cells)])):
            message = self.refusal(lines(*rows))
            self.assertIn(f"--header {names}; if each is a game, give --header none", message)
            self.assertEqual(self.read(lines(*rows), f"--header {names}"),
                             "Invalid" if len(rows) == 3 else "A", names)
            self.assertEqual(self.read(lines(*rows), "--header none --column 1- --base 0", "line"),
                             " ".join(str(n + 1) for n in range(len(rows))))
        for text in lines("0,4", "0,4,8", "1,4"), "0,3,1,4,2\n" * 3, lines("4 0", "8 5", "0 7"):
            self.assertEqual(self.read(text, key="line"), "1 2 3")

    def test_a_mistyped_name(self):
        text = lines("game,cell", "g1,0", "g1,3", "g1,1", "g1,4", "gl,2", "g2,4", "g2,0")
        self.check(text, "line 6 of cases has only that row",
                   {"--group game": "Pending Pending Pending"})
        self.assertEqual(self.read(text.replace("gl", "g1")), "A Pending")
        self.assertIn("line 2", self.refusal(lines("game,step,cell", "71,0,4", "1,1,0", "1,2,8")))
        for text in (lines("game,cell", "1,4", "1,0", "2,8", "3,4"),
                     lines("game,step,cell", "a,1,4", "a,2,0", "b,1,8", "c,1,4")):
            self.assertEqual(self.read(text, key="line"), "2 4 5")

    def test_a_return_to_a_game_however_long_ago(self):
        rows = [f"{game},{step},{cell}" for game in range(3000) for step, cell in ((1, 0), (2, 4))]
        self.assertIn("line 6002 of cases goes back to the game of line 2; sort the rows",
                      self.refusal(lines("game,step,cell", *rows, "0,3,8")))
        cases = self.judge(lines("game,step,cell", *rows[:2], "0,3,8", *rows[2:]))
        self.assertEqual((len(cases), len(cases[0]["input"])), (3000, 3))
        self.assertEqual(len(self.judge(lines("game,step,cell", *rows * 2), "--group", "step")),
                         6000)

    def test_the_column_of_games_can_be_named(self):
        text = lines("run,cell", *(f"a,{cell}" for cell in (0, 3, 1, 4, 2)), "b,4")
        self.assertEqual(self.read(text, "--group run"), "A Pending")
        self.assertIn("for a log", self.refusal("run,board\na,X........\n", "--group", "run"))

    def test_a_log_that_does_not_say_where_games_end(self):
        text = lines("run,player,cell", *(f"{run},{'XO'[n % 2]},{cell}" for run in "abc"
                                          for n, cell in enumerate(WIN)))
        self.assertIn("give --group", self.refusal(text))
        self.assertEqual(self.read(text, "--group run"), "A A A")

    def test_the_players_are_found_by_their_marks(self):
        for names, row in (("piece", "{}"), ("current_player", "{}"), ("champion,who", "X,{}")):
            text, column = two_wins(names, row, "XO"), names.split(",")[-1]
            self.assertIn(f"give --first X; if column {column} says who moves, give it to --turn",
                          self.refusal(text))
            self.assertEqual(self.read(text, f"--turn {column}"), "A B")
            self.assertEqual(self.read(text, "--first X"), "A A")
        self.assertEqual(self.read(two_wins("player,symbol", "Ann,{}", "XO")), "A B")
        self.assertEqual(self.read(lines("game,next,cell", "1,O,4", "1,X,0"), key="value"), "Draw")
        self.assertEqual(self.read(two_wins("player", "random", "XO")), "A A")

    def test_players_that_take_turns_to_start_need_their_marks(self):
        for x, o in (1, 2), (1, -1), (0, 1), "RY":
            text = two_wins("player", "{}", (x, o))
            self.assertIn("--marks", self.refusal(text))
            self.assertEqual(self.read(text, f"--turn player --marks {x},{o},."), "A B")
            self.assertEqual(self.read(text, "--first X"), "A A")
        self.assertEqual(self.read(two_wins("player", "{}", ("Ann", "Bob"))), "A A")

    def test_the_number_of_a_move_is_not_its_cell(self):
        text = lines("Game,Move,Location", *(f"1,{n + 1},{cell}" for n, cell in enumerate(WIN)))
        self.assertIn("--column", self.refusal(text))
        self.assertEqual(self.read(text, "--column Location"), "A")

    def test_columns_beside_the_moves(self):
        for name, field in (("valid", "WAHR"), ("legal", "0 1 2 3 4"),
                            ("legal_moves", "0 1 2 3 4")):
            self.assertEqual(self.read(two_wins(name, field, "XO")), "A A", name)

    def test_an_empty_game(self):
        lists = [[{"cell": cell} for cell in game] for game in ((), WIN, (), WIN, ())]
        games = [{"moves": moves, "line": [0, 1, 2], "corners": [0, 2, 6, 8]} for moves in lists]
        for text in (json.dumps(lists), json.dumps(games), lines(*map(json.dumps, games)),
                     json.dumps([{"by": [{"name": "Ann"}], "history": moves} for moves in lists])):
            self.assertEqual(self.read(text), "Pending A Pending A Pending", text)

    def test_refused_tries(self):
        for text in (lines("player,cell", "X,0", "O,0", "O,12", "O,pass", "O,-1", "O,4"),
                     lines("step,player,cell", "1,X,0", "2,O,0", "2,O,4"),
                     lines("step,cell,valid", "1,0,yes", "2,0,no", "2,4,yes", "3,4,no")):
            self.assertEqual(self.inputs(text), [[[0, 0], [1, 1]]], text)
        full = lines("player,column", "X,1", "O,1", "X,1", "O,1", "O,4")
        self.assertEqual(self.inputs(full, *SMALL.split()), [[[2, 0], [1, 0], [0, 0], [2, 3]]])

    def test_a_legal_move_is_no_refused_try(self):
        for text in (lines("player,cell", "X,0", "O,8", "O,4"),
                     lines("game,cell,valid", "1,0,yes", "1,8,no", "1,4,yes"),
                     lines("player,cell", "X,0", "O,0", "X,4")):
            self.assertEqual(self.read(text), "Invalid", text)


class Frames(Cured):
    """The texts have the form that pandas 3 gives them."""
    ROWS = [[1, 1, 1, -1, -1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 0, 0, 0]]

    def test_to_json_by_index_and_by_column(self):
        for copies in 2, 7:
            rows = self.ROWS * copies
            labelled = [row + [1] for row in rows]
            names = [f"c{cell}" for cell in range(9)] + ["y"]
            for table in ({n: dict(enumerate(row)) for n, row in enumerate(rows)},
                          {n: dict(enumerate(column)) for n, column in enumerate(zip(*rows))},
                          {name: dict(enumerate(column))
                           for name, column in zip(names, zip(*labelled))}):
                self.assertEqual(self.inputs(json.dumps(table)), [WON, OPEN] * copies, table)

    def test_as_many_numbered_rows_as_cells(self):
        for count in 9, 10:
            rows = [dict(enumerate(row)) for row in (self.ROWS * 5)[:count]]
            self.assertIn("orient='records'", self.refusal(json.dumps(dict(enumerate(rows)))))
            self.assertEqual(self.inputs(json.dumps(rows)), ([WON, OPEN] * 5)[:count])

    def test_to_json_by_index_of_whole_boards(self):
        table = {0: {0: "XXXOO....", 1: "A"}, 1: {0: "X........", 1: "Pending"}}
        self.assertEqual(self.inputs(json.dumps(table)), [WON, OPEN])

    def test_to_json_of_values_alone(self):
        for rows in ([["XXXOO....", "A"], ["X........", "Pending"]],
                     [[7, self.ROWS[0], "A"], [9, self.ROWS[1], "Pending"]],
                     [self.ROWS[0] + ["A"], self.ROWS[1] + ["Pending"]]):
            self.assertEqual(self.inputs(json.dumps(rows, indent=1), "--expect", "last"),
                             [WON, OPEN])

    def test_a_list_for_each_column(self):
        text = json.dumps({"boards": self.ROWS * 2, "moves": [-1, 4, -1, 8]})
        self.assertEqual(self.inputs(text), [WON, OPEN] * 2)
        self.assertEqual(self.read(text, "--move moves --base 0", "move_keeps_value"),
                         "None True None False")
        self.assertEqual(self.read(json.dumps({"train": self.ROWS, "test": self.ROWS})),
                         "A Pending A Pending")

    def test_one_board_as_a_split_table(self):
        self.assertEqual(self.inputs('{"columns":[0,1,2],"index":[0,1,2],'
                                     '"data":[[1,1,1],[-1,-1,0],[0,0,0]]}'), [WON])

    def test_savetxt_of_one_flat_board(self):
        self.check(lines(*self.ROWS[1]), "on one line",
                   {"--header none": " ".join(["Pending"] * 9)})

    def test_to_csv_with_numbers_for_names(self):
        self.check(lines(0, "XXXOO....", "X........"), "may be a header",
                   {"--header 1": "A Pending", "--header none": "Pending A Pending"})
        for text in (lines("0,1,2,3,4,5,6,7,8", "X,X,X,O,O,,,,", "X,,,,,,,,"),
                     lines('"","0"', '"0","XXXOO...."', '"1","X........"')):
            self.assertEqual(self.inputs(text), [WON, OPEN])


class Moves(Cured):
    def misfit(self, rows, cause, verdicts):
        text = lines("board,m", *rows)
        self.assertIn(cause, self.refusal(text, "--move", "m"))
        self.assertIn("give --base 0 or --base 1", self.refusal(text, "--move", "m"))
        self.assertEqual(self.read(text, "--move m --base 0", "move_keeps_value"), verdicts)

    def test_moves_that_are_already_played(self):
        self.misfit(["....X....,4", "O...X....,0", "O...X...X,8"], "already on its board",
                    "False False False")

    def test_moves_that_fit_no_base(self):
        self.misfit(["XO.......,1", "...XO....,4", "......XO.,7", "X........,4"],
                    "3 of 4 moves are illegal", "False False False True")

    def test_values_are_no_moves(self):
        self.misfit(["X........,0.0", ".........,1.0", "X...O....,0.0", "X........,-1.0"],
                    "values of moves", "False True False None")


class Options(Cured):
    def test_an_option_that_does_not_suit_the_file_names_one_that_does(self):
        boards = lines("board,m", "XX.OO....,2", "X........,0")
        for text, options, cure, key, expected in (
                ("id,one,two,three\n7,0,4,8\n", "", "--column one-three", "input",
                 "[[0, 0], [1, 1], [2, 2]]"),
                ("id:\tX........\n", "", "--column 2", "result", "Pending"),
                ("0 3 1 4 2\n", "--turn O", "--first O", "result", "B"),
                ("0 3 1 4 2\n", "--first either", "--first X", "result", "A"),
                (boards, "--mistakes", "--move m", "move_keeps_value", "True False"),
                ("0 5 1 6 2 7 3\n" * 2 + "0 15\n0 14\n0 13\n", "", "--game 4x5k4", "result",
                 "A A Pending Pending Pending")):
            self.assertIn(cure.split()[0], self.refusal(text, *options.split()), text)
            self.assertEqual(self.read(text, cure, key), expected, text)

    def test_labels_of_connect_four(self):
        rows = lines("2233,1", "223,-1")  # X has two ways to complete the bottom row.
        self.assertIn("give --expect-value 2", self.refusal(rows, *SMALL.split(), "--expect", 2))
        self.assertEqual(self.read(rows, SMALL + " --expect-value 2", "label_agrees"), "True True")
        self.assertIn("'score'", self.refusal("moves,v\n" + rows, *SMALL.split(),
                                              "--expect-value", "v"))
        self.assertEqual(self.read("moves,score\n" + rows, SMALL + " --expect-value score",
                                   "label_agrees"), "True True")


if __name__ == "__main__":
    support.main()
