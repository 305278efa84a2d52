"""A console game as people write it, with a fault in its win check and a bot that can be forked."""
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def winner(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c]:
            return None if board[a] == " " else board[a]
    return None


def computer_move(board):
    free = [cell for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7) if board[cell] == " "]
    for mark in "OX":
        for cell in free:
            if any(all(board[i] == mark for i in line if i != cell)
                   for line in LINES if cell in line):
                return cell
    return free[0]


board = [" "] * 9
while " " in board and not winner(board):
    board[int(input("Your move, 1 to 9: ")) - 1] = "X"
    if " " in board and not winner(board):
        board[computer_move(board)] = "O"
    print(*("|".join(board[row:row + 3]) for row in (0, 3, 6)), sep="\n")
print(winner(board) or "Nobody", "wins")
