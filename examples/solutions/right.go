// A prime for each cell: a player has a line when its product divides theirs.
func tictactoe(moves [][]int) string {
	primes := [3][3]int{{2, 3, 5}, {7, 11, 13}, {17, 19, 23}}
	product := 1
	last := len(moves) - 1
	for ply := last; ply >= 0; ply -= 2 {
		product *= primes[moves[ply][0]][moves[ply][1]]
	}
	for _, line := range [...]int{30, 1001, 7429, 238, 627, 1495, 506, 935} {
		if product%line == 0 {
			return [...]string{"A", "B"}[last%2]
		}
	}
	if len(moves) == 9 {
		return "Draw"
	}
	return "Pending"
}
