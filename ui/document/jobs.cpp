#include "ui/document/jobs.h"

namespace drover {

QString currentErrorMessage() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return QObject::tr("There is not enough memory for this.");
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

Jobs::Jobs(QObject* parent) : QObject(parent) {
    connect(this, &Jobs::posted, this, &Jobs::deliver, Qt::QueuedConnection);
}

Jobs::~Jobs() {
    for (Job& job : jobs_)
        if (job.task != writing) job.progress.cancel();
    jobs_.clear();
}

void Jobs::start(const Task& task, Work work) {
    if (task != writing) cancel(task);
    const auto job = jobs_.emplace(jobs_.end());
    job->task = task;
    job->thread = std::jthread([this, job, work = std::move(work)] {
        std::function<void()> then;
        try {
            then = work(job->progress);
        } catch (const std::exception&) {
            then = [this, message = currentErrorMessage()] { Q_EMIT failed(message); };
        }
        post([this, job, then = std::move(then)] { finish(job, then); });
    });
    Q_EMIT changed();
}

void Jobs::post(std::function<void()> message) {
    const std::scoped_lock lock(mutex_);
    messages_.push(std::move(message));
    Q_EMIT posted(QPrivateSignal());
}

void Jobs::deliver() {
    std::unique_lock lock(mutex_);
    const std::function<void()> message = std::move(messages_.front());
    messages_.pop();
    lock.unlock();
    message();
}

void Jobs::finish(std::list<Job>::iterator job, const std::function<void()>& then) {
    const bool wanted = !job->progress.cancelled();
    jobs_.erase(job);
    if (wanted && then) then();
    Q_EMIT changed();
}

void Jobs::cancel(const Task& task) {
    for (Job& job : jobs_)
        if (job.task == task) job.progress.cancel();
}

void Jobs::cancelAll() {
    for (Job& job : jobs_) job.progress.cancel();
    Q_EMIT changed();
}

void Jobs::interruptAll() {
    for (Job& job : jobs_)
        if (!job.progress.cancelled()) job.progress.interrupt();
    Q_EMIT interrupted();
    Q_EMIT changed();
}

void Jobs::interrupt(const Task& task) {
    for (Job& job : jobs_)
        if (job.task == task && !job.progress.cancelled()) job.progress.interrupt();
}

bool Jobs::busy(const Task& task) const {
    return std::ranges::any_of(jobs_, [&](const Job& job) { return job.task == task && !job.progress.cancelled(); });
}

const Progress* Jobs::current() const {
    const auto job = std::ranges::find_if(jobs_, [](const Job& one) { return !one.progress.cancelled(); });
    return job == jobs_.end() ? nullptr : &job->progress;
}

} // namespace drover
