#include "ui/document/evaluation.h"

#include <QDir>
#include <QStandardPaths>

namespace drover {

void Evaluation::stopWaiting() {
    for (auto& [name, attempt] : attempts_) attempt.waits = false;
}

Evaluation::Attempt Evaluation::attemptAt(const Stage& stage) const {
    const auto found = attempts_.find(stage.name);
    return found != attempts_.end() && found->second.key == evaluator_.keyOf(stage) ? found->second : Attempt();
}

void Evaluation::want(const Stage& stage) {
    const std::vector<Stage> inputs = stage.inputs(evaluator_.study()).stages;
    for (const Stage& input : inputs) want(input);
    const bool ready = std::ranges::all_of(inputs, [&](const Stage& input) { return evaluator_.isFresh(input); });
    if (evaluator_.isFresh(stage) || !ready)
        cancel(stage);
    else if (attempts_[stage.name].key != evaluator_.keyOf(stage) || waitsForItsTurn(stage))
        start(stage);
}

void Evaluation::start(const Stage& stage) {
    const std::string key = evaluator_.keyOf(stage);
    attempts_[stage.name] = {key};
    if (stage.takesTurns && !evaluator_.isCached(stage)) {
        jobs_.cancel(stage.name);
        attempts_[stage.name].waits = jobs_.busy(turn_);
        if (jobs_.busy(turn_)) return;
        turn_ = stage.name;
    }
    const std::filesystem::path journals =
        QDir(QStandardPaths::writableLocation(QStandardPaths::CacheLocation)).filesystemPath() / "sweeps";
    jobs_.start(stage.name,
                [this, stage, key, journals, before = evaluator_](Progress& progress) -> std::function<void()> {
                    const auto watch = [this, key](const Stage& growing, const AnyResult& soFar) {
                        jobs_.post([this, key, name = growing.name, soFar] {
                            if (attempts_[name].key == key) attempts_[name].soFar = soFar;
                            Q_EMIT advanced();
                        });
                    };
                    Evaluator copy = before;
                    try {
                        copy.update(stage, {.progress = progress, .journals = journals, .watch = watch});
                    } catch (const std::exception&) {
                        return [this, name = stage.name, message = currentErrorMessage()] {
                            attempts_[name].failure = message;
                            Q_EMIT jobs_.failed(message);
                            Q_EMIT finished();
                        };
                    }
                    return [this, stage, copy] {
                        attempts_.erase(stage.name);
                        evaluator_.take(stage, copy);
                        Q_EMIT finished();
                    };
                });
}

void Evaluation::retry(const Stage& stage) {
    if (!isWorkingOn(stage)) attempts_.erase(stage.name);
}

void Evaluation::retryAll() {
    std::erase_if(attempts_, [&](const auto& attempt) { return !jobs_.busy(attempt.first); });
}

void Evaluation::cancel(const Stage& stage) {
    jobs_.cancel(stage.name);
    attempts_.erase(stage.name);
}

} // namespace drover
