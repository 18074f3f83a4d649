#include "analysis/stages/flight_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/study/recordings_table.h"
#include "analysis/study/study_sources.h"
#include "analysis/study/summary.h"
#include "analysis/video/player.h"
#include "app/commands/command_run.h"
#include "app/commands/slurm_options.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace drover {
namespace {

constexpr const char* studyOfFlights = "flights.drover";

Study flightsOf(const Call& call, Shard shard) {
    Study study{.scenario = loadScenario("pasture")};
    if (call.arguments.size() == 1 && isStudyFile(call.arguments[0])) {
        study = call.savedStudy().study;
        Checksums ofOtherShards = study.checksums;
        for (std::size_t f = 0; f < study.recordings.size(); ++f)
            for (const std::filesystem::path& source : shard.has(f) ? study.recordings[f].sources() : Files())
                ofOtherShards.erase(source);
        for (const Warning& warning :
             call.watched([&](Progress& progress) { return verifySources(study, progress, ofOtherShards); }))
            call.host->warn(warning);
    } else {
        call.open(study, call.arguments, {}, Tables::ignored);
    }
    for (const RecordingEntry& one : study.recordings) {
        if (one.isFootage()) continue;
        if (!one.files.empty()) Player(one.files).stillAt(0); // which says best what is wrong with it
        throw Error(one.label() + " is not a video or a folder of images, so it cannot be tracked.");
    }
    if (call.option("--flow")) study.assign({{"video.flow", true, {}}});
    return study;
}

/// Several flights, each of which is tracked once, wherever and whenever that is.
class ManyFlights {
public:
    ManyFlights(const Call& call, const Study& study) : call_(call), run_(call, study, {}, true) {
        std::set<std::string> taken{"slurm"};
        for (const RecordingEntry& one : study.recordings) {
            labels_.push_back(one.label());
            Stage& stage = stages_.emplace_back(flightStage(one.label(), call.option("--detect-only").has_value()));
            std::string folder = fileNameOf(one.label());
            for (int number = 2; !taken.insert(lowered(folder)).second; ++number)
                folder = fmt::format("{}-{}", fileNameOf(one.label()), number);
            stage.folder = folder;
        }
    }

    Answer trackShard(Shard shard) {
        std::vector<Fact> facts;
        eachOf(shard, [&](std::size_t f) {
            run_.update(trackingStage(labels_[f]));
            facts.push_back({"Tracked", labels_[f]});
        });
        facts.push_back(
            {"Next", "When all shards have ended, give the same command without --shard to write the files."});
        return {.summary = bareSummary(), .facts = facts, .wrote = false};
    }

    void trackOnSlurm() {
        const std::filesystem::path out = std::filesystem::absolute(call_.out);
        const std::filesystem::path file = out / "slurm" / studyOfFlights;
        saveStudy(run_.evaluator().study(), file);
        const ArrayJob job{.words = {"track", file.string(), "--out", out.string()},
                           .items = labels_.size(),
                           .usualShards = labels_.size(),
                           .missing = [this] { return untracked(); }};
        call_.host->submitAndWait(call_, job, out);
        if (const std::size_t left = untracked().size(); left > 0)
            throw Error(fmt::format("{} not tracked; the jobs' logs are in {}. The same command goes on from here.",
                                    counted(left, "flight") + (left == 1 ? " is" : " are"),
                                    file.parent_path().string()));
    }

