#include "analysis/study/study.h"

#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/clean/clean_settings.h"
#include "analysis/compare/comparison.h"
#include "analysis/compare/recording_faults.h"
#include "analysis/evidence/fit_settings.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/import/tables/import_settings.h"
#include "analysis/learn/learn_settings.h"
#include "analysis/measure/group_settings.h"
#include "analysis/optimise/optimise_settings.h"
#include "analysis/run/beyond_seen.h"
#include "analysis/run/law_input.h"
#include "analysis/study/reading_settings.h"
#include "analysis/video/video_settings.h"
#include "core/sim/scenario_file.h"

namespace drover {
namespace {

void addFeedback(Simulated& result, const Probe& probe, Progress& progress) {
    result.feedback = assessLaw(result.scenario, result.recording.tracks, probe, progress);
    const Warnings& more = result.feedback->warnings;
    result.recording.warnings.insert(result.recording.warnings.end(), more.begin(), more.end());
}

} // namespace

Catalog studyParameters() {
    return parametersOf<ImportSettings, CleanSettings, VideoSettings, Estimator, MapAndFitSettings, SelectionSettings,
                        GroupSettings, CompareSettings, FitSettings, LearnSettings, CalibrateSettings, OptimiseSettings,
                        FigureSettings, Site, PanelSettings>();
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
        else if (assignment.key.find(':') != std::string::npos && !isReadingKey(assignment.key))
            throw UsageError(inQuotes(assignment.key) +
                             " cannot be set. Only the import., clean. and video. keys can be given to one recording.");
        else if (isReadingKey(assignment.key))
            assignToRecordings(changed.recordings, changed.other, assignment);
        else
            drover::assign(changed.settings, catalog, assignment);
    }
    changed.scenario.assign(forScenario);
    if (changed.ground() != ground() && !changed.ground().empty()) {
        PictureExtent::of(changed.ground()); // which refuses a file that is no such picture
        changed.settings["figure.ground"] = absolute(changed.ground()).lexically_normal().string();
    }
    if (&changed.scenario.model() != &scenario.model() && changed.settings.contains("calibrate.parameters") &&
        settings == changed.settings)
        changed.settings.erase("calibrate.parameters");
    *this = std::move(changed);
}

void Study::unset(const std::string& key) {
    settings.erase(key);
    scenario.unset(key);
    for (RecordingEntry& one : recordings) one.settings.erase(key);
}

void Study::keep(const Scenario& one) {
    std::erase_if(kept, [&](const Scenario& old) { return old.name == one.name; });
    kept.push_back(one);
}

void Study::keepUnlessIn(const Scenario& next) {
    // A law comes back with one click, and other dogs are what was asked for.
    const auto workIn = [](Scenario one) {
        for (const char* section : {"law.", "dogs."}) one.unset(section);
        return one.complete();
    };
    const Settings work = workIn(scenario);
    const auto holdsIt = [&](const Scenario& one) { return workIn(one) == work; };
    const bool isBuiltIn = std::ranges::count(builtInScenarios(), scenario.name, &BuiltInScenario::name) > 0;
    if (holdsIt(next) || std::ranges::any_of(kept, holdsIt) || (isBuiltIn && holdsIt(loadScenario(scenario.name))))
        return;
    Scenario own = scenario;
    const std::string stem = own.name.starts_with("my ") ? own.name : "my " + own.name;
    own.name = stem;
    for (int number = 2; std::ranges::count(kept, own.name, &Scenario::name) > 0; ++number)
        own.name = stem + ' ' + std::to_string(number);
    kept.push_back(std::move(own));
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

Files Study::sources() const {
    Files all;
    for (const std::vector<RecordingEntry>* set : {&recordings, &other})
        for (const RecordingEntry& one : *set)
            std::ranges::copy_if(one.sources(), std::back_inserter(all),
                                 [&](const auto& source) { return std::ranges::count(all, source) == 0; });
    if (!ground().empty()) all.push_back(ground());
    return all;
}

FigureSettings Study::figureSettings(const Settings* ofSheet) const {
    auto made = readSettings<FigureSettings>(ofSheet != nullptr ? *ofSheet : settings);
    made.site = readSettings<Site>(settings);
    if (scenario.fieldGiven && scenario.units().inFile.place()) made.site.field = scenario.read<FieldSettings>();
    return made;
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

std::string fileNameOf(std::string_view name) {
    std::string plain(name.substr(0, 100));
    std::ranges::replace_if(plain, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; }, '_');
    return plain.empty() ? "unnamed" : plain;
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
    if (like && result.scenario.read<RunSettings>().faults)
        run.tracks = withFaults(run.tracks, RecordingFaults::of(*data)).value_or(run.tracks);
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
