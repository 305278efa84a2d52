// All four problems, with implicit globals, prints, exports and a timer that never ends.
console.log("loading");
setInterval(() => {}, 1000);
LINES = [[0, 1], [3, 1], [6, 1], [0, 3], [1, 3], [2, 3], [0, 4], [2, 2]];
const has = (grid, mark) =>
    LINES.some((l) => grid[l[0]] == mark && grid[l[0] + l[1]] == mark && grid[l[0] + 2 * l[1]] == mark);

var tictactoe = function (moves) {
    grid = Array(9).fill(" ");
    while ((move = moves.pop())) grid[move.pop() + 3 * move.pop()] = "AB"[moves.length % 2];
    return has(grid, "A") ? "A" : has(grid, "B") ? "B" : grid.includes(" ") ? "Pending" : "Draw";
};

losingPlayer = (x, y) => {
    console.log("Alice");
    return Math.min(x, y >> 2) % 2 ? "Alice" : "Bob";
};

const leadOf = (grid) => grid.filter((c) => c == "X").length - grid.filter((c) => c == "O").length;

function validTicTacToe(board) {
    grid = [...board.join("")];
    lead = leadOf(grid);
    return (lead == 0 || lead == 1) && !has(grid, "XO"[lead]);
}

function search(grid, own, other) {
    if (has(grid, other)) return [-1];
    let best;
    for (let cell = 0; cell < 9 && !(best && best[0] == 1); cell++) {
        if (grid[cell] != " ") continue;
        grid[cell] = own;
        const value = -search(grid, other, own)[0];
        grid[cell] = " ";
        if (!best || value > best[0]) best = [value, cell];
    }
    return best || [0];
}

const bestMove = (board) => {
    grid = [...board.join("")];
    return search(grid, ...(leadOf(grid) ? "OX" : "XO"))[1];
};

if (require.main === module) process.exit(1);
module.exports = { tictactoe };
