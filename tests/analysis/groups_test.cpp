#include "analysis/compare/comparison.h"
#include "analysis/figures/group_tables.h"
#include "analysis/groups/samples_csv.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/support/walking_herd.h"

#include <fmt/format.h>

namespace drover::test {

class GroupsTest : public QObject {
    Q_OBJECT

    Breakdown breakdownOf(Recording recording, const GroupSettings& settings = {}) {
        return breakDown(analyseRecording(std::make_shared<const Recording>(std::move(recording)), {}, progress_),
                         settings, progress_);
    }

    /// Six animals in twelve frames. `pattern` may name f, id, x and y.
    static std::string rowsOf(std::string_view pattern, int north = 0) {
        std::string text;
        for (int f = 0; f < 12; ++f)
            for (int a = 1; a <= 6; ++a)
                text += fmt::format(fmt::runtime(pattern), fmt::arg("f", f), fmt::arg("id", a),
                                    fmt::arg("x", 10 * f + a * a), fmt::arg("y", north + 7 * a + f * a % 3)) +
                        '\n';
        return text;
    }

    Progress progress_;
    Scratch scratch_;

private Q_SLOTS:
    void aTrialsRowIsWhatMeasuringItAloneGives() {
        const Tracks tracks = plantedHerd({.law = {45, -8}, .trialEffect = 3});
        const Breakdown all = breakdownOf({tracks});
        const std::vector<Quantity> quantities = quantitiesIn({});
        for (const Group& trial : all.trials.groups) {
            const Analysis alone = analysisOf(tracks, {{"analysis.trials", trial.name}});
            VERIFY_NEAR(trial.values[0].value, alone.law->line.intercept, 1e-9);
            VERIFY_NEAR(trial.values[1].estimate().margin, alone.law->slope().margin, 1e-9);
            for (std::size_t q = 3; q + 1 < quantities.size(); ++q) {
                VERIFY_NEAR(trial.values[q].value, alone.group.summaryOf(quantities[q].name).mean, 1e-9);
            }
        }
    }

    void equalConditionsDifferOnceInTwenty() {
        double clear = 0;
        double all = 0;
        double named = 0;
        for (std::uint64_t seed = 1; seed <= 300; ++seed) {
            Tracks tracks = plantedHerd({.law = {40, -5},
                                         .trials = 10,
                                         .frames = 20,
                                         .animals = 20,
                                         .memory = 0.5,
                                         .trialEffect = 2,
                                         .seed = seed});
            for (std::size_t t = 0; t < tracks.trials.size(); ++t)
                tracks.conditions.give(tracks.trials[t], t % 2 == 0 ? "a" : "b");
            const std::vector<Difference> differences = breakdownOf({std::move(tracks)}).conditions.differences();
            named += std::ranges::any_of(differences, &Difference::isClear) ? 1 : 0;
            for (const Difference& one : differences) {
                if (!(one.estimate.margin > 1e-9)) continue; // every animal has the same speed
                ++all;
                clear += one.estimate.interval().contains(0) ? 0 : 1;
            }
        }
        qInfo("%.1f %% of %.0f differences exclude zero", 100 * clear / all, all);
        VERIFY_WITHIN(clear / all, 0.02, 0.075);
        qInfo("%.0f of 300 headlines name one", named);
        VERIFY_AT_MOST(named / 300, 0.08);
    }

    void aPlantedDifferenceIsFoundSecondLessFirst() {
        const auto table = [](const char* condition, double spread, std::int64_t seed) {
            Tracks tracks = WalkingHerd{.trials = 5, .spread = spread, .seed = seed}.tracks();
            for (const std::string& trial : tracks.trials) tracks.conditions.give(trial, condition);
            return csvOf(tracks);
        };
        const std::string second = table("calm", 20, 2);
        const Breakdown made = breakdownOf(readText(table("with dog", 30, 1) + second.substr(second.find('\n') + 1)));
        QCOMPARE(made.trials.groups.size(), 10); // both count their trials from 1
        const Table differences = differenceTable(made, made.conditions);
        QCOMPARE(shortText(differences.rows[2][0]) + shortText(differences.rows[2][1]) +
                     shortText(differences.rows[2][2]),
                 "spreadwith dogcalm");
        VERIFY_WITHIN(std::get<double>(differences.rows[2][3]), -10.5, -7.5); // the window evens out a tenth of it
        VERIFY_CONTAINS(made.sentenceOn(made.conditions), "spread (°) is lower in \"calm\" than in \"with dog\"");
    }

