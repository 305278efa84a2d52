package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

SOLUTION

func main() {
	text, _ := io.ReadAll(os.Stdin)
	cases := strings.Fields(string(text))
	draws := 0
	start := time.Now()
	for _, cells := range cases {
		moves := make([][]int, len(cells))
		for i := range moves {
			moves[i] = []int{int(cells[i]-'0') / 3, int(cells[i]-'0') % 3}
		}
		if tictactoe(moves) == "Draw" {
			draws++
		}
	}
	fmt.Println(time.Since(start).Seconds(), draws)
}
