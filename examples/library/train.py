"""Trains a small network to play tic-tac-toe, on boards from random games."""
import numpy as np
import everyply

solver, rng = everyply.Solver("tictactoe"), np.random.default_rng(1)
features, weights = rng.normal(size=(27, 400)) / 3, np.zeros((400, 9))
boards = np.zeros((64, 9), int)
for step in range(4001):
    boards[solver.evaluate_many(boards, moves=False).results > 0] = 0  # Finished games start again.
    truth = solver.evaluate_many(boards, lengths=False)
    best = truth.move_values == truth.values[:, None]
    hidden = np.maximum(np.eye(3)[boards].reshape(-1, 27) @ features - 1, 0)
    policy = np.exp(hidden @ weights) * (boards == 0)
    policy /= policy.sum(1, keepdims=True)
    kept = (policy * best).sum(1, keepdims=True)  # This is the chance of a best move.
    weights += hidden.T @ (policy * best / kept - policy) / 64  # Its logarithm goes up.
    boards[range(64), (rng.random((64, 9)) * (boards == 0)).argmax(1)] = 1 + (boards > 0).sum(1) % 2
    if step in (20, 200, 1000, 4000):
        print(f"step {step}: {kept.mean():.0%} of moves keep the value")