    Answer deliver() {
        const bool tracks = !call_.option("--detect-only");
        if (const std::size_t done = labels_.size() - untracked().size(); tracks && done > 0)
            call_.host->remark(fmt::format("{} of {} already tracked.", done, counted(labels_.size(), "flight")));
        std::vector<Fact> facts;
        Warnings warnings;
        eachOf({}, [&](std::size_t f) {
            run_.update(stages_[f]);
            const Chapter chapter = run_.writeFiles(stages_[f]);
            facts.push_back({"Flight", fmt::format("{}: {}", labels_[f], chapter.facts.at(1).text)});
            for (const Warning& one : chapter.warnings) warnings.push_back({one.code, labels_[f] + ": " + one.text});
        });
        Json summary = bareSummary();
        if (tracks) {
            writeStudy();
            try {
                run_.update(readStage());
                const Chapter chapter = run_.writeFiles(pooledFlightsStage());
                return run_.finish(summaryOf(chapter), chapter.facts);
            } catch (const NeedsSettings& error) {
                std::vector<Pooling::Member> members(labels_.size());
                std::ranges::transform(labels_, members.begin(), [&](const std::string& label) {
                    return Pooling::Member{label, run_.evaluator().fresh(recordingStage(label))};
                });
                if (run_.out() != nullptr) run_.out()->write("recordings.csv", toCsv(recordingsTable(members)));
                warnings.push_back(
                    {"not_pooled", fmt::format("The flights are not yet in one table. {}", error.what())});
            }
        }
        summary = withWarnings(summary, warnings);
        if (run_.out() != nullptr) run_.out()->writeLast("summary.json", toText(summary));
        return run_.finish(summary, facts);
    }

private:
    std::vector<std::size_t> untracked() {
        std::vector<std::size_t> flights;
        for (std::size_t f = 0; f < labels_.size(); ++f)
            if (!run_.evaluator().isCached(trackingStage(labels_[f]))) flights.push_back(f);
        return flights;
    }

    /// One bad flight does not hold up the others.
    void eachOf(Shard shard, const std::function<void(std::size_t)>& work) {
        std::vector<std::string> failures;
        for (std::size_t f = 0; f < labels_.size(); ++f) {
            try {
                if (shard.has(f)) work(f);
            } catch (const Error& error) {
                failures.emplace_back(error.what());
            }
        }
        if (!failures.empty())
            throw Error(fmt::format(
                "{} of {} could not be tracked. The others are kept, so the same command goes on from here.\n{}",
                failures.size(), counted(labels_.size(), "flight"), joined(failures, "\n")));
    }

    /// The window opens it without tracking anything again.
    void writeStudy() {
        if (run_.out() == nullptr) return;
        Evaluator tracked = run_.evaluator();
        const std::filesystem::path file = run_.out()->path() / studyOfFlights;
        run_.out()->write(studyOfFlights, studyFileText(tracked.study(), file));
        tracked.setCache(cacheOf(tracked.study(), file));
        tracked.store(readStage());
    }

    const Call& call_;
    CommandRun run_;
    std::vector<std::string> labels_;
    std::vector<Stage> stages_;
};

Answer track(const Call& call) {
    const bool detectOnly = call.option("--detect-only").has_value();
    const bool slurm = wantsSlurm(call);
    for (const char* other : {"--flow", "--slurm", "--shard"})
        if (detectOnly && call.option(other))
            throw UsageError(fmt::format("Give {} or --detect-only, not both.", other));
    const Shard shard = shardOf(call);
    if (call.out.empty() && call.option("--shard")) throw UsageError("A shard needs a folder to keep its work in.");
    if (!call.out.empty()) requireWritable(call.out);
    const Study study = flightsOf(call, shard);
    if (call.option("--shard")) return ManyFlights(call, study).trackShard(shard);
    if (slurm) ManyFlights(call, study).trackOnSlurm();
    if (study.recordings.size() > 1) return ManyFlights(call, study).deliver();
    return CommandRun(call, study).deliver(flightStage(study.recordings[0].label(), detectOnly));
}

} // namespace

Command trackCommand() {
    return {.name = "track",
            .summary =
                "Turn overhead footage into tracks, with the camera's motion taken out. It resumes when started again.",
            .example = "drover track flight.mp4 --scale 0.02 --out flight",
            .argument = "VIDEO",
            .argumentHelp = "Videos, folders of videos or of images, or a saved study of them.",
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .output = Output::folder,
            .readsData = true,
            .options = slurmOptions(
                {{"--flow", "", "For a packed herd: velocities from optical flow, without ids (video.flow)."},
                 {"--detect-only", "", "Write only detections.csv. The frames need not follow each other."},
                 {"--shard", "I/N", "Track only every Nth flight, from the Ith on, and write no files yet."}}),
            .run = track};
}

} // namespace drover
