"""A caller as written for release 1.2. It uses every public name that the module had."""
from everyply import RESULTS, Arrays, Error, Evaluation, Moves, Solver

assert RESULTS == ("Pending", "A", "B", "Draw") and issubclass(Error, ValueError)
assert Arrays._fields[:5] == ("results", "values", "lengths", "move_values", "move_lengths")

# X has two cells of the top row and wins at once. If X plays in the bottom row, O does.
game: Moves = [0, 3, 1, 4]
with Solver("tictactoe", threads=1, memory=0, deep=False) as solver:
    assert (solver.rows, solver.columns, solver.width, solver.gravity) == (3, 3, 9, False)
    found = solver.evaluate(game, moves=True, lengths=True)
    assert isinstance(found, Evaluation) and not solver.why_unproved
    assert (found.result, found.value, found.length) == ("Pending", 1, 1)
    assert (found.move_values[8], found.move_lengths[8]) == (-1, 2)
    won, = solver.evaluate_many([[0, 3, 1, 4, 2]], moves=False, lengths=False)
    assert won.result == "A"
solver.close()
