#include <bits/stdc++.h>
using namespace std;

SOLUTION

int main() {
    vector<string> cases{istream_iterator<string>(cin), {}};
    int draws = 0;
    clock_t start = clock();
    for (const string& cells : cases) {
        vector<vector<int>> moves;
        moves.reserve(cells.size());
        for (char cell : cells) moves.push_back({(cell - '0') / 3, (cell - '0') % 3});
        draws += Solution().tictactoe(moves) == "Draw";
    }
    printf("%f %d\n", double(clock() - start) / CLOCKS_PER_SEC, draws);
}