    void aConditionComesFromAFolderOrIsTyped() {
        int north = 0;
        for (const char* file : {"dog/1.csv", "dog/2.csv", "none/1.csv", "none/3.csv"})
            scratch_.write(std::string("study/") + file, "frame,id,x,y\n" + rowsOf("{f},{id},{x},{y}", north += 100));
        const Tracks tracks = read(scratch_ / "study").tracks;
        QCOMPARE(conditionsText(tracks.conditions, tracks), "dog: dog/1, dog/2; none: none/1, none/3");
        QCOMPARE(csvOf(readText(csvOf(tracks)).tracks), csvOf(tracks));
        QCOMPARE(conditionsOf(tracks, "odd one: none/3").labels, (std::vector<std::string>{"odd one", "dog", "none"}));
        VERIFY_CONTAINS(messageOf<UsageError>([&] { conditionsOf(tracks, "a: dog/1; b: dog/1"); }), "two conditions");
        VERIFY_CONTAINS(messageOf<UsageError>([&] { conditionsOf(tracks, "dog/1"); }), "must be like");
    }

    void aRangeNamesTrialsAndTheRestAreMentioned() {
        const Breakdown made = breakdownOf({WalkingHerd{.trials = 5}.tracks()}, {.conditions = "a: 1-2; b: 3 - 4"});
        VERIFY_CONTAINS(made.sentenceOn(made.conditions), "leaves out 1 trial with no condition");
    }

    void recordingsNamedByAFileOrByTwoColumnsAreKeptApart() {
        const std::string byFile = rowsOf("{f},a{id},{x},{y},a.mp4") + rowsOf("{f},b{id},{x},{y},b.MP4");
        QCOMPARE(readText("frame,id,x,y,filename\n" + byFile).tracks.trials.size(), 2);
        std::string rows = "frame,id,x,y,Treatment,replicate\n";
        int north = 0;
        for (const char* part : {"dog,1", "dog,2", "calm,1", "calm,2"})
            rows += rowsOf(std::string("{f},{id},{x},{y},") + part, north += 50);
        const Tracks tracks = readText(rows).tracks;
        QCOMPARE(tracks.trials.size(), 4);
        QCOMPARE(tracks.conditions.labels.size(), 2);
    }

    void twoSpellingsOfOneConditionAreNoticed() {
        for (const auto& [second, warnings] : {std::pair{"With\u00A0dog", 1}, {"with dogs", 0}}) {
            const Recording read =
                readText(fmt::format("condition,trial,frame,id,x,y\nwith dog,1,0,a,1,2\n{},2,0,a,1,3\n", second));
            QCOMPARE(std::ranges::count(read.warnings, "alike_conditions", &Warning::code), warnings);
        }
    }

    void aHerdIsNotSplitByAConditionOfItsAnimals() {
        const Recording mixed = readText("frame,id,x,y,treatment\n" + rowsOf("{f},{id},{x},{y},dose {id}"));
        QCOMPARE(mixed.tracks.trials.size(), 1);
        QCOMPARE(std::ranges::count(mixed.warnings, "mixed_conditions", &Warning::code), 1);
    }

