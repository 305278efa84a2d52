/* Solutions with faults that have been reported in real ones. Choose one with --entry. */
static const int lines[8][3] = {{0,1,2},{3,4,5},{6,7,8},{0,3,6},{1,4,7},{2,5,8},{0,4,8},{2,4,6}};

static char *result(int **moves, int count, int line_count, bool stop_at_empty, char *full) {
    char grid[9] = {0};
    for (int i = 0; i < count; i++) grid[3 * moves[i][0] + moves[i][1]] = "AB"[i % 2];
    for (int i = 0; i < line_count; i++) {
        char mark = grid[lines[i][0]];
        if (mark != grid[lines[i][1]] || mark != grid[lines[i][2]]) continue;
        if (mark) return mark == 'A' ? "A" : "B";
        if (stop_at_empty) break;
    }
    return full;
}

#define USUAL (n == 9 ? "Draw" : "Pending")
char *emptyLine(int **moves, int n, int *sizes) { return result(moves, n, 8, true, USUAL); }
char *earlyDraw(int **moves, int n, int *sizes) { return n == 9 ? "Draw" : result(moves, n, 8, false, USUAL); }
char *noAntiDiagonal(int **moves, int n, int *sizes) { return result(moves, n, 7, false, USUAL); }
char *noDraw(int **moves, int n, int *sizes) { return result(moves, n, 8, false, "Pending"); }
char *noFifthMark(int **moves, int n, int *sizes) { return result(moves, n < 8 ? n : 8, 8, false, USUAL); }

char *offByOne(int x, int y) {
    int turns = 0;
    for (; x >= 1 && y > 4; x -= 1, y -= 4) turns++;
    return turns % 2 ? "Alice" : "Bob";
}

#define AT(cell) board[(cell) / 3][(cell) % 3]
static int held(char **board, char mark) {
    int count = 0;
    for (int i = 0; i < 8; i++)
        count += AT(lines[i][0]) == mark && AT(lines[i][1]) == mark && AT(lines[i][2]) == mark;
    return count;
}
static int lead(char **board) {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) sum += (AT(cell) == 'X') - (AT(cell) == 'O');
    return sum;
}

bool bothWin(char **board, int n) {
    int ahead = lead(board);
    if (ahead != 0 && ahead != 1) return false;
    return held(board, 'O') ? ahead == 0 : !held(board, 'X') || ahead == 1;
}
bool wrongWinner(char **board, int n) {
    return (lead(board) == 0 || lead(board) == 1) && !(held(board, 'X') && held(board, 'O'));
}
bool noDoubleLine(char **board, int n) {
    int ahead = lead(board);
    return (ahead == 0 || ahead == 1) && !held(board, "XO"[ahead]) && held(board, 'X') < 2;
}

int firstEmpty(char **board, int n) {
    int cell = 0;
    while (AT(cell) != ' ') cell++;
    return cell;
}
