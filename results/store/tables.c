/* The columns of each table, as sql/ defines them. */
#include <stddef.h>

#include "results/store/internal.h"

#define NAMED(name, type, member, names)                                                           \
    {                                                                                              \
        name, COLUMN_##type, offsetof(ROW, member), sizeof(((ROW *)0)->member), names              \
    }
#define COLUMN(name, type, member) NAMED(name, type, member, NULL)

#define ROW RunHeader
static const Column run_columns[] = {
    COLUMN("id", NONZERO, id),
    COLUMN("label", TEXT, label),
    COLUMN("command", TEXT, command),
    COLUMN("started", TEXT, started),
    COLUMN("seed", INTEGER, seed),
    COLUMN("quick", INTEGER, quick),
    COLUMN("cpu", TEXT, machine.cpu),
    COLUMN("cpus", INTEGER, machine.cpus),
    COLUMN("vectors", TEXT, machine.vectors),
    COLUMN("system", TEXT, machine.system),
    COLUMN("compiler", TEXT, machine.compiler),
    COLUMN("flags", TEXT, machine.flags),
    COLUMN("version", TEXT, machine.version),
    COLUMN("sqlite_version", TEXT, machine.sqlite_version),
    COLUMN("benchmark_version", TEXT, machine.benchmark_version),
    {0},
};
#undef ROW

#define ROW VerificationRow
static const Column verification_columns[] = {
    COLUMN("game", GAME, record.game),
    COLUMN("problem", TEXT, record.problem),
    COLUMN("strategy", TEXT, record.strategy),
    COLUMN("entry", TEXT, record.entry),
    NAMED("status", NAME, record.status, status_names),
    NAMED("method", NAME, record.method, method_names),
    COLUMN("cases", COUNT, record.cases),
    COLUMN("checks", INTEGER, record.checks),
    COLUMN("failures", COUNT, record.failures),
    COLUMN("reason", TEXT, record.reason),
    COLUMN("input", TEXT, input),
    COLUMN("expected", TEXT, record.expected),
    COLUMN("actual", TEXT, record.actual),
    {0},
};
#undef ROW

#define ROW Timing
static const Column timing_columns[] = {
    COLUMN("game", GAME, game),
    COLUMN("strategy", TEXT, strategy),
    NAMED("workload", NAME, workload, workload_names),
    NAMED("order", NAME, order, order_names),
    COLUMN("max", NONZERO, max),
    COLUMN("timer", TEXT, timer),
    COLUMN("ns", REAL, ns),
    COLUMN("ns_low", REAL, ns_low),
    COLUMN("ns_high", REAL, ns_high),
    COLUMN("ns_min", REAL, ns_min),
    COLUMN("rank", NONZERO, rank),
    COLUMN("ratio", OPTIONAL_REAL, ratio.median),
    COLUMN("ratio_low", OPTIONAL_REAL, ratio.low),
    COLUMN("ratio_high", OPTIONAL_REAL, ratio.high),
    {0},
};
#undef ROW

#define ROW Sample
static const Column sample_columns[] = {
    COLUMN("minimum", REAL, minimum),
    COLUMN("median", REAL, median),
    {0},
};
#undef ROW

#define ROW AnalysisRow
static const Column analysis_columns[] = {
    COLUMN("game", GAME, game),
    COLUMN("value", TEXT, value),
    COLUMN("openings", TEXT, openings),
    COLUMN("flawless_games", NONZERO, flawless_games),
    COLUMN("positions", NONZERO, positions),
    COLUMN("games", COUNT, games),
    COLUMN("sequences", COUNT, sequences),
    COLUMN("max", NONZERO, max),
    COLUMN("pairs_alice", INTEGER, pairs_alice),
    COLUMN("pairs_bob", INTEGER, pairs_bob),
    COLUMN("map", NONZERO, map),
    COLUMN("ends_in", NONZERO, ends_in),
    COLUMN("longest_win", TEXT, longest_win),
    {0},
};
#undef ROW

#define ROW Ply
static const Column ply_columns[] = {
    COLUMN("positions_a", INTEGER, positions[OUTCOME_A]),
    COLUMN("positions_b", INTEGER, positions[OUTCOME_B]),
    COLUMN("positions_draw", INTEGER, positions[OUTCOME_DRAW]),
    COLUMN("unique_positions", NONZERO, unique),
    COLUMN("sequences_a", COUNT, sequences[OUTCOME_A]),
    COLUMN("sequences_b", COUNT, sequences[OUTCOME_B]),
    COLUMN("sequences_draw", COUNT, sequences[OUTCOME_DRAW]),
    COLUMN("sequences_pending", COUNT, sequences[OUTCOME_PENDING]),
    {0},
};
#undef ROW

#define ROW LengthCount
static const Column length_columns[] = {
    COLUMN("positions_a", INTEGER, wins[0]),
    COLUMN("positions_b", INTEGER, wins[1]),
    {0},
};
#undef ROW

#define ROW MapRow
static const Column map_columns[] = {COLUMN("cells", TEXT, cells), {0}};
#undef ROW

const Table run_table = {"run", run_columns, "id", "id"};
const Table verification_table = {"verification", verification_columns, "run", "id"};
const Table timing_table = {"timing", timing_columns, "run", "id"};
const Table sample_table = {"sample", sample_columns, "timing", "process"};
const Table analysis_table = {"analysis", analysis_columns, "run", "id"};
const Table ply_table = {"ply", ply_columns, "analysis", "ply"};
const Table length_table = {"length", length_columns, "analysis", "ends_in"};
const Table map_table = {"map", map_columns, "id", "id"};
