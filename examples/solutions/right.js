// On a magic square, three cells are in line when their numbers add up to 15.
var tictactoe = function (moves) {
    const square = [[8, 1, 6], [3, 5, 7], [4, 9, 2]];
    const last = (moves.length - 1) % 2;
    const own = [];
    for (let ply = last; ply < moves.length; ply += 2)
        own.push(square[moves[ply][0]][moves[ply][1]]);
    const newest = own.pop();
    for (let i = 0; i < own.length; i++)
        for (let j = 0; j < i; j++)
            if (newest + own[i] + own[j] === 15) return "AB"[last];
    return moves.length === 9 ? "Draw" : "Pending";
};
