#pragma once

#include <cstddef>
#include <functional>

namespace drover {

/// Caps the threads of every later `parallelFor`; 0 means one a core.
void setThreadLimit(int threads);

/// Calls `work(begin, end)` on pieces of [0, count), of about `grain` items or more, and rethrows its exception.
/// How the range is cut varies, so each item must write only its own result.
void parallelFor(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

/// How many threads that is.
std::size_t threadCount();

/// Starts `work(task)` for long tasks in their order, each wholly on one thread, and rethrows the first exception.
void forEachTask(std::size_t count, const std::function<void(std::size_t)>& work);

/// Does some independent things at once.
void parallelDo(std::initializer_list<std::function<void()>> tasks);

/// Has the system map the pages of a new block, on all threads. Its content is lost.
void mapPages(void* block, std::size_t bytes);

/// Makes a vector or a string of `count` plain values. For a large one, most of that time is the first touch of each
/// page, which this shares out.
template <class Values>
void assignInParallel(Values& values, std::size_t count, typename Values::value_type value = {}) {
    values.clear();
    values.reserve(count);
    mapPages(values.data(), count * sizeof(value));
    values.resize(count, value);
}

} // namespace drover
