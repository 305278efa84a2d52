// Wrong: the anti-diagonal is missing.
impl Solution {
    pub fn tictactoe(moves: Vec<Vec<i32>>) -> String {
        const LINES: [i32; 7] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421];
        let last_player = moves.iter().rev().step_by(2);
        let own: i32 = last_player.map(|cell| 1 << (3 * cell[0] + cell[1])).sum();
        let result = match moves.len() {
            length if LINES.iter().any(|line| own & line == *line) => ["B", "A"][length % 2],
            9 => "Draw",
            _ => "Pending",
        };
        result.to_string()
    }
}