    void stretchesAreComparedWithinTrials() {
        Tracks tracks = plantedHerd({.law = {30, 0}});
        for (const Frame& frame : tracks.frames)
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                tracks.velocity[row] = (1 + frame.clip + (frame.time > 4.95 ? 0.5 : 0)) * unit(tracks.velocity[row]);
        const Breakdown made = breakdownOf({tracks}, {.stretches = "grazing: 0 to 4.95; driving: 4.96 to 99"});
        const std::vector<Difference> differences = made.stretches.differences();
        const auto speed = std::ranges::find_if(
            differences, [](const Difference& one) { return quantitiesIn({})[one.quantity].name == "speed"; });
        VERIFY_NEAR(speed->estimate.value, 0.5, 1e-9);
        VERIFY_AT_MOST(speed->estimate.margin, 1e-6); // though the trials differ by far more
        for (const char* typed : {"a: 5", "a: 500 to 600", "a: 0 to 5 in trial x", "0 to 5"})
            VERIFY_CONTAINS(messageOf<UsageError>([&] { stretchesIn(tracks, typed); }), "analysis.stretches has");
        const Stretch one{"at the gate", {0.5, 2}, tracks.trials[1], "1"};
        QCOMPARE(stretchesIn(tracks, one.text()).at(0).text(), one.text());
    }

    void anAnimalsRowIsItsOwn() {
        const Breakdown made = breakdownOf({WalkingHerd{.trials = 2, .differences = 0.4}.tracks()});
        QCOMPARE(made.animals.pooled.size(), 30);
        QCOMPARE(made.animals.byTrial.size(), 60);
        for (const AnimalProfile& animal : made.animals.pooled) {
            AngleSums own;
            for (const Sample& sample : made.data.analysis->rows.samples)
                if (made.data.tracks().animal[sample.row] == animal.animal) own += AngleSums::of(sample.angle);
            VERIFY_NEAR(animal.spread, own.spread(), 1e-9);
        }
        VERIFY_NEAR(momentsOf(valuesOf(made.animals.pooled, &AnimalProfile::frontness)).mean, 0.0, 1e-9);
    }

    void everySampleIsWrittenWithItsOwnFurtherCells() {
        scratch_.write("two/a.csv", "frame;id;x;y;tag weight;speed\n" + rowsOf("{f};{id};{x};{y};-{id},5;=A{f}"));
        scratch_.write("two/b.csv", "frame,id,x,y,sex,tag weight\n" + rowsOf("{f},{id},{x},{y},f,-{id}.5", 500));
        const Breakdown made = breakdownOf(
            read(scratch_ / "two", {{"analysis.write_samples", true}, {"clean.from", 1.0}}), {.conditions = "c: a"});
        SafeFile file(scratch_ / "samples.csv");
        writeSamples(made, file, progress_);
        file.commit();
        const QStringList lines = asText(contentsOf(scratch_ / "samples.csv")).trimmed().split('\n');
        QCOMPARE(lines.size(), std::ssize(made.data.analysis->rows.samples) + 1);
        VERIFY_CONTAINS(lines[0], "dog_distance,length_unit,time_unit,state,tag weight,file_speed,sex");
        for (const QString& line : lines.mid(1)) {
            const QStringList cells = line.split(',');
            QCOMPARE(cells[1], cells[0] == "a" ? "c" : "");
            QCOMPARE(cells.mid(18).join(' '),
                     "-" + cells[6] + (cells[0] == "a" ? ".5 '=A" + cells[4] + ' ' : QString(".5  f")));
        }
    }

    void twoRealSetsGetTheSameVerdictsInEitherOrder() {
        const auto a = std::make_shared<const Recording>(Recording{WalkingHerd{.trials = 4, .spread = 20}.tracks()});
        const auto b =
            std::make_shared<const Recording>(Recording{WalkingHerd{.trials = 5, .spread = 30, .seed = 2}.tracks()});
        const Comparison one = compare(a, b, {}, progress_);
        const Comparison other = compare(b, a, {}, progress_);
        for (std::size_t m = 0; m < one.measures.size(); ++m)
            QCOMPARE(one.measures[m].matches(), other.measures[m].matches());
        QCOMPARE(one.realism.auc.value, other.realism.auc.value);
        QVERIFY(!std::ranges::find(one.measures, "polarization", &MeasureComparison::name)->matches());
    }
};

const bool groupsTest = enrol<GroupsTest>();

} // namespace drover::test

#include "groups_test.moc"
