#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <functional>

namespace drover::test {

/// The least wall time of a few tries, in seconds.
inline double secondsFor(const std::function<void()>& work, int tries = 3) {
    double least = 1e30;
    for (int i = 0; i < tries; ++i) {
        const auto began = std::chrono::steady_clock::now();
        work();
        least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    }
    return least;
}

/// Times `work` and its `baseline` in the same run, and reports their ratio.
inline void compareWith(benchmark::State& state, const std::function<void()>& work,
                        const std::function<void()>& baseline) {
    while (state.KeepRunning()) {
        const double seconds = secondsFor(work);
        const double baselineSeconds = secondsFor(baseline);
        state.SetIterationTime(seconds);
        state.counters["baseline_ms"] = 1000 * baselineSeconds;
        state.counters["ratio"] = seconds / baselineSeconds;
    }
}

inline void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
}

/// For `work` that sets the counters itself.
inline void figures(benchmark::State& state, const std::function<void()>& work) {
    while (state.KeepRunning()) state.SetIterationTime(secondsFor(work, 1));
}

} // namespace drover::test
