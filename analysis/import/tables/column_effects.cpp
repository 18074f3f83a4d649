#include "analysis/import/tables/column_effects.h"

#include "analysis/import/tables/apart.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/extra_cells.h"
#include "analysis/import/tables/grouping.h"
#include "analysis/import/tables/role_words.h"
#include "analysis/import/tables/sampled_steps.h"
#include "core/base/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace drover {

namespace {

constexpr std::size_t mostValuesOfALabel = 500;

/// A column with few values, as a number for each row of the tracks.
struct LabelColumn {
    std::size_t index = 0;
    std::vector<std::string> values;
    std::vector<int> ofRow; ///< −1 for an empty cell

    int operator()(std::size_t row) const { return ofRow[row]; }
};

std::optional<LabelColumn> labelsIn(const Recording& read, std::size_t index, std::size_t extra) {
    LabelColumn column{index};
    std::unordered_map<std::string_view, int> numbers;
    for (const std::uint32_t row : read.tracks.extra) {
        const std::string_view cell = row > 0 ? std::string_view(read.extras.rows[row - 1][extra]) : "";
        if (!cell.empty() && numbers.try_emplace(cell, static_cast<int>(numbers.size())).second)
            column.values.emplace_back(cell);
        if (numbers.size() > std::min(mostValuesOfALabel, read.tracks.extra.size() / 4)) return std::nullopt;
        column.ofRow.push_back(cell.empty() ? -1 : numbers.at(cell));
    }
    return column.values.size() > 1 ? std::optional(std::move(column)) : std::nullopt;
}

class ColumnJudge {
public:
    ColumnJudge(const Recording& read, const LabelColumn& label, ColumnMap& columns, const ImportSettings& settings)
        : tracks_(read.tracks), label_(label), columns_(columns), settings_(settings),
          heading_(columns.headings()[label.index]), word_(columns.wordFor(label.index)) {}

    bool judge() {
        const bool isClass = label_.index == columns_.index(Column::kind);
        const bool staysWithAnimals = gatherAnimals();
        if (staysWithAnimals && !columns_.has(Column::kind) && !columns_.isUsed(label_.index) && namesARole()) {
            columns_.use(Column::kind, label_.index);
            return true;
        }
        if (staysWithAnimals) askOfStrangers();
        if (staysWithAnimals && !isClass && !chooses(settings_.columns, "trial") && partsTheAnimals()) {
            columns_.use(Column::trial, label_.index);
            return true;
        }
        return !staysWithAnimals && !columns_.isUsed(label_.index) && marksFalseSteps();
    }

private:
    /// False if animals pass between its values.
    bool gatherAnimals() {
        for (const Frame& frame : tracks_.frames) {
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
                if (label_(row) < 0 || tracks_.animals[tracks_.animal[row]].id.empty()) continue;
                if (homes_.try_emplace({tracks_.clips[frame.clip].trial, tracks_.animal[row]}, label_(row))
                        .first->second != label_(row))
                    return false;
            }
        }
        return true;
    }

    bool namesARole() const {
        return std::ranges::any_of(label_.values,
                                   [&](const std::string& value) {
                                       return !parseNumber(value) &&
                                              (roleCalled(value) || chosenRole(settings_, {}, value));
                                   }) &&
               std::ranges::none_of(label_.values,
                                    [](const std::string& value) { return isAmong(lowered(value), "control none"); }) &&
               sharesFrames();
    }

    bool isATrait() const { return isAbout(heading_.name, "sex gender age weight mass breed colour color size rank"); }

    bool sharesFrames() const {
        return std::ranges::any_of(tracks_.frames, [&](const Frame& frame) {
            const auto labels = std::span(label_.ofRow).subspan(frame.begin, frame.end - frame.begin);
            return std::ranges::adjacent_find(labels, std::not_equal_to()) != labels.end();
        });
    }

