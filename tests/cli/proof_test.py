"""Walking, merging and sampling on larger boards, on one machine and across MPI ranks."""
import json
import os
import shutil
import signal
import subprocess
import threading
import unittest

import support

FAULTS = support.PLUGINS / "faults.so"
PLAY_FAULTS = "right,listed,no_anti,no_fifth,gap,wrap,exact,transposed,one_order,unreachable"
MPI_PROGRAM = support.PROGRAM + "-mpi"


class Proof(support.Case):
    def verify(self, *arguments, status=0):
        run = self.json("verify", "--no-store", "--seed", 1, *arguments, status=status)
        return {row["strategy"]: row for row in run["verifications"]}

    def test_walking_and_merging_agree(self):
        failed = set()
        for game in ["1x5k2", "2x4k2", "1x9k3", "4x2k3:misere"] + ["tictactoe"] * support.SLOW:
            walked, merged = (
                self.verify(FAULTS, "--strategy", PLAY_FAULTS, "--game", game, "--method", method,
                            status=1) for method in ["walk", "merge"])
            for name, row in walked.items():
                with self.subTest(game=game, strategy=name):
                    self.assertEqual((row["method"], merged[name]["method"]), ("walk", "merge"))
                    for key in ["status", "cases", "counterexample"]:
                        self.assertEqual(row[key], merged[name][key])
            failed |= {name for name, row in walked.items() if row["status"] == "fail"}
            if game == "1x5k2":
                self.assertEqual(merged["unreachable"]["status"], "pass")
        self.assertEqual(failed, set(PLAY_FAULTS.split(",")) - {"right", "listed"})

    def test_the_built_in_strategies_are_proved_by_merging(self):
        for game, sequences in [("tictactoe", "549945"), ("3x4k3", "276911232")]:
            for name, row in self.verify("--game", game, "--method", "merge").items():
                if name != "magic" or game == "tictactoe":
                    self.assertEqual((row["status"], row["cases"]), ("pass", sequences))
                    self.assertIn("assumes", row["reason"])

    def test_3x4_is_walked_and_4x4_is_merged(self):
        if support.SLOW:
            row = self.verify("--game", "3x4k3", "--strategy", "lookup")["lookup"]
            self.assertEqual((row["method"], row["cases"]), ("walk", "276911232"))
        row = self.verify("--game", "4x4k4", "--strategy", "lookup")["lookup"]
        self.assertEqual(row["method"], "merge")
        message = self.refused("verify", "--game", "4x4k4", "--method", "walk")
        self.assertIn(f"{int(row['cases']):,} sequences", message)

    def test_one_wrong_set_is_found_whatever_the_jobs(self):
        one, three = (self.verify(FAULTS, "--game", "4x4k4", "--strategy", "one_set,wrap",
                                  "--jobs", jobs, status=1) for jobs in [1, 3])
        self.assertEqual(one, three)
        self.assertEqual(one["one_set"]["failures"], "1")
        game = one["one_set"]["counterexample"]["input"]
        self.assertEqual([4 * row + column for row, column in game[::2]],
                         [1, 2, 3, 4, 8, 10, 12, 0])
        [judgement] = self.json("judge", "--game", "4x4k4", json.dumps(game))["judgements"]
        self.assertEqual(judgement["result"], "A")

    def test_a_state_that_depends_on_order_is_unproved(self):
        row = self.verify(FAULTS, "--game", "3x6k4", "--strategy", "listed")["listed"]
        self.assertEqual((row["status"], row["failures"]), ("unproved", "0"))
        self.assertIn("order", row["reason"])

    def test_a_board_beyond_proof_is_refused_with_the_time(self):
        for game in ["6x7k4", "8x8k5"]:
            self.assertRegex(self.refused("verify", "--game", game),
                             r"would take about [\d.,]+ (hours|days|years).*--sample N")

    def test_a_sample_is_never_a_pass(self):
        for row in self.verify("--game", "8x8k5", "--sample", 300).values():
            self.assertIn((row["status"], row["method"]),
                          [("unproved", "sample"), ("skipped", "sample")])

    def test_near_misses_catch_what_one_random_game_would_not(self):
        rows = self.verify(FAULTS, "--game", "6x7k4", "--sample", 1, "--strategy",
                           "no_anti,gap,wrap,exact,transposed", status=1)
        self.assertEqual({name: len(row["counterexample"]["input"]) for name, row in rows.items()},
                         {"no_anti": 7, "gap": 7, "wrap": 7, "exact": 9, "transposed": 7})

    def test_large_boards_are_timed(self):
        run = self.json("bench", "--game", "8x8k5", "--game", "2x2", "--strategy", "shift",
                        "--sample", 10, "--quick")
        self.assertCountEqual(
            [(row["game"], row["workload"]) for row in run["timings"] if row["rank"]],
            [(game, workload) for game in ["8x8k5", "2x2k2"]
             for workload in ["games", "positions"]] * 2)


