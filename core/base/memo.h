#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>

namespace drover {

/// The last few values that were slow to make, for any thread. A copy starts empty, as its owner may be changed.
template <class Value>
class Memo {
public:
    Memo() = default;
    Memo(const Memo& /*other*/) noexcept {}
    Memo& operator=(const Memo& other) noexcept {
        if (this != &other) kept_.clear();
        return *this;
    }

    /// The result of `make()`, which is called only if nothing is kept under `key`. Other callers wait meanwhile.
    template <class Make>
    std::shared_ptr<const Value> get(const std::string& key, const Make& make) const {
        constexpr std::size_t mostKept = 6;
        const std::scoped_lock lock(mutex_);
        for (const auto& [known, value] : kept_)
            if (known == key) return value;
        auto made = std::make_shared<const Value>(make());
        if (kept_.size() == mostKept) kept_.pop_front();
        return kept_.emplace_back(key, std::move(made)).second;
    }

private:
    mutable std::mutex mutex_;
    mutable std::deque<std::pair<std::string, std::shared_ptr<const Value>>> kept_;
};

} // namespace drover