    /// A few animals of their own kind that keep far from the herd.
    void askOfStrangers() const {
        const double remote = isATrait() ? 3 : 1.7;
        const bool headingNamesIt = heading_.name.starts_with("is") && roleCalled(heading_.name.substr(2));
        if (label_.values.size() > 3 || !settings_.dogs.empty() || !settings_.others.empty() || homes_.empty()) return;
        for (int value = 0; value < std::ssize(label_.values); ++value) {
            const std::string& name = label_.values[static_cast<std::size_t>(value)];
            const auto count = std::ranges::count_if(homes_, [&](const auto& home) { return home.second == value; });
            if (count == 0 || 4 * count > std::ssize(homes_) || roleCalled(name) ||
                !(headingNamesIt || remotenessOf(tracks_, label_, value) > remote))
                continue;
            const bool isNumber = parseNumber(name).has_value();
            const std::string named = shellQuoted("import.dogs=" + (isNumber ? "class " + name : name));
            throw NeedsSettings(fmt::format(
                "the column {} marks a few animals as {}{}. If they are "
                "dogs, give {}--set {}. If they are of the herd, give --set import.dogs=none.",
                inQuotes(heading_.text), inQuotes(name), headingNamesIt ? "" : ", and they keep far from the others",
                isNumber && !columns_.isUsed(label_.index) ? "--columns class=" + word_ + ' ' : "", named));
        }
    }

    /// The file has one group after the other, each in the order of a clock that starts with the others'.
    bool clocksStartAnew() const {
        std::vector<std::tuple<std::uint32_t, std::uint32_t, int, double>> rows; // in the order of the file
        for (const Frame& frame : tracks_.frames)
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
                rows.emplace_back(frame.clip, tracks_.extra[row], label_(row), frame.time);
        std::ranges::sort(rows);
        std::set<std::pair<std::uint32_t, int>> begun;
        std::size_t restarts = 0;
        for (std::size_t r = 0; r < rows.size(); ++r) {
            const auto [clip, place, value, time] = rows[r];
            const auto [lastClip, lastPlace, lastValue, lastTime] = rows[std::max<std::size_t>(r, 1) - 1];
            const bool begins = r == 0 || clip != lastClip || value != lastValue;
            if (begins ? !begun.emplace(clip, value).second : time < lastTime) return false;
            restarts += begins && clip == lastClip && time < lastTime ? 1 : 0;
        }
        return restarts > 0 && (homes_.empty() || homes_.size() >= 2 * begun.size());
    }

    bool partsTheAnimals() const {
        std::map<std::uint32_t, std::set<int>> inTrials;
        for (const Frame& frame : tracks_.frames)
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
                if (label_(row) >= 0) inTrials[tracks_.clips[frame.clip].trial].insert(label_(row));
        std::size_t most = 0;
        for (const auto& [trial, values] : inTrials) most = std::max(most, values.size());
        if (most < 2 || tracks_.frames.size() < (sharesFrames() ? 3 : 3 * most) ||
            (!homes_.empty() && homes_.size() <= most))
            return false;

        // A name can make it certain, or explain why a table of one herd is sorted by it. It never makes a doubt.
        const bool isCondition = label_.index == columns_.index(Column::condition);
        if (namesARecording(heading_.name, label_.values[0])) return true;
        const bool restarts = !isATrait() && clocksStartAnew() && !turnTogether(tracks_, label_);
        if (restarts && (isCondition || namesRecordings(heading_.name))) return true;
        const Apart apart = apartOf(tracks_, label_);
        if (!restarts && apart == Apart::no) return false;
        const char* sign = apart == Apart::inSpace ? "that are never near each other" : "that move each its own way";
        if (restarts) sign = "whose clocks each start anew";
        throw NeedsSettings(fmt::format("the column {} parts the animals into {} groups {}. If each is a herd of its "
                                        "own, give --columns trial={}. If they are one herd, give --columns ignore={}.",
                                        inQuotes(heading_.text), most, sign, withTheTrial(), word_));
    }

    std::string withTheTrial() const {
        std::string words;
        for (const std::size_t column : columns_.allFor(Column::trial)) words += columns_.wordFor(column) + '+';
        return words + word_;
    }

    struct StepCounts {
        double all = 0;
        double held = 0;
        double jumps = 0;
    };

