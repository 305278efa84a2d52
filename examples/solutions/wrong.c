// Wrong: a full board is called a draw before the last move is checked.
char *tictactoe(int **moves, int movesSize, int *movesColSize) {
    static const int lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    if (movesSize == 9)
        return "Draw";
    int marks[2] = {0, 0};
    for (int i = 0; i < movesSize; i++)
        marks[i % 2] |= 1 << (3 * moves[i][0] + moves[i][1]);
    int last = (movesSize - 1) % 2;
    for (int i = 0; i < 8; i++)
        if ((marks[last] & lines[i]) == lines[i])
            return last ? "B" : "A";
    return "Pending";
}
