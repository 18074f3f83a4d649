#pragma once

#include <QCoreApplication>
#include <QFutureWatcher>
#include <QPointer>
#include <QPromise>
#include <QThreadPool>

namespace drover {

/// Not Qt's global pool: painting an image hands work to that one, and would wait behind ours.
inline QThreadPool& backgroundPool() {
    static QPointer<QThreadPool> pool;
    if (pool.isNull()) pool = new QThreadPool(QCoreApplication::instance()); // so that its work ends with that
    return *pool;
}

/// One piece of work at a time on another thread, for something that is on view. A later one replaces it.
template <class Result>
class InBackground {
public:
    /// `take` gets the result of `work()` on this thread, unless this is destroyed first. The work may not throw.
    void start(std::function<Result()> work, std::function<void(Result)> take) {
        cancel();
        const auto promise = std::make_shared<QPromise<Result>>();
        watcher_ = std::make_unique<QFutureWatcher<Result>>();
        QObject::connect(watcher_.get(), &QFutureWatcherBase::resultReadyAt,
                         [own = watcher_.get(), take = std::move(take)] { take(own->result()); });
        watcher_->setFuture(promise->future());
        promise->start();
        backgroundPool().start([promise, work = std::move(work)] {
            if (!promise->isCanceled()) promise->addResult(work());
            promise->finish();
        });
    }

    void cancel() {
        if (watcher_) std::exchange(watcher_, {})->cancel();
    }

private:
    std::unique_ptr<QFutureWatcher<Result>> watcher_;
};

} // namespace drover
