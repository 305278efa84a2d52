//! All four problems, with a crate's attributes and imports, prints, a main and a test.
#![allow(dead_code)]
use crate::problems::Solution;

const LINES: [(usize, usize); 8] = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];

fn has<'a>(grid: &'a [u8], mark: u8) -> bool {
    LINES.iter().any(|&(first, step)| (0..3).all(|i| grid[first + i * step] == mark))
}

fn join(board: Vec<String>) -> (Vec<u8>, i32) {
    let grid = board.concat().into_bytes();
    let worth = HashMap::from([(b'X', 1), (b'O', -1), (b' ', 0)]);
    let lead = grid.iter().map(|cell| worth[cell]).sum();
    (grid, lead)
}

fn search(grid: &mut [u8], own: u8, other: u8) -> (i32, i32) {
    if has(grid, other) { return (-1, -1); }
    let mut best = None;
    for cell in 0..9 {
        if grid[cell] != b' ' { continue; }
        grid[cell] = own;
        best = best.max(Some((-search(grid, other, own).0, cell as i32)));
        grid[cell] = b' ';
    }
    best.unwrap_or((0, -1))
}

impl Solution {
    pub fn tictactoe(moves: Vec<Vec<i32>>) -> String {
        let mut grid = [0; 9];
        for (ply, cell) in moves.iter().enumerate() {
            grid[(3 * cell[0] + cell[1]) as usize] = b"AB"[ply % 2];
        }
        let rest = if moves.len() == 9 { "Draw" } else { "Pending" };
        (if has(&grid, b'A') { "A" } else if has(&grid, b'B') { "B" } else { rest }).into()
    }

    fn losing_player(x: i32, y: i32) -> String {
        println!("Alice");
        ["Bob", "Alice"][x.min(y / 4) as usize % 2].to_string()
    }

    pub fn valid_tic_tac_toe(board: Vec<String>) -> bool {
        let (grid, lead) = join(board);
        (lead == 0 || lead == 1) && !has(&grid, b"XO"[lead as usize])
    }

    pub fn best_move(board: Vec<String>) -> i32 {
        let (mut grid, lead) = join(board);
        search(&mut grid, b"XO"[lead as usize], b"OX"[lead as usize]).1
    }
}

fn main() { panic!("main must not run"); }

#[test]
fn example() { assert_eq!(Solution::losing_player(2, 7), "Alice"); }
