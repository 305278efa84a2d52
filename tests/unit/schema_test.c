/* Migration, to a format that does not exist yet and with an SQLite that has no JSON functions. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "results/store/internal.h"
#include "tests/unit/testing.h"

enum { MOST_STEPS = 16 };

static ShortText path;

static int store_a_run(void **state)
{
    (void)state;
    Error error;
    Verification row = {.game = game_tictactoe(), .problem = BOARD_PROBLEM, .strategy = "mine"};
    Run run = {.header = {.label = "old", .command = "verify", .started = "2030-01-01T00:00:00Z"},
               .verifications = {&row, 1, 1}};
    path = short_text("/tmp/schema_test-XXXXXX");
    assert_int_equal(close(mkstemp(path.text)), 0);
    assert_ok(store_save(path.text, &run, NULL, NULL, &error));
    return 0;
}

static int remove_it(void **state)
{
    (void)state;
    return unlink(path.text);
}

static Schema next_schema(const char *step)
{
    static const char *steps[MOST_STEPS];
    memcpy(steps, current_schema.steps, (size_t)current_schema.format * sizeof *steps);
    steps[current_schema.format] = step;
    return (Schema){steps, current_schema.format + 1};
}

static int64_t ask(Store *store, const char *sql)
{
    Error error;
    int64_t answer = 0;
    assert_ok(database_integer(store, sql, NULL, &answer, &error));
    return answer;
}

/* Checks the file itself: that it has the run, and the new column only if it has the new format. */
static void check_file(bool migrated)
{
    Store store;
    Error error;
    assert_ok(database_open(&store, path.text, false, NULL, &error));
    assert_int_equal(ask(&store, "PRAGMA user_version"), current_schema.format + migrated);
    assert_int_equal(ask(&store, "SELECT count(*) FROM run WHERE label = 'old'"), 1);
    assert_int_equal(ask(&store, "SELECT count(*) FROM verifications"), 1);
    assert_int_equal(
        ask(&store, "SELECT count(*) FROM pragma_table_info('run') WHERE name = 'mood'"), migrated);
    database_close(&store);
}

/* By rebuilding the table, which is how SQLite makes most changes. */
#define ADD_COLUMN                                                                                 \
    "CREATE TABLE old AS SELECT * FROM run; DROP TABLE run;"                                       \
    "CREATE TABLE run (id INTEGER PRIMARY KEY, label TEXT, mood INTEGER);"                         \
    "INSERT INTO run SELECT id, label, 7 FROM old; DROP TABLE old;"

TEST(a_writer_migrates_the_file)
{
    Schema next = next_schema(ADD_COLUMN);
    Store store;
    Error error;
    assert_ok(database_open(&store, path.text, false, NULL, &error));
    assert_ok(schema_migrate(&next, &store, &error));
    database_close(&store);
    check_file(true);
    assert_false(store_check(path.text, NULL, &error));
    assert_non_null(strstr(error.message, "newer"));
}

TEST(a_reader_migrates_a_copy)
{
    Schema next = next_schema(ADD_COLUMN);
    Store store;
    Error error;
    assert_ok(database_open(&store, path.text, false, NULL, &error));
    assert_ok(schema_migrate_copy(&next, &store, &error));
    assert_int_equal(ask(&store, "SELECT mood FROM run WHERE label = 'old'"), 7);
    database_close(&store);
    check_file(false);
}

TEST(a_migration_that_fails_changes_nothing)
{
    static const char *const cases[][2] = {{ADD_COLUMN "SELECT * FROM nowhere;", "no such table"},
                                           {ADD_COLUMN "DELETE FROM run;", "lose their owners"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Schema next = next_schema(cases[i][0]);
        Store store;
        Error error;
        assert_ok(database_open(&store, path.text, false, NULL, &error));
        assert_false(schema_migrate(&next, &store, &error));
        assert_non_null(strstr(error.message, cases[i][1]));
        database_close(&store);
        check_file(false);
    }
}

static int refuse_json(void *context, int action, const char *table, const char *function,
                       const char *database, const char *view)
{
    (void)context, (void)table, (void)database, (void)view;
    return action == SQLITE_FUNCTION && strncmp(function, "json", 4) == 0 ? SQLITE_DENY : SQLITE_OK;
}

static int remove_json(sqlite3 *db, char **message, const void *routines)
{
    (void)message, (void)routines;
    return sqlite3_drop_modules(db, NULL) | sqlite3_set_authorizer(db, refuse_json, NULL);
}

/* Each round begins with a file of an earlier format. */
TEST(only_the_view_of_sides_needs_json_functions)
{
    assert_int_equal(sqlite3_auto_extension((void (*)(void))remove_json), SQLITE_OK);
    for (int format = 1; format < current_schema.format; format++) {
        Store old;
        Error error;
        assert_int_equal(truncate(path.text, 0), 0);
        assert_ok(database_open(&old, path.text, true, NULL, &error));
        assert_ok(schema_migrate(&(Schema){current_schema.steps, format}, &old, &error));
        database_close(&old);

        Verification row = {.game = game_tictactoe(),
                            .problem = "unbeatable",
                            .strategy = "a.py",
                            .sides = {side_unmeasured(true)}};
        Run run = {.header = {.command = "verify", .started = "now"},
                   .verifications = {&row, 1, 1}};
        assert_ok(store_check(path.text, NULL, &error));
        assert_ok(store_save(path.text, &run, NULL, NULL, &error));
        assert_ok(store_check(path.text, NULL, &error));
        Store *store = store_open(path.text, NULL, &error);
        assert_ok(store && store_load(store, "latest", &run, &error));
        assert_true(run.verifications.items->sides->played);
        assert_false(database_execute(store, "SELECT * FROM sides", &error));
        assert_non_null(strstr(error.message, "json"));
        run_free(&run);
        store_close(store);
    }
    sqlite3_reset_auto_extension();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_writer_migrates_the_file, store_a_run, remove_it),
        cmocka_unit_test_setup_teardown(a_reader_migrates_a_copy, store_a_run, remove_it),
        cmocka_unit_test_setup_teardown(a_migration_that_fails_changes_nothing, store_a_run,
                                        remove_it),
        cmocka_unit_test_setup_teardown(only_the_view_of_sides_needs_json_functions, store_a_run,
                                        remove_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
