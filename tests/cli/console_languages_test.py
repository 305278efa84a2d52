"""A console game in each language other than Python, read in the way that is usual there."""
import support
from consoles import DIGITS, LINES, Case, changed, option, reachable, successors
from toolchains import java_version, needs

CELLS = ", ".join(str(cell) for line in LINES for cell in line)
C = """#include <stdio.h>
#include <stdlib.h>
int l[] = {CELLS};
char b[] = "         ";
int main(void) {
    char text[99], mark = 'X';
    for (int ply = 0, won = 0;;) {
        for (int i = 0; i < 9; i += 3) printf("|%c|%c|%c|\\n", b[i], b[i + 1], b[i + 2]);
        if (won) { printf("%c wins!\\n", won); return 0; }
        if (ply == 9) { puts("A draw."); return 0; }
        printf("%c, your move (1-9): ", mark);
        if (!fgets(text, sizeof text, stdin)) return 0;
        int cell = atoi(text) - 1;
        if (cell < 0 || cell > 8 || b[cell] != ' ') { puts("Not there."); continue; }
        b[cell] = mark;
        for (int i = 0; i < 24; i += 3)
            if (b[l[i]] == mark && b[l[i + 1]] == mark && b[l[i + 2]] == mark) won = mark;
        mark = ++ply % 2 ? 'O' : 'X';
    }
}
"""
CPP = """#include <iostream>
#include <string>
int l[] = {CELLS};
int main() {
    std::string b(9, ' '), text;
    char mark = 'X', won = 0;
    for (int ply = 0;;) {
        for (int i = 0; i < 9; i++) std::cout << '|' << b[i] << (i % 3 == 2 ? "|\\n" : "");
        if (won) { std::cout << won << " wins!\\n"; return 0; }
        if (ply == 9) { std::cout << "A draw.\\n"; return 0; }
        std::cout << mark << ", your move (1-9): ";
        if (!std::getline(std::cin, text)) return 0;
        int cell = text.size() == 1 ? text[0] - '1' : -1;
        if (cell < 0 || cell > 8 || b[cell] != ' ') { std::cout << "Not there.\\n"; continue; }
        b[cell] = mark;
        for (int i = 0; i < 24; i += 3)
            if (b[l[i]] == mark && b[l[i + 1]] == mark && b[l[i + 2]] == mark) won = mark;
        mark = ++ply % 2 ? 'O' : 'X';
    }
}
"""
JAVA = """import java.util.Scanner;
public class Game {
    public static void main(String[] arguments) {
        int[] l = {CELLS};
        char[] b = "         ".toCharArray();
        char mark = 'X', won = 0;
        Scanner keys = new Scanner(System.in);
        for (int ply = 0;;) {
            for (int i = 0; i < 9; i++) System.out.print("|" + b[i] + (i % 3 == 2 ? "|\\n" : ""));
            if (won != 0) { System.out.println(won + " wins!"); return; }
            if (ply == 9) { System.out.println("A draw."); return; }
            System.out.print(mark + ", your move (1-9): ");
            String text = keys.nextLine();
            int cell = text.length() == 1 ? text.charAt(0) - '1' : -1;
            if (cell < 0 || cell > 8 || b[cell] != ' ') { System.out.println("No."); continue; }
            b[cell] = mark;
            for (int i = 0; i < 24; i += 3)
                if (b[l[i]] == mark && b[l[i + 1]] == mark && b[l[i + 2]] == mark) won = mark;
            mark = ++ply % 2 == 1 ? 'O' : 'X';
        }
    }
}
"""
JAVASCRIPT = """const readline = require('readline');
const keys = readline.createInterface({ input: process.stdin, output: process.stdout });
const l = [CELLS], b = Array(9).fill(' ');
function go(ply, won) {
  const mark = 'XO'[ply % 2];
  for (const i of [0, 3, 6]) console.log(`|${b.slice(i, i + 3).join('|')}|`);
  if (won || ply === 9) { console.log(won ? `${won} wins!` : 'A draw.'); return keys.close(); }
  keys.question(`${mark}, your move (1-9): `, (text) => {
    if (b[Number(text) - 1] !== ' ') { console.log('Not there.'); return go(ply, ''); }
    b[Number(text) - 1] = mark;
    const full = (_, i) => i % 3 === 0 && l.slice(i, i + 3).every((cell) => b[cell] === mark);
    go(ply + 1, l.some(full) ? mark : '');
  });
}
go(0, '');
"""
TYPESCRIPT = changed(
    JAVASCRIPT, ("const readline = require('readline')", "import * as readline from 'readline'"),
    ("function go(ply, won)",
     "import { marks } from './help.js';\nfunction go(ply: number, won: string): void"),
    ("'XO'", "marks"))
