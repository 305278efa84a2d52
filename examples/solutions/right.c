// A bit for each cell, and a mask for each line.
char *tictactoe(int **moves, int movesSize, int *movesColSize) {
    static const int lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    int marks[2] = {0, 0};
    for (int i = 0; i < movesSize; i++)
        marks[i % 2] |= 1 << (3 * moves[i][0] + moves[i][1]);
    int last = (movesSize - 1) % 2;
    for (int i = 0; i < 8; i++)
        if ((marks[last] & lines[i]) == lines[i])
            return last ? "B" : "A";
    return movesSize == 9 ? "Draw" : "Pending";
}
