#include "results/export/csv.h"

#include <stdlib.h>

#include "tests/unit/testing.h"

static void expect_field(const char *text, const char *expected)
{
    char *written = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&written, &size);
    assert_non_null(out);
    csv_field(out, text);
    assert_int_equal(fclose(out), 0);
    assert_string_equal(written, expected);
    free(written);
}

TEST(fields_are_quoted_only_when_they_must_be)
{
    expect_field("", "");
    expect_field("misère 1-0", "misère 1-0");
    expect_field("a,b", "\"a,b\"");
    expect_field("a;b", "\"a;b\"");
    expect_field("say \"A\"", "\"say \"\"A\"\"\"");
    expect_field("two\nlines", "\"two\nlines\"");
}

TEST(no_field_is_a_formula)
{
    expect_field("=A1", "'=A1");
    expect_field("+A1", "'+A1");
    expect_field("-A1", "'-A1");
    expect_field("@SUM(A1,A2)", "\"'@SUM(A1,A2)\"");
    expect_field("\t =A1", "'  =A1");
    expect_field("\r=A1", "?=A1");
}

TEST(control_codes_and_stray_bytes_are_replaced)
{
    expect_field("\033[2J\177", "?[2J?");
    expect_field("\xC2\x9B \xC2\xA0", "? \xC2\xA0");
    expect_field("\xFF\xE2\x82", "???");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_quoted_only_when_they_must_be),
        cmocka_unit_test(no_field_is_a_formula),
        cmocka_unit_test(control_codes_and_stray_bytes_are_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
