// All four problems, with another package's name, one import of three, prints and a main.
package leetcode

import "fmt"

func has(grid []byte, mark byte) bool {
	for _, l := range [][2]int{{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}} {
		if grid[l[0]] == mark && grid[l[0]+l[1]] == mark && grid[l[0]+2*l[1]] == mark {
			return true
		}
	}
	return false
}

func tictactoe(moves [][]int) string {
	grid := make([]byte, 9)
	for ply, move := range moves {
		grid[3*move[0]+move[1]] = "AB"[ply%2]
		move[0] = -1
	}
	switch {
	case has(grid, 'A'):
		return "A"
	case has(grid, 'B'):
		return "B"
	case len(moves) == 9:
		return "Draw"
	}
	return "Pending"
}

func losingPlayer(x int, y int) string {
	fmt.Println("Alice")
	list := struct{ Turns int }{int(math.Min(float64(x), float64(y/4)))}
	return []string{"Bob", "Alice"}[list.Turns%2]
}

func join(board []string) ([]byte, int) {
	grid := strings.Join(board, "")
	return []byte(grid), strings.Count(grid, "X") - strings.Count(grid, "O")
}

func validTicTacToe(board []string) bool {
	grid, lead := join(board)
	return (lead == 0 || lead == 1) && !has(grid, "XO"[lead])
}

func search(grid []byte, own, other byte) (best, choice int) {
	if has(grid, other) {
		return -1, -1
	}
	choice = -1
	for cell := 0; cell < 9 && best < 1; cell++ {
		if grid[cell] == ' ' {
			grid[cell] = own
			if value, _ := search(grid, other, own); choice < 0 || -value > best {
				best, choice = -value, cell
			}
			grid[cell] = ' '
		}
	}
	return best, choice
}

func bestMove(board []string) int {
	grid, lead := join(board)
	_, choice := search(grid, "XO"[lead], "OX"[lead])
	return choice
}

func main() { panic("main must not run") }