GO = """package main
import ("bufio"; "fmt"; "os"; "strconv")
func main() {
    l, b, keys := []int{CELLS}, []byte("         "), bufio.NewScanner(os.Stdin)
    for ply, won := 0, byte(0); ; {
        mark := "XO"[ply%2]
        for i := 0; i < 9; i += 3 { fmt.Printf("|%c|%c|%c|\\n", b[i], b[i+1], b[i+2]) }
        if won != 0 { fmt.Printf("%c wins!\\n", won); return }
        if ply == 9 { fmt.Println("A draw."); return }
        fmt.Printf("%c, your move (1-9): ", mark)
        if !keys.Scan() { return }
        n, _ := strconv.Atoi(keys.Text())
        if n < 1 || n > 9 || b[n-1] != ' ' { fmt.Println("Not there."); continue }
        b[n-1] = mark
        for i := 0; i < 24; i += 3 {
            if b[l[i]] == mark && b[l[i+1]] == mark && b[l[i+2]] == mark { won = mark }
        }
        ply++
    }
}
"""
RUST = """fn main() {
    let (l, mut b, mut ply, mut won) = ([CELLS], [' '; 9], 0, ' ');
    loop {
        let mark = ['X', 'O'][ply % 2];
        for row in b.chunks(3) { println!("|{}|{}|{}|", row[0], row[1], row[2]); }
        if won != ' ' { return println!("{} wins!", won); }
        if ply == 9 { return println!("A draw."); }
        println!("{}, your move (1-9):", mark);
        let mut text = String::new();
        if std::io::stdin().read_line(&mut text).unwrap() == 0 { return; }
        let n: usize = text.trim().parse().unwrap_or(0);
        if n < 1 || n > 9 || b[n - 1] != ' ' { println!("Not there."); continue; }
        b[n - 1] = mark;
        if l.chunks(3).any(|line| line.iter().all(|&i: &usize| b[i] == mark)) { won = mark; }
        ply += 1;
    }
}
"""


class Languages(Case):
    def check(self, name, source, problem, *edits, status=0):
        self.write(name, changed(source, ("CELLS", CELLS), *edits))
        row = self.row(name, "--problem", problem, status=status)
        self.assertEqual(option(row, "--cells"), DIGITS, row["reason"])
        return row

    def assert_refuses_bad_input(self, name, source):
        self.assert_finds(self.check(name, source, "input"), "pass", None)

    def assert_crashes(self, name, source, edit):
        self.assert_finds(self.check(name, source, "input", edit, status=1), "error", "crash")

    @needs("c")
    @support.slow
    def test_a_right_game_in_c_passes_on_every_move_of_every_position(self):
        moves = sum(len(successors(board)) for board in reachable())
        self.assertEqual(moves, 16167)
        self.assert_passes(self.check("game.c", C, "game"), moves)

    @needs("c")
    @support.slow
    def test_undefined_behaviour_in_c(self):
        row = self.check("game.c", C, "game", ('puts("Not there.");', "l[24 + cell] = 0;"),
                         status=1)
        first, second = self.assert_finds(row, "error", "undefined_behaviour")
        self.assertEqual(first, second)

    @needs("c")
    @support.slow
    def test_input_does_not_pass_if_it_could_not_be_tried(self):
        row = self.check("game.c", C, "input", ("mark = 'X';", "mark = 'X'; l[0] = 1 << b[0];"),
                         status=2)
        self.assert_finds(row, "skipped", "no_way_in")

    @needs("cpp")
    @support.slow
    def test_cpp(self):
        self.assert_refuses_bad_input("game.cpp", CPP)

    @needs("java")
    @support.slow
    def test_java(self):
        self.assert_crashes("Game.java", JAVA, (" || cell > 8", ""))

    @needs("java")
    @support.slow
    def test_compact_source_file_in_java(self):
        source = changed(JAVA, ("public class Game {\n    public static void", "void"))[:-2]
        if java_version() >= 25:
            self.assert_refuses_bad_input("Game.java", source)
        else:
            self.write("Game.java", changed(source, ("CELLS", CELLS)))
            self.assert_skipped(self.row("Game.java", "--problem", "input", status=2), "25 or")

    @needs("js")
    def test_javascript(self):
        self.assert_crashes("game.js", JAVASCRIPT, ("console.log('Not there.')", "complain()"))

    @needs("ts")
    @support.slow
    def test_typescript(self):
        self.write("help.ts", "export const marks: string = 'XO';")
        self.assert_refuses_bad_input("game.ts", TYPESCRIPT)

    @needs("go")
    @support.slow
    def test_go(self):
        self.assert_crashes("game.go", GO, (" || n > 9", ""))

    @needs("rs")
    @support.slow
    def test_rust(self):
        self.assert_crashes("game.rs", RUST, ("unwrap_or(0)", "unwrap()"))


if __name__ == "__main__":
    support.main()
