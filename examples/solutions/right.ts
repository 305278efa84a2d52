// Counts the last player's marks on each of the eight lines.
function tictactoe(moves: number[][]): string {
    const counts: number[] = new Array(8).fill(0);
    const last = (moves.length - 1) % 2;
    for (let ply = last; ply < moves.length; ply += 2) {
        const [row, column] = moves[ply];
        counts[row]++;
        counts[3 + column]++;
        if (row === column) counts[6]++;
        if (row + column === 2) counts[7]++;
    }
    if (counts.includes(3)) return "AB"[last];
    if (moves.length === 9) return "Draw";
    return "Pending";
}
