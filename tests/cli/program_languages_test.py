"""Ordinary programs in the languages other than Python, each of a shape that is usual there."""
import support
from programs import Case
from support import slow
from toolchains import needs

LINES = "{0,1,2},{3,4,5},{6,7,8},{0,3,6},{1,4,7},{2,5,8},{0,4,8},{2,4,6}"
JS_LINES = "const lines = [%s];\n" % LINES.replace("{", "[").replace("}", "]")


class Programs(Case):
    def check(self, name, source, *entries, options=()):
        """The win check comes first, and is right. Any bot takes the first free cell, and loses."""
        rows = self.rows(self.write(name, source), *options, status=int(len(entries) > 1))
        self.assertEqual([row["entry"] for row in rows], list(entries))
        self.assert_passes(rows[0], 5478)
        for bot in rows[1:]:
            self.assertEqual((bot["status"], len(bot["counterexample"]["input"])), ("fail", 5))

    @needs("ts")
    def test_a_function_within_a_react_component(self):
        self.check("App.jsx", "import { useState } from 'react';\n" + JS_LINES + """
export default function Board() {
  const [squares, setSquares] = useState(Array(9).fill(null));
  const calculateWinner = (squares) => {
    for (const [a, b, c] of lines) {
      if (squares[a] && squares[a] === squares[b] && squares[a] === squares[c])
        return { mark: squares[a], line: [a, b, c] };
    }
    return null;
  };
  return <button onClick={() => setSquares([])}>{calculateWinner(squares)}</button>;
}
""", "calculateWinner")

    @slow
    @needs("ts")
    def test_a_page_with_the_board_and_the_player_in_globals(self):
        self.check("page.ts", JS_LINES + """
const board: string[] = ['', '', '', '', '', '', '', '', ''];
let currentPlayer: string = 'X';
const cells = document.querySelectorAll('.cell');
function checkWin(): boolean {
  return lines.some((line) => line.every((i) => board[i] === currentPlayer));
}
function bestSpot(): { score: number, index: number } {
  return { score: 0, index: board.indexOf('') };
}
cells.forEach((cell) => cell.addEventListener('click', () => { currentPlayer = 'O'; }));
""", "checkWin", "bestSpot")

    @slow
    @needs("ts")
    def test_best_move_on_a_flat_board_is_not_leetcodes(self):
        self.check("game.js", JS_LINES + """
const board = Array(9).fill('');
const hasWon = (board, mark) => lines.some((line) => line.every((i) => board[i] === mark));
function bestMove(board) { return Math.max(0, board.indexOf('')); }
""", "hasWon", "bestMove")

    @slow
    @needs("ts")
    def test_a_board_in_the_page(self):
        self.check("page.js", JS_LINES + """
const boxes = document.querySelectorAll('.box');
const checkWinner = () => lines.some((line) => {
  const [a, b, c] = line.map((i) => boxes[i].innerText);
  boxes[0].classList.add('seen');
  return a !== '' && a === b && b === c;
});
""", "checkWinner")

    @slow
    @needs("ts")
    def test_javascript_keeps_its_own_rules(self):
        source = JS_LINES + """const board = Array(9).fill(''), marks = ['X', 'O'];
function hasWon(board, mark) {
  %s
  return lines.some((line) => line.every((i) => board[i] === mark));
}
"""
        self.check("a.js", "import path from 'path';\npath.join('a');\n" + source % "", "hasWon")
        for first in "'use strict';\n", "const calls = 0;\n":
            name = self.write("b.js", first + source % "calls = 1;")
            self.assert_skipped(self.row(name, status=2), "it threw")

    @needs("ts")
    def test_an_empty_list_is_true_in_javascript(self):
        source = JS_LINES + """const board = Array(9).fill(''), marks = ['X', 'O'];
const hasWon = (board, mark) => lines.filter((line) => line.every((i) => board[i] === mark));
function show() { if (hasWon(board, 'X')%s) console.log('won'); }
"""
        row = self.row(self.write("a.js", source % ""), status=1)
        self.assertEqual((row["status"], row["counterexample"]["actual"]), ("fail", "[]"))
        self.assert_passes(self.row(self.write("a.js", source % ".length")), 5478)
        self.assert_unknown(self.row(self.write("a.js", source % "[0]")), "line,line,,")

    @needs("ts")
    def test_a_table_that_comes_after_the_game_is_not_there_for_it(self):
        source = """const board = Array(9).fill(''), marks = ['X', 'O'];
const hasWon = (board, mark) => lines.some((line) => line.every((i) => board[i] === mark));
const rl = require('readline').createInterface({});
function play() { %s }
play();
""" + JS_LINES
        name = self.write("a.js", source % "while (prompt('Cell?') && !hasWon(board, 'X'));")
        self.assert_skipped(self.row(name, "--problem", "winner", status=2), "lines is not defined")
        self.check("a.js", source % "rl.question('Cell?', () => hasWon(board, 'X'));", "hasWon",
                   options=["--problem", "winner"])

    @needs("cpp")
    def test_junk_in_a_struct_or_an_array_is_not_always_the_same(self):
        head = """#include <array>
const int lines[8][3] = {%s};
struct Search { int full[8]; };
bool has_won(char b[9], char mark) {
""" % LINES
        tail = """    for (int i = 0; i < 8; i++)
        if (b[lines[i][0]] == mark && b[lines[i][1]] == mark && b[lines[i][2]] == mark)
            won[i] = 1;
    for (int one : won)
        if (one == 1)
            return true;
    return false;
}
"""
        for local in "std::array<int, 8> won;\n", "Search search; auto &won = search.full;\n":
            row = self.row(self.write("game.cpp", head + local + tail), status=1)
            self.assertEqual(row["status"], "fail")
            self.assertIn("before it has a value", row["reason"])

    @needs("java")
    def test_strings_that_are_compared_by_identity_are_unproved(self):
        row = self.row(self.write("Game.java", """public class Game {
    static int[][] lines = {%s};
    static boolean hasWon(String[] board, String mark) {
        for (int[] l : lines)
            if (board[l[0]] == mark && board[l[1]] == mark && board[l[2]] == mark)
                return true;
        return false;
    }
}
""" % LINES))
        self.assertEqual(row["status"], "unproved")
        self.assertIn("==", row["reason"])

    @slow
    @needs("c")
    def test_digits_of_empty_cells_are_not_taken_for_marks(self):
        self.check("game.c", """char ch[10] = {'#', '1', '2', '3', '4', '5', '6', '7', '8', '9'};
int lines[8][3] = {%s};
int win(void) {
    for (int i = 0; i < 8; i++)
        if (ch[lines[i][0] + 1] == ch[lines[i][1] + 1] &&
            ch[lines[i][1] + 1] == ch[lines[i][2] + 1])
            return 1;
    return ch[1] != '1' && ch[2] != '2' && ch[3] != '3' && ch[4] != '4' && ch[5] != '5' &&
           ch[6] != '6' && ch[7] != '7' && ch[8] != '8' && ch[9] != '9' ? 0 : -1;
}
""" % LINES, "win", options=["--answers", "1,1,0,-1"])

    @slow
    @needs("c")
    def test_numbered_cells_from_1_and_conio(self):
        self.check("game.c", """#include <conio.h>
char square[10] = {'o', '1', '2', '3', '4', '5', '6', '7', '8', '9'};
int lines[8][3] = {%s};
int checkwin()
{
    for (int i = 0; i < 8; i++)
        if (square[lines[i][0] + 1] == square[lines[i][1] + 1] &&
            square[lines[i][1] + 1] == square[lines[i][2] + 1])
            return 1;
    return -1;
}
void main() { gotoxy(1, 1); square[getch()] = 'X'; square[getch()] = 'O'; }
""" % LINES, "checkwin", options=["--answers", "1,1,-1,-1"])

    @slow
    @needs("cpp")
    def test_a_private_field_of_enums(self):
        self.check("game.cpp", """#include <utility>
enum class Cell { Empty, X, O };
const int lines[8][3] = {%s};
class Game {
    Cell board[3][3];
    Cell at(int i) { return board[i / 3][i %% 3]; }
    Cell winner() {
        for (auto &l : lines)
            if (at(l[0]) != Cell::Empty && at(l[0]) == at(l[1]) && at(l[1]) == at(l[2]))
                return at(l[0]);
        return Cell::Empty;
    }
    std::pair<int, int> computerMove() {
        int i = 0;
        while (at(i) != Cell::Empty)
            i++;
        return {i / 3, i %% 3};
    }
};
int main() {}
""" % LINES, "Game.winner", "Game.computerMove")

    @slow
    @needs("cpp")
    def test_leetcode_348_without_its_headers(self):
        self.assert_passes(self.row(self.write("348.cpp", """class TicTacToe {
    vector<int> cells;
    int lines[8][3] = {%s};
public:
    TicTacToe(int n) : cells(n * n) {}
    int move(int row, int col, int player) {
        cells[3 * row + col] = player;
        for (auto &l : lines)
            if (cells[l[0]] == player && cells[l[1]] == player && cells[l[2]] == player)
                return player;
        return 0;
    }
};
""" % LINES)), 549945)

    @slow
    @needs("c")
    def test_leetcode_348_in_c(self):
        self.assert_passes(self.row(self.write("348.c", """int lines[8][3] = {%s};
typedef struct { int cells[9]; } TicTacToe;
TicTacToe* ticTacToeCreate(int n) { return calloc(1, sizeof(TicTacToe)); }
int ticTacToeMove(TicTacToe* obj, int row, int col, int player) {
    int *c = obj->cells;
    c[3 * row + col] = player;
    for (int i = 0; i < 8; i++)
        if (c[lines[i][0]] == player && c[lines[i][1]] == player && c[lines[i][2]] == player)
            return player;
    return 0;
}
void ticTacToeFree(TicTacToe* obj) { free(obj); }
""" % LINES)), 549945)

    @needs("c")
    def test_undefined_behaviour_is_named_with_its_line(self):
        self.write("game.c", """char board[9] = "         ";
int checkWin(void) {
    int cell = board[8] == 'O' ? 9 : 0;
    return board[cell];
}
""")
        row = self.row("game.c", "--problem", "winner", "--board", "flat", "--marks", "X,O, ",
                       "--call", "char b[] = {board}; memcpy(board, b, 9); checkWin()", status=1)
        self.assertEqual(row["counterexample"]["input"], ["X..", "...", "..O"])
        self.assertIn("undefined behaviour at game.c:4", row["reason"])

    @needs("c")
    def test_a_table_that_main_fills_before_it_waits(self):
        self.check("game.c", """#include <stdio.h>
int lines[8][3] = {%s};
char board[9];
char winner(void) {
    for (int i = 0; i < 8; i++)
        if (board[lines[i][0]] == board[lines[i][1]] && board[lines[i][1]] == board[lines[i][2]])
            return board[lines[i][0]];
    return 0;
}
int main(void) {
    for (int i = 0; i < 9; i++)
        board[i] = '1' + i;
    lines[7][0] = 2;
    board[getchar() - '1'] = getchar() ? 'X' : 'O';
}
""" % LINES.replace("{2,4,6}", "{4,4,6}"), "winner", options=["--problem", "winner"])

    @slow
    @needs("c")
    def test_a_variable_with_no_value_is_never_a_pass(self):
        row = self.row(self.write("game.c", """int lines[8][3] = {%s};
_Bool has_won(char board[9], char mark) {
    int found;
    for (int i = 0; i < 8; i++)
        if (board[lines[i][0]] == mark && board[lines[i][1]] == mark && board[lines[i][2]] == mark)
            found = 1;
    return found == 1;
}
""" % LINES))
        self.assertEqual((row["status"], row["finding"]), ("unproved", "uninitialised"))

    @slow
    @needs("cpp")
    def test_a_class_whose_fields_are_in_a_header(self):
        self.write("board.h", """enum Piece { Blank, Cross, Nought };
class Board { Piece cells[9]; public: bool hasWon(Piece side); };
""")
        self.check("board.cpp", """#include "board.h"
const int lines[8][3] = {%s};
bool Board::hasWon(Piece side) {
    for (auto &l : lines)
        if (cells[l[0]] == side && cells[l[1]] == side && cells[l[2]] == side)
            return true;
    return false;
}
""" % LINES, "Board.hasWon")

    @slow
    @needs("c")
    def test_a_bit_mask_is_found_verified_and_timed(self):
        self.check("bits.c", """int win(unsigned mine) {
    static const unsigned masks[] = {07, 070, 0700, 0111, 0222, 0444, 0421, 0124};
    for (int i = 0; i < 8; i++)
        if ((mine & masks[i]) == masks[i])
            return 1;
    return 0;
}
""", "win")
        timings = self.json("bench", "--quick", "bits.c")["timings"]
        self.assertEqual({timing["strategy"] for timing in timings}, {"bits.c:win"})

    @slow
    @needs("cpp")
    def test_a_board_whose_type_has_a_name(self):
        self.check("board.cpp", """#include <vector>
using Board = std::vector<std::vector<char>>;
const int lines[8][3] = {%s};
bool hasWon(const Board &board, char mark) {
    for (auto &l : lines)
        if (board[l[0] / 3][l[0] %% 3] == mark && board[l[1] / 3][l[1] %% 3] == mark &&
            board[l[2] / 3][l[2] %% 3] == mark)
            return true;
    return false;
}
""" % LINES, "hasWon")

    @slow
    @needs("java")
    def test_an_enum_within_the_class(self):
        self.check("Model.java", """public class Model {
    public enum Mark { X, O }
    private static final int[][] LINES = {%s};
    private Mark[] cells = new Mark[9];
    public Mark getWinner() {
        for (int[] l : LINES)
            if (cells[l[0]] != null && cells[l[0]] == cells[l[1]] && cells[l[1]] == cells[l[2]])
                return cells[l[0]];
        return null;
    }
}
""" % LINES, "Model.getWinner")

    @slow
    @needs("java")
    def test_a_class_that_stores_its_result_as_each_move_is_made(self):
        self.assert_passes(self.row(self.write("Model.java", """public class Model {
    private static final int[][] LINES = {%s};
    private final char[] cells = new char[9];
    private char turn = 'X';
    private String status = "In progress";
    private int moves;
    public void play(int row, int column) {
        cells[3 * row + column] = turn;
        status = ++moves == 9 ? "Draw" : status;
        for (int[] l : LINES)
            if (cells[l[0]] == turn && cells[l[1]] == turn && cells[l[2]] == turn)
                status = turn + " won";
        turn = turn == 'X' ? 'O' : 'X';
    }
    public String getStatus() { return status; }
}
""" % LINES)), 549945)

    @slow
    @needs("c")
    def test_c23_has_bool_without_a_header(self):
        self.check("game.c", """int lines[8][3] = {%s};
bool has_won(char b[9], char mark) {
    for (int i = 0; i < 8; i++)
        if (b[lines[i][0]] == mark && b[lines[i][1]] == mark && b[lines[i][2]] == mark)
            return true;
    return false;
}
""" % LINES, "has_won")

    @slow
    @needs("java")
    def test_cells_that_a_loop_numbers(self):
        self.check("Game.java", """public class Game {
    static int[][] lines = {%s};
    static String[] board = new String[9];
    static String checkWinner() {
        for (int[] l : lines)
            if (board[l[0]].equals(board[l[1]]) && board[l[1]].equals(board[l[2]]))
                return board[l[0]];
        return null;
    }
    public static void main(String[] args) {
        for (int a = 0; a < 9; a++)
            board[a] = String.valueOf(a + 1);
        System.exit(new java.util.Scanner(System.in).nextInt());
    }
}
""" % LINES, "Game.checkWinner", options=["--problem", "winner"])

    @slow
    @needs("java")
    def test_a_class_named_like_leetcodes_function(self):
        self.check("TicTacToe.java", """package games;
public class TicTacToe {
    private static final int[][] LINES = {%s};
    private final char[] board = new char[9];
    public TicTacToe() { java.util.Arrays.fill(board, '-'); }
    private boolean hasWon(char player) {
        for (int[] l : LINES)
            if (board[l[0]] == player && board[l[1]] == player && board[l[2]] == player)
                return true;
        return false;
    }
    public static void main(String[] args) { System.out.println('X' + args[0] + 'O'); }
}
""" % LINES, "TicTacToe.hasWon")


if __name__ == "__main__":
    support.main()
