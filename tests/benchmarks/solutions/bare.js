SOLUTION

const cases = require("fs").readFileSync(0, "utf8").trim().split("\n");
let draws = 0;
const start = process.hrtime.bigint();
for (const cells of cases) {
    const moves = [];
    for (let i = 0; i < cells.length; i++) {
        const cell = cells.charCodeAt(i) - 48;
        moves.push([(cell / 3) | 0, cell % 3]);
    }
    if (tictactoe(moves) === "Draw") draws++;
}
console.log(`${Number(process.hrtime.bigint() - start) / 1e9} ${draws}`);
