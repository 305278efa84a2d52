"""Connect Four for two players. Its win check forgets that Python has an index -1."""

ROWS, COLUMNS = 6, 7


def has_won(board, player):
    starts = [(row, column, down, across)
              for row in range(ROWS) for column in range(COLUMNS)
              for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
              if row + 3 * down < ROWS and column + 3 * across < COLUMNS]
    return any(all(board[row + i * down][column + i * across] == player for i in range(4))
               for row, column, down, across in starts)


def show(board):
    print("\n".join(" ".join(row) for row in board))


def ask_column(board, player):
    while True:
        answer = input(f"{player}, choose a column (1-7): ").strip()
        if not answer.isdecimal() or not 1 <= int(answer) <= COLUMNS:
            print("Type a number from 1 to 7.")
        elif board[0][int(answer) - 1] != ".":
            print("That column is full.")
        else:
            return int(answer) - 1


def main():
    board = [["."] * COLUMNS for _ in range(ROWS)]
    show(board)
    for player in "XO" * (ROWS * COLUMNS // 2):
        column = ask_column(board, player)
        next(row for row in reversed(board) if row[column] == ".")[column] = player
        show(board)
        if has_won(board, player):
            print(f"{player} wins!")
            return
    print("It's a draw.")


if __name__ == "__main__":
    main()
