#include "analysis/study/study.h"

#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/clean/clean.h"
#include "analysis/compare/comparison.h"
#include "analysis/evidence/fit_settings.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/import/body_lengths.h"
#include "analysis/import/read_recording.h"
#include "analysis/learn/learn_settings.h"
#include "analysis/measure/group_settings.h"
#include "analysis/optimise/optimise_settings.h"
#include "analysis/run/beyond_seen.h"
#include "analysis/run/law_input.h"
#include "analysis/study/sample_recording.h"
#include "analysis/video/footage_files.h"
#include "analysis/video/tied_tracks.h"
#include "analysis/video/track_video.h"
#include "core/base/text_file.h"

namespace drover {
namespace {

Recording readFiles(const Study& study, std::optional<double> minConfidence, Progress& progress) {
    if (const auto footage = std::ranges::find_if(study.data, isFootage); footage != study.data.end()) {
        if (study.data.size() == 1) return trackFootage(study, progress);
        throw UsageError(footage->string() +
                         " is footage, which is tracked alone. To tie it to a tracker's file, set video.file.");
    }
    const auto video = readSettings<VideoSettings>(study.settings);
    auto settings = readSettings<ImportSettings>(study.settings);
    settings.minConfidence = minConfidence;
    settings.keepsExtras = readSettings<MapAndFitSettings>(study.settings).writeSamples;
    if (video.file.empty()) return readRecording(study.data, settings, progress);
    if (auto link = linkBeside(study.data[0], video.file)) {
        Recording recording = readRecording(study.data, settings, progress);
        recording.footage = std::make_shared<const FootageLink>(std::move(*link));
        return recording;
    }
    ImportSettings inPixels = settings;
    inPixels.scale.reset();
    return withoutCameraMotion(readRecording(study.data, inPixels, progress), video, settings, progress);
}

void addFeedback(Simulated& result, const Probe& probe, Progress& progress) {
    result.feedback = assessLaw(result.scenario, result.recording.tracks, probe, progress);
    const Warnings& more = result.feedback->warnings;
    result.recording.warnings.insert(result.recording.warnings.end(), more.begin(), more.end());
}

} // namespace

Catalog studyParameters() {
    return parametersOf<ImportSettings, CleanSettings, VideoSettings, Estimator, MapAndFitSettings, SelectionSettings,
                        GroupSettings, CompareSettings, FitSettings, LearnSettings, CalibrateSettings, OptimiseSettings,
                        FigureSettings, PanelSettings>();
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
    if (&changed.scenario.model() != &scenario.model() && changed.settings.contains("calibrate.parameters") &&
        settings == changed.settings)
        changed.settings.erase("calibrate.parameters");
    *this = std::move(changed);
}

void Study::unset(const std::string& key) {
    settings.erase(key);
    scenario.unset(key);
}

void Study::keep(const Scenario& one) {
    std::erase_if(kept, [&](const Scenario& old) { return old.name == one.name; });
    kept.push_back(one);
}

void Study::add(Sweep sweep) {
    const std::string stem = sweep.name + ' ';
    for (int number = 2; !requestsFor(Request::sweeping, sweep.name).empty(); ++number)
        sweep.name = stem + std::to_string(number);
    ask(Request::of(sweep));
}

void Study::ask(Request request) {
    const auto old = std::ranges::find_if(
        requests, [&](const Request& one) { return one.kind == request.kind && one.name == request.name; });
    (old != requests.end() ? *old : requests.emplace_back()) = std::move(request);
}

std::vector<Request> Study::requestsFor(std::string_view kind, const std::optional<std::string>& name) const {
    std::vector<Request> found;
    std::ranges::copy_if(requests, std::back_inserter(found),
                         [&](const Request& one) { return one.kind == kind && name.value_or(one.name) == one.name; });
    return found;
}

std::vector<Sweep> Study::sweeps() const {
    std::vector<Sweep> all;
    std::ranges::transform(requestsFor(Request::sweeping), std::back_inserter(all), &Request::sweep);
    return all;
}

std::vector<std::filesystem::path> Study::sources() const {
    std::vector<std::filesystem::path> all = data;
    all.insert(all.end(), other.begin(), other.end());
    for (const auto& [key, table] : fileSettings)
        if (const std::string file = fileSetting(key); !file.empty()) all.emplace_back(file);
    return all;
}

void Study::forgetDataSettings() {
    std::erase_if(requests, [](const Request& one) { return one.kind == Request::fit; });
    settings = withoutSelection(settings);
    for (const char* key : {"fit.hold_out", "calibrate.hold_out", "learn.hold_out", "learn.interval"})
        settings.erase(key);
    settings.erase("analysis.radius");
    const Catalog catalog = studyParameters();
    std::erase_if(settings, [&](const auto& setting) {
        return setting.first.starts_with("import.") || setting.first.starts_with("clean.") ||
               setting.first.starts_with("video.") ||
               findParameter(catalog, setting.first)->meaning == Meaning::cellSize;
    });
}

Settings Study::section(std::string_view prefix) const {
    Settings part = settings;
    std::erase_if(part, [&](const auto& setting) { return !setting.first.starts_with(prefix); });
    return part;
}

Settings Study::settingsAmong(const Catalog& catalog) const {
    Settings part = settings;
    std::erase_if(part, [&](const auto& setting) { return findParameter(catalog, setting.first) == nullptr; });
    return part;
}

Settings Study::sections(std::initializer_list<std::string_view> prefixes) const {
    Settings all;
    for (const std::string_view prefix : prefixes) all.merge(section(prefix));
    return all;
}

bool Study::tracksFootage() const {
    return data.size() == 1 && isFootage(data[0]);
}

std::string Study::fileSetting(const std::string& key) const {
    const auto found = settings.find(key);
    return found == settings.end() ? "" : std::get<std::string>(found->second);
}

std::filesystem::path Study::footage() const {
    return tracksFootage() ? data[0] : std::filesystem::path(fileSetting("video.file"));
}

std::string fileNameOf(std::string_view name) {
    std::string plain(name.substr(0, 100));
    std::ranges::replace_if(plain, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; }, '_');
    return plain.empty() ? "unnamed" : plain;
}

