import sys
import time
from typing import List

SOLUTION


def main():
    cases = sys.stdin.read().split()
    pairs = {str(cell): [cell // 3, cell % 3] for cell in range(9)}
    draws = 0
    start = time.perf_counter()
    for cells in cases:
        draws += Solution().tictactoe([pairs[cell].copy() for cell in cells]) == "Draw"
    print(time.perf_counter() - start, draws)


main()