    /// For the steps into the rows of each value; then for those in which the value changes.
    std::vector<StepCounts> countSteps() const {
        std::vector<std::tuple<double, int, bool>> steps;
        std::vector<std::optional<std::pair<const Frame*, std::size_t>>> latest(tracks_.animals.size());
        for (const Frame& frame : tracks_.frames) {
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                const auto before = std::exchange(latest[tracks_.animal[row]], std::pair{&frame, row});
                if (!before || before->first->clip != frame.clip || label_(row) < 0 || before->first == &frame)
                    continue;
                steps.emplace_back(length(tracks_.position[row] - tracks_.position[before->second]) /
                                       (frame.time - before->first->time),
                                   label_(row), label_(row) != label_(before->second));
            }
        }
        const double fastest =
            10 *
            quantile(steps, [](const auto& step) { return std::get<0>(step) > 0 ? std::get<0>(step) : missing; }, 0.75);
        std::vector<StepCounts> counts(label_.values.size() + 1);
        for (const auto& [speed, value, changes] : steps)
            for (const std::size_t slot : changes ? std::vector{static_cast<std::size_t>(value), label_.values.size()}
                                                  : std::vector{static_cast<std::size_t>(value)})
                counts[slot] = {counts[slot].all + 1, counts[slot].held + (speed == 0 ? 1 : 0),
                                counts[slot].jumps + (speed > fastest ? 1 : 0)};
        return counts;
    }

    bool marksFalseSteps() {
        constexpr double fewest = 5;
        std::vector<StepCounts> counts = countSteps();
        const StepCounts changes = counts.back();
        counts.pop_back();
        const StepCounts total =
            std::accumulate(counts.begin(), counts.end(), StepCounts(), [](StepCounts a, StepCounts b) {
                return StepCounts{a.all + b.all, a.held + b.held, a.jumps + b.jumps};
            });
        const bool isOfFixes =
            std::ranges::any_of(std::array{"valid", "fix", "status", "quality", "good", "error", "outlier", "stale"},
                                [&](const char* word) { return heading_.name.find(word) != std::string::npos; });
        for (std::size_t value = 0; value < counts.size() && counts.size() <= 8 && !columns_.has(Column::lost);
             ++value) {
            const StepCounts own = counts[value];
            const bool holds = own.held >= 0.9 * own.all && total.held - own.held <= 0.1 * (total.all - own.all);
            if (own.all < fewest || 2 * own.all > total.all ||
                !(holds || (own.jumps >= 0.8 * own.all && changes.jumps >= 0.8 * changes.all)))
                continue;
            if (holds && !isOfFixes && !heldWhileWalking(static_cast<int>(value)))
                continue; // it only says that they rest
            if (!isOfFixes)
                throw NeedsSettings(fmt::format("where the column {} is {}, the position {}. To leave those rows out, "
                                                "give --columns {}. To keep them, give --columns ignore={}.",
                                                inQuotes(heading_.text), inQuotes(label_.values[value]),
                                                holds ? "is that of the row before" : "jumps",
                                                shellQuoted("lost=" + word_ + ':' + label_.values[value]), word_));
            columns_.use(Column::lost, label_.index);
            columns_.lostValue = label_.values[value];
            return true;
        }
        if (changes.all >= 2 && changes.jumps >= 0.8 * changes.all && 2 * changes.jumps >= total.jumps)
            throw NeedsSettings(
                fmt::format("the position jumps whenever the column {} changes. If each of its values is a recording "
                            "of its own, give --columns trial={}. If it means nothing, give --columns ignore={}.",
                            inQuotes(heading_.text), withTheTrial(), word_));
        return false;
    }

    /// After rows of that value, an animal catches up with where it has walked meanwhile.
    bool heldWhileWalking(int value) const {
        std::array<std::vector<double>, 2> steps;
        forSampledSteps(tracks_, [&](const Frame& /*frame*/, std::size_t from, std::size_t to) {
            if (label_(to) != value)
                steps[label_(from) == value ? 1 : 0].push_back(length(tracks_.position[to] - tracks_.position[from]));
        });
        return median(steps[1]) > 1.7 * median(steps[0]);
    }

    const Tracks& tracks_;
    const LabelColumn& label_;
    ColumnMap& columns_;
    const ImportSettings& settings_;
    Heading heading_;
    std::string word_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> homes_; ///< the value of each animal in each trial
};

} // namespace

bool useColumnsThatMatter(const Recording& read, ColumnMap& columns, const ImportSettings& settings) {
    const std::vector<std::size_t> kept = ExtraCells::columnsOf(columns);
    for (std::size_t extra = 0; extra < kept.size() && !read.tracks.extra.empty(); ++extra) {
        const std::size_t index = kept[extra];
        const bool isOpen = !columns.isUsed(index) || index == columns.index(Column::kind) ||
                            (index == columns.index(Column::condition) &&
                             std::ranges::count(columns.allFor(Column::trial), index) == 0);
        const auto label = isOpen && !columns.isIgnored(index) ? labelsIn(read, index, extra) : std::nullopt;
        if (label && ColumnJudge(read, *label, columns, settings).judge()) return true;
    }
    return false;
}

} // namespace drover