Recording trackFootage(const Study& study, Progress& progress) {
    const auto import = readSettings<ImportSettings>(study.settings);
    Recording recording = trackVideo(study.data.at(0), readSettings<VideoSettings>(study.settings), import, progress);
    if (import.bodyLengths) naming(study.data[0], [&] { measureInBodyLengths(recording); });
    return recording;
}

Recording readData(const Study& study, Progress& progress) {
    const std::optional<double> minConfidence = readSettings<CleanSettings>(study.settings).minConfidence;
    return prepared(study.data.empty() ? sampleRecording(progress) : readFiles(study, minConfidence, progress), study,
                    progress);
}

Recording prepared(Recording recording, const Study& study, Progress& progress) {
    const std::string name = recording.name;
    return naming(name, [&] {
        if (readSettings<ImportSettings>(study.settings).bodyLengths && recording.tracks.units.length != bodyLengthUnit)
            measureInBodyLengths(recording);
        return cleaned(std::move(recording), readSettings<CleanSettings>(study.settings), progress);
    });
}

Simulated simulate(const Study& study, const Tracks* data, Progress& progress, const Streaming& streaming) {
    const auto estimator = readSettings<Estimator>(study.settings);
    std::optional<LikeData> like;
    if (study.likeData) like.emplace(*data, estimator, progress);
    Simulated result{
        .scenario = like ? like->adapt(study.scenario) : study.scenario,
        .recording = {.name = study.scenario.name, .format = "simulation", .timeSource = "the simulation"}};
    if (!like && study.scenario.strategy().followsRecording && study.scenario.read<DogSettings>().count > 0)
        result.recording.warnings.push_back({"nothing_to_replay",
                                             "The dogs stand still, as there is no recording to replay (--like).",
                                             "dogs.strategy"});

    const Probe probe(result.scenario, like ? &*like : nullptr, estimator);
    result.orientation = probe.estimator().orientation;
    const bool usesLaw = result.scenario.usesLaw();
    if (usesLaw) result.scenario = withLawInput(std::move(result.scenario), probe, progress);
    progress.begin("Simulating");
    RunResult run = like ? like->run(result.scenario, progress) : runScenario(result.scenario, progress, streaming);
    result.streamed = run.streamed;
    if (run.streamed)
        result.recording.warnings.push_back(
            {"measures_thinned",
             "The run is long, so its measures are those of evenly spaced frames. tracks.csv has them all."});
    if (like) result.recording.warnings = like->warningsAbout(study.scenario, run.tracks);
    append(result.recording.warnings, beyondWhatWasSeen(result.scenario, run.tracks));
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
