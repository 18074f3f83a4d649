#include "analysis/study/evaluator.h"

#include "analysis/study/result_folder.h"
#include "analysis/study/study_file.h"
#include "analysis/sweep/journal.h"
#include "core/base/hash.h"

#include <fmt/format.h>

#include <atomic>

namespace drover {

std::filesystem::path Work::journalOf(const Sweep& sweep, const std::filesystem::path& below) const {
    if (space.out != nullptr) return space.out->path() / folder() / below;
    return space.journals.empty() ? "" : space.journals / fingerprintOf(sweep);
}

void Evaluator::setStudy(Study study) {
    study_ = std::move(study);
    keys_.clear();
}

const std::string& Evaluator::keyOf(const Stage& stage) const {
    if (const auto known = keys_.find(stage.name); known != keys_.end()) return known->second;
    Inputs inputs = stage.inputs(study_);
    inputs.study.checksums = study_.checksums;
    std::string text = stage.name + '\n' + inputs.other + '\n' + fingerprintOf(inputs.study);
    for (const Stage& input : inputs.stages)
        text += '\n' + keyOf(input) + (isFresh(input) ? entries_.at(input.name).variant : "");
    Hash hash;
    hash.add<char>(text);
    return keys_[stage.name] = hash.hex();
}

std::set<std::string> Evaluator::keysBehind(std::span<const Stage> stages) const {
    std::set<std::string> keys;
    for (const Stage& stage : stages) {
        keys.insert(keyOf(stage));
        keys.merge(keysBehind(stage.inputs(study_).stages));
    }
    return keys;
}

bool Evaluator::isFresh(const Stage& stage) const {
    const auto found = entries_.find(stage.name);
    return found != entries_.end() && found->second.key == keyOf(stage);
}

bool Evaluator::shareSource(const Stage& a, const Stage& b, const Stage& source) const {
    const auto sourceOf = [&](const Stage& stage) {
        const auto entry = entries_.find(stage.name);
        return entry != entries_.end() && entry->second.madeFrom.contains(source.name)
                   ? entry->second.madeFrom.at(source.name)
                   : "";
    };
    return !sourceOf(a).empty() && sourceOf(a) == sourceOf(b);
}

void Evaluator::update(const Stage& stage, const Workspace& space) {
    const Inputs inputs = stage.inputs(study_);
    Work work{stage, inputs.study, space, space.progress};
    for (const Stage& input : inputs.stages) {
        update(input, space);
        work.results[input.name] = entries_.at(input.name).result;
    }
    if (isFresh(stage)) return;
    if (const auto bytes = cache_ && stage.decode ? cache_->load(keyOf(stage)) : std::nullopt) {
        keep(stage, stage.decode(*bytes, work), true);
        return;
    }
    const int interruptions = space.progress.interruptionsTaken();
    AnyResult result = stage.compute(work);
    keep(stage, std::move(result), space.progress.interruptionsTaken() == interruptions);
    store(stage);
}

void Evaluator::keep(const Stage& stage, AnyResult result, bool repeatable) {
    static std::atomic<std::uint64_t> variants = 0;
    Entry entry{std::move(result), keyOf(stage), repeatable ? "" : fmt::format("#{}", ++variants)};
    entry.madeFrom[stage.name] = entry.key + entry.variant;
    for (const Stage& input : stage.inputs(study_).stages)
        if (const auto found = entries_.find(input.name); found != entries_.end())
            entry.madeFrom.insert(found->second.madeFrom.begin(), found->second.madeFrom.end());
    entries_[stage.name] = std::move(entry);
    keys_.clear();
}

void Evaluator::put(const Stage& stage, AnyResult result) {
    keep(stage, std::move(result), false);
}

void Evaluator::take(const Stage& stage, const Evaluator& copy) {
    const Entry& entry = copy.entries_.at(stage.name);
    if (entry.key != keyOf(stage) && isFresh(stage)) return;
    entries_[stage.name] = entry;
    keys_.clear();
}

void Evaluator::forget(const Stage& stage) {
    entries_.erase(stage.name);
    keys_.clear();
}

void Evaluator::store(const Stage& stage) const {
    for (const Stage& input : stage.inputs(study_).stages) store(input);
    if (!cache_ || !stage.encode || !isFresh(stage)) return;
    const Entry& entry = entries_.at(stage.name);
    if (entry.result && entry.variant.empty() && cache_->wants(entry.key))
        cache_->store(entry.key, stage.encode(entry.result));
}

std::vector<Chapter> Results::chapters(const FigureSettings& settings) const {
    std::vector<Chapter> all;
    for (const Stage& stage : stages)
        if (std::optional<Chapter> chapter = stage.chapter ? stage.chapter(evaluator, settings) : std::nullopt)
            all.emplace_back(std::move(*chapter)).folder = stage.folder;
    return all;
}

std::vector<Figure> Results::figures(const FigureSettings& settings) const {
    std::vector<Figure> all;
    for (Chapter& chapter : chapters(settings))
        for (Figure& figure : chapter.figures) all.emplace_back(std::move(figure)).name.insert(0, chapter.figurePrefix);
    return all;
}

} // namespace drover
