#include "analysis/study/evaluator.h"

#include "analysis/study/result_folder.h"
#include "analysis/study/study_file.h"
#include "analysis/sweep/journal.h"
#include "core/base/hash.h"

#include <fmt/format.h>

#include <random>

namespace drover {

namespace {

std::string digestOf(std::string_view text) {
    Hash hash;
    hash.add<char>(text);
    return hash.hex();
}

} // namespace

std::filesystem::path Work::journalOf(const Sweep& sweep, const std::filesystem::path& below) const {
    if (space.out != nullptr) return space.out->path() / folder() / below;
    return space.journals.empty() ? "" : space.journals / fingerprintOf(sweep);
}

void Evaluator::setStudy(Study study) {
    study_ = std::move(study);
    keys_.clear();
}

const Evaluator::Keys& Evaluator::keysOf(const Stage& stage) const {
    if (const auto known = keys_.find(stage.name); known != keys_.end()) return known->second;
    Inputs inputs = stage.inputs(study_);
    if (inputs.lasting) return keys_[stage.name] = {digestOf(inputs.other), digestOf(inputs.other)};
    inputs.study.checksums = study_.checksums;
    std::string key = stage.name + '\n' + inputs.other + '\n' + fingerprintOf(inputs.study);
    std::string slot = key;
    for (const Stage& input : inputs.stages) {
        key += '\n' + keyOf(input) + (isFresh(input) ? entries_.at(input.name).variant : "");
        slot += '\n' + slotOf(input);
    }
    return keys_[stage.name] = {digestOf(key), digestOf(slot) + '-' + sourceFingerprint()};
}

std::set<std::string> Evaluator::slotsBehind(std::span<const Stage> stages) const {
    std::set<std::string> slots;
    for (const Stage& stage : stages) {
        slots.insert(slotOf(stage));
        slots.merge(slotsBehind(stage.inputs(study_).stages));
    }
    return slots;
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
    if (isFresh(stage) || restore(stage, work)) return;
    const int interruptions = space.progress.interruptionsTaken();
    const AnyResult result = stage.compute(work);
    if (space.progress.interruptionsTaken() == interruptions)
        keep(stage, result, Origin::inputs);
    else
        keep(stage, result, Origin::cutShort, stage.encode && result ? stage.encode(result) : "");
    write(stage, false);
}

bool Evaluator::restore(const Stage& stage, const Work& work) {
    const auto kept = cache_ && stage.decode && !redone_.contains(stage.name)
                          ? cache_->load(slotOf(stage), keyOf(stage))
                          : std::nullopt;
    const AnyResult result = kept ? stage.decode(kept->bytes, work) : nullptr;
    if (result) keep(stage, result, kept->cutShort ? Origin::cutShort : Origin::inputs, kept->bytes);
    return result != nullptr;
}

void Evaluator::keep(const Stage& stage, AnyResult result, Origin origin, const std::string& bytes) {
    Entry entry{std::move(result), keyOf(stage), origin};
    if (origin != Origin::inputs)
        entry.variant = bytes.empty() ? std::to_string(std::random_device()()) : digestOf(bytes);
    redone_.erase(stage.name);
    entry.madeFrom[stage.name] = entry.key + entry.variant;
    for (const Stage& input : stage.inputs(study_).stages)
        if (const auto found = entries_.find(input.name); found != entries_.end())
            entry.madeFrom.insert(found->second.madeFrom.begin(), found->second.madeFrom.end());
    entries_[stage.name] = std::move(entry);
    keys_.clear();
}

void Evaluator::put(const Stage& stage, AnyResult result) {
    keep(stage, std::move(result), Origin::elsewhere);
}

void Evaluator::take(const Stage& stage, const Evaluator& copy) {
    const Entry& entry = copy.entries_.at(stage.name);
    if (entry.key != keyOf(stage) && isFresh(stage)) return;
    entries_[stage.name] = entry;
    redone_.erase(stage.name);
    keys_.clear();
}

void Evaluator::forget(const Stage& stage) {
    entries_.erase(stage.name);
    keys_.clear();
}

void Evaluator::redo(const Stage& stage) {
    forget(stage);
    redone_.insert(stage.name);
}

void Evaluator::store(const Stage& stage) const {
    write(stage, true);
}

void Evaluator::write(const Stage& stage, bool saving) const {
    if (!cache_) return;
    for (const Stage& input : stage.inputs(study_).stages) write(input, saving);
    if (!stage.encode || !isFresh(stage) || !cache_->takes(slotOf(stage))) return;
    const Entry& entry = entries_.at(stage.name);
    if (!entry.result || entry.origin == Origin::elsewhere || (entry.origin == Origin::cutShort && !saving)) return;
    const std::optional<ResultCache::Kept> there = cache_->load(slotOf(stage), entry.key);
    if (!saving && there && !there->cutShort) return;
    const ResultCache::Kept result{stage.encode(entry.result), entry.origin == Origin::cutShort};
    if (there != result) cache_->store(slotOf(stage), entry.key, result);
}

std::vector<Chapter> Results::chapters(const Settings* ofSheet) const {
    const FigureSettings settings = evaluator.study().figureSettings(ofSheet);
    std::vector<Chapter> all;
    for (const Stage& stage : stages)
        if (std::optional<Chapter> chapter = stage.chapter ? stage.chapter(evaluator, settings) : std::nullopt)
            all.emplace_back(std::move(*chapter)).folder = stage.folder;
    return all;
}

std::vector<Figure> Results::figures(const Settings& ofSheet) const {
    std::vector<Figure> all;
    for (Chapter& chapter : chapters(&ofSheet))
        for (Figure& figure : chapter.figures) all.emplace_back(std::move(figure)).name.insert(0, chapter.figurePrefix);
    return all;
}

} // namespace drover
