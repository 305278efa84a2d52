/* The memory and the CPUs that may be used, and the name of the CPU, read from a mock /proc and
 * /sys. */
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/text.h"
#include "harness/process/machine.h"
#include "tests/unit/testing.h"

static char root[PATH_MAX];

static void put(const char *name, const char *content)
{
    char path[PATH_MAX];
    TEXT_SET(path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(path, 0700); /* it may be there already */
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(content, file);
    assert_int_equal(fclose(file), 0);
}

static int make_root(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    TEXT_SET(root, "%s/everyply-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(root));
    put("proc/meminfo", "MemTotal:  9000 kB\nMemFree:  10 kB\nMemAvailable:    8000 kB\n");
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static int remove_root(void **state)
{
    (void)state;
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void assert_allowance(uint64_t cap, uint64_t bytes, const char *limit)
{
    Allowance allowance =
        memory_allowance(root, cap ? (Allowance){cap, "under --memory"} : NO_MEMORY_LIMIT, 1);
    assert_int_equal(allowance.bytes, bytes);
    assert_non_null(strstr(allowance.limit, limit));
}

TEST(the_lesser_of_the_machine_and_the_option_counts)
{
    assert_allowance(0, 8000 * 1024, "machine");
    assert_allowance(1 << 30, 8000 * 1024, "machine");
    assert_allowance(5000, 5000, "--memory");
}

TEST(a_version_2_ancestor_binds_and_its_cache_is_free)
{
    put("proc/self/cgroup", "0::/outer/inner\n");
    put("sys/fs/cgroup/outer/inner/memory.max", "max\n");
    assert_allowance(0, 8000 * 1024, "machine");
    put("sys/fs/cgroup/outer/memory.max", "100000\n");
    put("sys/fs/cgroup/outer/memory.current", "70000\n");
    put("sys/fs/cgroup/outer/memory.stat", "anon 1\nactive_file 5\ninactive_file 20000\n");
    assert_allowance(0, 50005, "cgroup");
    put("sys/fs/cgroup/outer/memory.high", "90000\n");
    assert_allowance(0, 40005, "cgroup");
    put("sys/fs/cgroup/outer/memory.current", "170000\n");
    assert_allowance(0, 0, "cgroup");
}

TEST(a_version_1_container_sees_its_own_group_as_the_top)
{
    put("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/abc\n0::/\n");
    put("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "300000\n");
    put("sys/fs/cgroup/memory/memory.usage_in_bytes", "100000\n");
    put("sys/fs/cgroup/memory/memory.stat",
        "inactive_file 1\ntotal_inactive_file 30000\ntotal_active_file 10000\n");
    assert_allowance(0, 240000, "cgroup");
}

TEST(a_quota_limits_the_cpus)
{
    put("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/\n0::/job\n");
    put("sys/fs/cgroup/job/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(usable_cpus(root), cpu_count());
    put("sys/fs/cgroup/cpu.max", "50000 100000\n");
    assert_int_equal(usable_cpus(root), 1);
    put("sys/fs/cgroup/cpu.max", "15000 10000\n");
    assert_int_equal(usable_cpus(root), cpu_count() > 1 ? 2 : 1);
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    assert_int_equal(usable_cpus(root), 1);
}

TEST(cpus_of_each_architecture_have_names)
{
    const char *const cases[][2] = {
        {"cpu family\t: 26\nmodel\t\t: 2\nmodel name\t: AMD EPYC\n",
         "AMD EPYC (family 26, model 2)"},
        {"CPU implementer\t: 0x41\nCPU part\t: 0xd0c\n\nCPU part\t: 0xd0c\n",
         "Arm (implementer 0x41, part 0xd0c)"},
        {"CPU implementer\t: 0x41\nCPU part\t: 0xd05\n\nCPU part\t: 0xd0b\n",
         "Arm (implementer 0x41, part 0xd05 + 0xd0b)"},
        {"processor\t: 0\ncpu\t\t: POWER9\n", "POWER9"},
        {"", "unknown"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        put("proc/cpuinfo", cases[i][0]);
        Machine machine = {0};
        machine_name_cpu(&machine, root);
        assert_string_equal(machine.cpu, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_lesser_of_the_machine_and_the_option_counts, make_root,
                                        remove_root),
        cmocka_unit_test_setup_teardown(a_version_2_ancestor_binds_and_its_cache_is_free, make_root,
                                        remove_root),
        cmocka_unit_test_setup_teardown(a_version_1_container_sees_its_own_group_as_the_top,
                                        make_root, remove_root),
        cmocka_unit_test_setup_teardown(a_quota_limits_the_cpus, make_root, remove_root),
        cmocka_unit_test_setup_teardown(cpus_of_each_architecture_have_names, make_root,
                                        remove_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
