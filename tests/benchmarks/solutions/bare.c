#include <stdio.h>
#include <time.h>

SOLUTION

static char cases[600000][10];

int main(void) {
    int count = 0, draws = 0;
    while (scanf("%9s", cases[count]) == 1) count++;
    clock_t start = clock();
    for (int i = 0; i < count; i++) {
        int cells[9][2], *moves[9], sizes[9], n = 0;
        for (; cases[i][n]; n++) {
            cells[n][0] = (cases[i][n] - '0') / 3;
            cells[n][1] = (cases[i][n] - '0') % 3;
            moves[n] = cells[n];
            sizes[n] = 2;
        }
        draws += *tictactoe(moves, n, sizes) == 'D';
    }
    printf("%f %d\n", (double)(clock() - start) / CLOCKS_PER_SEC, draws);
}
