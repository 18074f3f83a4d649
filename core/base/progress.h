#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <string>

namespace drover {

class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "Cancelled."; }
};

/// Shared between long work, which reports, and whoever watches or cancels it from another thread.
/// Reporting throws Cancelled once `cancel` has been called.
class Progress {
public:
    /// While it lives, each activity is shown with its name, such as "test 3 of 8".
    class Part {
    public:
        Part(Progress& progress, const std::string& name) : progress_(progress) { progress.setPart(" (" + name + ")"); }
        ~Part() { progress_.setPart({}); }
        Part(const Part&) = delete;
        Part& operator=(const Part&) = delete;

    private:
        Progress& progress_;
    };

    void begin(std::string activity) {
        advance(0);
        const std::scoped_lock lock(mutex_);
        activity_ = std::move(activity);
    }
    /// `fraction` of the current activity, from 0 to 1.
    void advance(double fraction) {
        check();
        fraction_ = fraction;
    }
    void advance(std::size_t done, std::size_t total) {
        advance(total == 0 ? 1.0 : static_cast<double>(done) / static_cast<double>(total));
    }
    void check() const {
        if (cancelled_) throw Cancelled();
    }

    /// As `advance`, for work that looks to `takeInterruption` itself.
    void report(double fraction) { fraction_ = fraction; }
    void cancel() {
        interrupted_ = false;
        cancelled_ = true;
    }
    /// Cancels, but lets work that has something worth keeping finish with that.
    void interrupt() { interrupted_ = cancelled_ = true; }
    /// True once after `interrupt`, which is then undone. Throws Cancelled after `cancel`.
    bool takeInterruption() {
        if (interrupted_.exchange(false)) {
            ++interruptionsTaken_;
            return cancelled_.exchange(false);
        }
        check();
        return false;
    }
    /// Each means that some work ended early.
    int interruptionsTaken() const { return interruptionsTaken_; }
    bool cancelled() const { return cancelled_; }
    double fraction() const { return fraction_; }
    std::string activity() const {
        const std::scoped_lock lock(mutex_);
        return activity_ + part_;
    }

private:
    void setPart(std::string part) {
        const std::scoped_lock lock(mutex_);
        part_ = std::move(part);
    }

    mutable std::mutex mutex_;
    std::string activity_;
    std::string part_;
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> interrupted_ = false;
    std::atomic<int> interruptionsTaken_ = 0;
};

} // namespace drover
