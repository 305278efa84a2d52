/* All four problems, written as files in the wild are: no includes, a main, prints, names that
 * the C library has too, and results that are literals, static or from malloc. */
#define size 3
int read, lines[8][3] = {{0,1,2},{3,4,5},{6,7,8},{0,3,6},{1,4,7},{2,5,8},{0,4,8},{2,4,6}};

static bool has(const char *grid, char mark) {
    for (int i = 0; i < 8; i++)
        if (grid[lines[i][0]] == mark && grid[lines[i][1]] == mark && grid[lines[i][2]] == mark)
            return true;
    return false;
}

char *tictactoe(int **moves, int movesSize, int *movesColSize) {
    char grid[9] = {0};
    for (int i = 0; i < movesSize; i++) {
        assert(movesColSize[i] == 2);
        grid[size * moves[i][0] + moves[i][1]] = "AB"[i % 2];
        moves[i][0] = -1;
        moves[i] = NULL;
    }
    if (has(grid, 'A')) return strcpy(malloc(2), "A");
    return has(grid, 'B') ? "B" : movesSize == 9 ? "Draw" : "Pending";
}

char *losingPlayer(int x, int y) {
    static char name[8];
    printf("Alice\n");
    return strcpy(name, (int)fmin(x, y / 4) % 2 ? "Alice" : "Bob");
}

static int join(char **board, char *grid) {
    int lead = 0;
    for (int i = 0; i < 9; i++) {
        grid[i] = board[i / size][i % size];
        board[i / size][i % size] = '!';
        lead += (grid[i] == 'X') - (grid[i] == 'O');
    }
    return lead;
}

bool validTicTacToe(char **board, int boardSize) {
    char grid[9];
    int lead = join(board, grid);
    return boardSize == 3 && (lead == 0 ? !has(grid, 'X') : lead == 1 && !has(grid, 'O'));
}

static int search(char *grid, char own, char other, int *choice) {
    if (has(grid, other)) return -1;
    int best = -2, unused;
    for (int cell = 0; cell < 9 && best < 1; cell++) {
        if (grid[cell] != ' ') continue;
        grid[cell] = own;
        int value = -search(grid, other, own, &unused);
        grid[cell] = ' ';
        if (value > best) best = value, *choice = cell;
    }
    return best == -2 ? 0 : best;
}

int bestMove(char **board, int boardSize) {
    char grid[9];
    int choice, lead = join(board, grid);
    search(grid, "XO"[lead], "OX"[lead], &choice);
    return choice;
}

int main() { return puts("main must not run"), 1; }