@unittest.skipUnless(os.path.exists(MPI_PROGRAM) and shutil.which("mpirun"), "no MPI")
class Ranks(support.Case):
    def launch(self, ranks, *arguments):
        as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        process = subprocess.Popen(
            ["mpirun", *as_root, "--oversubscribe", "--mca", "btl", "self,vader", "-n", str(ranks),
             MPI_PROGRAM, "verify", *arguments],
            cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            env={**self.environment, "ASAN_OPTIONS": "detect_leaks=0"})  # Open MPI itself leaks
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        return process

    def mpirun(self, ranks, *arguments, status):
        process = self.launch(ranks, *arguments)
        out, err = process.communicate(timeout=300)
        self.assertEqual(process.returncode, status, err)
        return subprocess.CompletedProcess(arguments, status, out, err)

    @support.slow
    def test_a_long_job_logs_its_progress(self):
        process = self.launch(2, "--game", "6x6k4", "--strategy", "bitmask")
        deadline = threading.Timer(120, process.terminate)
        deadline.start()
        self.addCleanup(deadline.cancel)
        line = next((line for line in process.stderr if "%" in line), "no progress")
        self.assertRegex(line, r"^\[[#.]+\] +\d+% .* left .*bitmask")

    def test_any_number_of_ranks_gives_the_same_run(self):
        for status, arguments in [
            (0, ["--game", "3x6k3", "--game", "2x5k2", "--game", "coins"]),
            (1, [FAULTS, "--game", "4x4k4", "--strategy", "right,one_set,wrap,crash"]),
        ]:
            arguments += ["--seed", "1"]
            alone = self.json("verify", "--no-store", *arguments, status=status)["verifications"]
            for ranks in [1, 2, 3] if support.SLOW else [3]:
                output = self.mpirun(ranks, *arguments, "--format", "json", status=status).stdout
                self.assertEqual(json.loads(output)["verifications"], alone)
        self.assertEqual(self.query("SELECT count(*) FROM runs"), [(6 if support.SLOW else 2,)])

    def test_a_plugin_that_one_rank_cannot_build_is_skipped_by_all(self):
        arguments = [support.ROOT / "examples" / "plugin.c", "--no-store"]
        result = self.mpirun(1, *arguments, ":", "-n", "1", "env", "PATH=/nowhere", MPI_PROGRAM,
                             "verify", *arguments, status=2)
        self.assertIn("install the package gcc", " ".join(result.stdout.split()))

    def assert_ends_soon(self, process, status, cause):
        err = process.communicate(timeout=60)[1]
        self.assertEqual((process.returncode, err.count(cause)), (status, 1), err)

    def launch_long_job(self, wrapper, options=()):
        """The wrapper and the options are for the second of two ranks."""
        job = [support.ROOT / "examples" / "plugin.c", "--game", "6x6k4"]
        return self.launch(1, *job, ":", "-n", "1", *wrapper, MPI_PROGRAM, "verify", *job, *options)

    def test_an_error_on_another_rank_ends_a_long_job(self):
        self.assert_ends_soon(self.launch_long_job([], ["--nonsense"]), 2, "rank 1: ")
        self.assert_ends_soon(self.launch_long_job(["env", "TMPDIR=/nowhere"]), 2,
                              "rank 1: cannot make a temporary folder")

    def test_ctrl_c_on_another_rank_ends_a_long_job(self):
        process = self.launch_long_job(["sh", "-c", 'echo $$ >pid; exec "$@"', "sh"])
        self.assertTrue(any("A proof for" in line for line in process.stderr))
        os.kill(int((self.folder / "pid").read_text()), signal.SIGINT)
        self.assert_ends_soon(process, 130, "rank 1: interrupted")

    def test_ranks_with_different_work_do_not_wait_for_ever(self):
        process = self.launch(1, ":", "-n", "1", MPI_PROGRAM, "--help")
        self.assert_ends_soon(process, 2, "out of step")

    def test_a_refusal_on_the_first_rank_stops_them_all(self):
        self.write("everyply.db", "x")
        self.assertEqual(self.mpirun(2, status=2).stderr.count("not a database"), 1)


if __name__ == "__main__":
    support.main()
