# Fill in a grid, then scan its lines.
class Solution:
    def tictactoe(self, moves: List[List[int]]) -> str:
        grid = [""] * 9
        for ply, (row, column) in enumerate(moves):
            grid[3 * row + column] = "AB"[ply % 2]
        for a, b, c in ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6),
                        (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)):
            if grid[a] and grid[a] == grid[b] == grid[c]:
                return grid[a]
        return "Draw" if len(moves) == 9 else "Pending"
