#include "analysis/study/study.h"

#include "analysis/clean/clean.h"
#include "analysis/open/read_recording.h"
#include "analysis/run/law_input.h"
#include "analysis/study/figure_settings.h"
#include "analysis/study/sample_recording.h"
#include "core/base/text_file.h"

namespace drover {
namespace {

void addFeedback(Simulated& result, const Probe& probe, Progress& progress) {
    result.feedback = assessLaw(result.scenario, result.recording.tracks, probe, progress);
    const Warnings& more = result.feedback->warnings;
    result.recording.warnings.insert(result.recording.warnings.end(), more.begin(), more.end());
}

} // namespace

Catalog studyParameters() {
    return parametersOf<ImportSettings, CleanSettings, Estimator, MapAndFitSettings, FigureSettings>();
}

Catalog Study::parameters() const {
    Catalog all = scenario.parameters();
    const Catalog own = studyParameters();
    all.insert(all.end(), own.begin(), own.end());
    return all;
}

Settings Study::complete() const {
    Settings all = scenario.complete();
    all.merge(withDefaults(settings, studyParameters()));
    return all;
}

void Study::assign(const std::vector<Assignment>& assignments) {
    Study changed = *this;
    std::vector<Assignment> forScenario;
    const Catalog catalog = parameters();
    for (const Assignment& assignment : assignments) {
        if (Scenario::ownsKey(assignment.key))
            forScenario.push_back(assignment);
        else
            drover::assign(changed.settings, catalog, assignment);
    }
    changed.scenario.assign(forScenario);
    *this = std::move(changed);
}

void Study::unset(const std::string& key) {
    settings.erase(key);
    scenario.unset(key);
}

void Study::forgetDataSettings() {
    std::erase_if(settings, [](const auto& setting) {
        return setting.first.starts_with("import.") || setting.first.starts_with("clean.") ||
               setting.first.ends_with("cell");
    });
}

Settings Study::section(std::string_view prefix) const {
    Settings part = settings;
    std::erase_if(part, [&](const auto& setting) { return !setting.first.starts_with(prefix); });
    return part;
}

Recording readData(const Study& study, Progress& progress) {
    const auto recipe = readSettings<CleanSettings>(study.settings);
    auto settings = readSettings<ImportSettings>(study.settings);
    settings.minConfidence = recipe.minConfidence;
    Recording recording =
        study.data.empty() ? sampleRecording(progress) : readRecording(study.data, settings, progress);
    const std::string name = recording.name;
    return naming(name, [&] { return cleaned(std::move(recording), recipe, progress); });
}

Simulated simulate(const Study& study, const Tracks* data, Progress& progress) {
    const auto estimator = readSettings<Estimator>(study.settings);
    std::optional<LikeData> like;
    if (study.likeData) like.emplace(*data, estimator, progress);
    Simulated result{
        .scenario = like ? like->adapt(study.scenario) : study.scenario,
        .recording = {.name = study.scenario.name, .format = "simulation", .timeSource = "the simulation"}};
    if (!like && study.scenario.strategy().name == "replay" && study.scenario.read<DogSettings>().count > 0)
        result.recording.warnings.emplace_back("The dogs stand still, as there is no recording to replay (--like).");

    const Probe probe(result.scenario, like ? &*like : nullptr, estimator);
    const bool usesLaw = result.scenario.usesLaw();
    if (usesLaw) result.scenario = withLawInput(std::move(result.scenario), probe, progress);
    progress.begin("Simulating");
    RunResult run = like ? like->run(result.scenario, progress) : runScenario(result.scenario, progress);
    if (like) result.recording.warnings = like->warningsAbout(run.tracks);
    result.recording.tracks = std::move(run.tracks);
    result.outcome = run.outcome;
    result.stateHash = std::move(run.stateHash);
    if (usesLaw) addFeedback(result, probe, progress);
    return result;
}

Simulated prepareLaw(const Study& study, Progress& progress) {
    const Probe probe(study.scenario, nullptr, readSettings<Estimator>(study.settings));
    Simulated result{.scenario = withLawInput(study.scenario, probe, progress)};
    addFeedback(result, probe, progress);
    return result;
}

} // namespace drover
