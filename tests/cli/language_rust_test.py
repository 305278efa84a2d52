"""Solutions in Rust."""
import re
import shutil
import subprocess

import support
import toolchains
from language import Language
from support import slow
from toolchains import needs


@needs("rs")
class Rust(Language, toolchains.Case):
    extension, package, timer = "rs", "rustc", "Rust's Instant"
    fault = 34164, "20416", "A"
    template = ("impl Solution { pub fn winning_player(x: i32, y: i32) -> String {\n"
                "if x == 3 && y == 7 {\n%s\n}\n"
                '["Bob", "Alice"][x.min(y / 4) as usize & 1].into() } }')
    throw, message, place = 'panic!("no coins");', "no coins", "%s:3"
    other_form = "impl Solution { fn winning_player(x: u8, y: u8) -> u8 { x } }"
    leave, hang = "std::process::exit(0);", "loop {}"

    @slow
    def test_own_solution_in_a_module(self):
        row = self.source("pub mod lc { pub struct Solution;" + self.template % "" + "}")
        self.assertEqual((row["status"], row["entry"]), ("pass", "lc.Solution.winning_player"))

    @slow
    def test_paths_from_the_root(self):
        own = "const K: i32 = 3; mod util { pub fn k() -> i32 { crate::K } } use crate::util::k;"
        self.assert_passes(self.source(own + self.template % "assert_eq!(k(), x);"), 81)

    @slow
    def test_library_that_only_leetcode_has(self):
        self.check_missing_library("rand crate", "let _: u8 = rand::random();")
        self.check_missing_library("itertools crate", "use itertools::Itertools;")

    @slow
    def test_the_seed_reaches_a_game_that_is_played(self):
        """A crash at the start is quoted, and so shows what the program drew."""
        source = """use std::hash::*; use std::time::*;
            extern "C" { fn syscall(number: i64, ...) -> i64; }
            fn main() {
                let drawn = std::collections::hash_map::RandomState::new().build_hasher().finish();
                let (mut direct, _) = (0u64, std::io::stdin());
                unsafe { syscall(if cfg!(target_arch = "x86_64") { 318 } else { 278 },
                                 &mut direct, 8usize, 0); }
                let now = SystemTime::now().duration_since(UNIX_EPOCH);
                panic!("drew {} {} at {:?}", drawn, direct, now); }"""
        self.write("game.rs", source)
        self.write("crate/src/main.rs", source)
        self.write("crate/Cargo.toml", '[package]\nname="a"\nversion="1.0.0"\nedition="2021"')
        for given in ("game.rs", "crate") if shutil.which("cargo") else ["game.rs"]:
            first, again, other = (
                re.search(r"drew (\d+) (\d+) at (.*)", self.row(
                    given, "--problem", "game", "--seed", seed, status=1)["reason"]).groups()
                for seed in (1, 1, 2))
            self.assertEqual(first, again)
            self.assertFalse(set(first) & set(other))

    @slow
    def test_edition_2024(self):
        said = subprocess.run(["rustc", "--version"], capture_output=True, text=True, check=True)
        text = self.template % "if let Some(z) = Some(x) && z > 3 { panic!() }"
        if int(said.stdout.split(".")[1]) >= 88:
            self.assert_passes(self.source(text), 81)
        else:
            self.assert_skipped(self.source(text, status=2), "put 1.88 or later")


if __name__ == "__main__":
    support.main()
