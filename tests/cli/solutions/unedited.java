// All four problems, with a package, no imports, prints, a main, and fields that must start afresh.
package com.example.leetcode;

public class Solution {
    private static final int[][] LINES = {{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}};
    private char[] grid = new char[9];
    private int lead, choice;

    static { System.out.println("loading"); }

    private boolean has(char mark) {
        for (int[] l : LINES)
            if (grid[l[0]] == mark && grid[l[0] + l[1]] == mark && grid[l[0] + 2 * l[1]] == mark)
                return true;
        return false;
    }

    public String tictactoe(int[][] moves) {
        for (int ply = 0; ply < moves.length; ply++) {
            grid[3 * moves[ply][0] + moves[ply][1]] = "AB".charAt(ply % 2);
            Arrays.fill(moves[ply], -1);
        }
        return has('A') ? "A" : has('B') ? "B" : moves.length == 9 ? "Draw" : "Pending";
    }

    public static String losingPlayer(int x, int y) {
        System.out.println("Alice");
        return List.of("Bob", "Alice").get(Math.min(x, y / 4) % 2);
    }

    private void join(String[] board) {
        grid = Stream.of(board).collect(Collectors.joining()).toCharArray();
        for (char cell : grid) lead += cell == 'X' ? 1 : cell == 'O' ? -1 : 0;
    }

    public boolean validTicTacToe(String[] board) {
        join(board);
        return (lead == 0 || lead == 1) && !has("XO".charAt(lead));
    }

    private int search(char own, char other) {
        if (has(other)) return -1;
        int best = -2, chosen = -1;
        for (int cell = 0; cell < 9 && best < 1; cell++) {
            if (grid[cell] != ' ') continue;
            grid[cell] = own;
            int value = -search(other, own);
            grid[cell] = ' ';
            if (value > best) { best = value; chosen = cell; }
        }
        choice = chosen;
        return best == -2 ? 0 : best;
    }

    int bestMove(String[] board) {
        join(board);
        search("XO".charAt(lead), "OX".charAt(lead));
        return choice;
    }

    public static void main(String[] args) { System.exit(1); }
}
