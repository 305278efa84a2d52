// Only what Google Benchmark 1.6 to 1.9 have in common is used here.
#include "bench/shim.h"

#include <benchmark/benchmark.h>

#include <exception>
#include <string>
#include <vector>

namespace
{

// Each benchmark is named by its job's index.
class Collector : public benchmark::BenchmarkReporter
{
  public:
    Collector(const ShimJob *jobs, size_t count) : jobs_(jobs), reported_(count)
    {
    }

    bool ReportContext(const Context & /*context*/) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs) {
            size_t job = std::stoul(run.run_name.function_name);
            if (run.run_type == Run::RT_Iteration && reported_.at(job) < jobs_[job].repetitions)
                jobs_[job].seconds[reported_[job]++] = run.real_accumulated_time;
        }
    }

    bool complete() const
    {
        for (size_t job = 0; job < reported_.size(); job++)
            if (reported_[job] != jobs_[job].repetitions)
                return false;
        return true;
    }

  private:
    const ShimJob *jobs_;
    std::vector<size_t> reported_;
};

void add(const ShimJob &job, size_t index)
{
    auto repeat = [&job, repetition = size_t{0}](benchmark::State &state) mutable {
        job.before(job.context, repetition++);
        while (state.KeepRunning()) {
            job.work(job.context);
            benchmark::ClobberMemory();
        }
    };
    benchmark::RegisterBenchmark(std::to_string(index).c_str(), repeat)
        ->Iterations(1)
        ->Repetitions(static_cast<int>(job.repetitions));
}

} // namespace

const char *shim_run(const ShimJob *jobs, size_t count)
{
    try {
        static char name[] = "everyply"; // the library keeps a pointer to it
        static char *argv[] = {name, nullptr};
        int argc = 1;
        benchmark::Initialize(&argc, argv);
        for (size_t index = 0; index < count; index++)
            add(jobs[index], index);
        Collector collector(jobs, count);
        benchmark::RunSpecifiedBenchmarks(&collector);
        benchmark::Shutdown();
        return collector.complete() ? nullptr : "it gave fewer samples than were asked for";
    } catch (const std::bad_alloc &) {
        return "out of memory";
    } catch (const std::exception &) {
        return "it threw an exception";
    }
}
