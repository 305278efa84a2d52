// Wrong: the anti-diagonal is never checked.
class Solution {
public:
    string tictactoe(vector<vector<int>>& moves) {
        array<int, 7> counts{};
        int sign = 1;
        for (auto& move : moves) {
            int row = move[0], column = move[1];
            counts[row] += sign;
            counts[3 + column] += sign;
            if (row == column) counts[6] += sign;
            sign = -sign;
        }
        for (int count : counts)
            if (abs(count) == 3) return count > 0 ? "A" : "B";
        return moves.size() == 9 ? "Draw" : "Pending";
    }
};
