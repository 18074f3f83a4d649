#include "core/base/parallel.h"

#ifdef DROVER_PLAIN_THREADS
#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>
#else
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <optional>
#endif

namespace drover {

#ifdef DROVER_PLAIN_THREADS // ThreadSanitizer cannot see through TBB.

namespace {
std::atomic<unsigned> threadLimit = 0;
}

void setThreadLimit(int threads) {
    threadLimit = static_cast<unsigned>(threads);
}

void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    const std::size_t threads = threadLimit > 0 ? threadLimit.load() : std::thread::hardware_concurrency();
    const std::size_t pieces = std::max<std::size_t>(1, std::min(threads, count / grain));
    std::vector<std::future<void>> others;
    for (std::size_t piece = 1; piece < pieces; ++piece)
        others.push_back(std::async(std::launch::async, work, count * piece / pieces, count * (piece + 1) / pieces));
    work(0, count / pieces);
    for (auto& other : others) other.get();
}

#else

void setThreadLimit(int threads) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
}

void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
    using Piece = tbb::blocked_range<std::size_t>;
    if (count <= grain)
        work(0, count);
    else
        tbb::parallel_for(Piece(0, count, grain), [&](const Piece& piece) { work(piece.begin(), piece.end()); });
}

#endif

} // namespace drover
