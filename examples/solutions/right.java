// Only the lines through the last move can be complete.
class Solution {
    public String tictactoe(int[][] moves) {
        int last = moves.length - 1;
        int row = 0, column = 0, diagonal = 0, antiDiagonal = 0;
        for (int ply = last; ply >= 0; ply -= 2) {
            int[] move = moves[ply];
            if (move[0] == moves[last][0]) row++;
            if (move[1] == moves[last][1]) column++;
            if (move[0] == move[1]) diagonal++;
            if (move[0] + move[1] == 2) antiDiagonal++;
        }
        if (row == 3 || column == 3 || diagonal == 3 || antiDiagonal == 3)
            return last % 2 == 0 ? "A" : "B";
        return moves.length == 9 ? "Draw" : "Pending";
    }
}
