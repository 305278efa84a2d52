# Lints the driver once for each shape of argument. Its includes are found beside it.
rustfmt --edition 2021 --check "$DRIVERS/driver.rs"
echo 'pub fn everyply_main() { crate::everyply::serve(Solution::solve) }' >"$DRIVERS/everyply_call.rs"
for shape in 'move_list _: Vec<Vec<i32>>' 'pair _: i32, _: i32' 'board _: Vec<String>'; do
    echo "impl Solution { fn solve(${shape#* }) -> bool { true } }" >"$DRIVERS/everyply_solution.rs"
    clippy-driver --edition 2021 --cfg plain_extern --cfg "${shape%% *}" -D warnings \
        --emit metadata --out-dir "$WORK" "$DRIVERS/driver.rs"
done
clang-format --dry-run --Werror "$DRIVERS/seeded.c"
cc -Wall -Wextra -Werror -fsyntax-only "$DRIVERS/seeded.c"
