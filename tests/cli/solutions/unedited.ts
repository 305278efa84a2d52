// All four problems, with types, an enum, an import, exports and prints.
import { strict as assert } from "assert";

enum Player { Bob, Alice }
type Grid = string[];
const LINES: [number, number][] = [[0, 1], [3, 1], [6, 1], [0, 3], [1, 3], [2, 3], [0, 4], [2, 2]];
const has = (grid: Grid, mark: string): boolean =>
    LINES.some(([a, step]) => grid[a] == mark && grid[a + step] == mark && grid[a + 2 * step] == mark);
const leadOf = (grid: Grid) => grid.filter((c) => c == "X").length - grid.filter((c) => c == "O").length;

function tictactoe(moves: number[][]): string {
    const grid: Grid = Array(9).fill(" ");
    moves.forEach(([row, column], ply) => (grid[3 * row + column] = "AB"[ply % 2]));
    return has(grid, "A") ? "A" : has(grid, "B") ? "B" : grid.includes(" ") ? "Pending" : "Draw";
};

export const losingPlayer: (x: number, y: number) => string = (x, y) => {
    console.log("Alice");
    assert(x > 0);
    return Player[Math.min(x, y >> 2) % 2];
};

export default function validTicTacToe(board: string[]): boolean {
    const grid = [...board.join("")], lead = leadOf(grid);
    return (lead == 0 || lead == 1) && !has(grid, "XO"[lead]);
}

class Solution {
    private choice = -1;

    private search(grid: Grid, own: string, other: string): number {
        if (has(grid, other)) return -1;
        let best = -2, chosen = -1;
        for (let cell = 0; cell < 9 && best < 1; cell++) {
            if (grid[cell] != " ") continue;
            grid[cell] = own;
            const value = -this.search(grid, other, own);
            grid[cell] = " ";
            if (value > best) [best, chosen] = [value, cell];
        }
        this.choice = chosen;
        return best == -2 ? 0 : best;
    }

    public bestMove(board: string[]): number {
        const grid = [...board.join("")], lead = leadOf(grid);
        this.search(grid, "XO"[lead], "OX"[lead]);
        return this.choice;
    }
}
