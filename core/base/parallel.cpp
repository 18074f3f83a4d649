#include "core/base/parallel.h"

#ifndef DROVER_PLAIN_THREADS
#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#endif

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <utility>
#include <vector>

namespace drover {
namespace {

std::atomic<std::size_t> threadLimit = 0;
thread_local bool insideTask = false;

} // namespace

void setThreadLimit(int threads) {
    threadLimit = static_cast<std::size_t>(threads);
#ifndef DROVER_PLAIN_THREADS
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threadLimit);
#endif
}

std::size_t threadCount() {
#ifdef DROVER_PLAIN_THREADS
    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
#else
    const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
#endif
    return threadLimit > 0 ? threadLimit.load() : cores;
}

void forEachTask(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto takeTasks = [&] {
        insideTask = count > 1;
        try {
            for (std::size_t task = next++; task < count; task = next++) work(task);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> threads(std::min(count, threadCount()));
    for (auto& thread : threads) thread = std::async(std::launch::async, takeTasks);
    for (auto& thread : threads) thread.get();
}

void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    if (count <= grain || insideTask) {
        work(0, count);
        return;
    }
#ifdef DROVER_PLAIN_THREADS // ThreadSanitizer cannot see through TBB.
    const std::size_t pieces = std::min(count, std::max<std::size_t>(2, threadCount()));
    forEachTask(pieces, [&](std::size_t piece) { work(count * piece / pieces, count * (piece + 1) / pieces); });
#else
    using Piece = tbb::blocked_range<std::size_t>;
    // By default an exception elsewhere in an enclosing loop would end this one early, with its work undone.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(Piece(0, count, grain), [&](const Piece& piece) { work(piece.begin(), piece.end()); }, context);
#endif
}

void mapPages(void* block, std::size_t bytes) {
    constexpr std::size_t page = 4096;
    constexpr std::size_t pagesInAPiece = 2048;
    parallelFor(bytes / page, pagesInAPiece, [block](std::size_t begin, std::size_t end) {
        for (std::size_t number = begin; number < end; ++number) static_cast<volatile char*>(block)[number * page] = 0;
    });
}

void parallelDo(std::initializer_list<std::function<void()>> tasks) {
    parallelFor(tasks.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t task = begin; task < end; ++task) tasks.begin()[task]();
    });
}

} // namespace drover
