#include "analysis/law/checks.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/support/walking_herd.h"

namespace drover::test {

class GuardsTest : public QObject {
    Q_OBJECT

    struct Outcomes {
        int firm = 0;
        int provisional = 0;
        int naming = 0; ///< of the provisional ones, those that name the cause
    };

    static Outcomes overTwentySeeds(WalkingHerd herd, const std::string& cause = {}) {
        Outcomes outcomes;
        for (herd.seed = 1; herd.seed <= 20; ++herd.seed) {
            const Analysis analysis = analysisOf(herd.tracks());
            const Fit& law = analysis.law.value();
            if (!law.findsALaw()) continue;
            ++(law.provisional() ? outcomes.provisional : outcomes.firm);
            const bool isOpen =
                std::ranges::any_of(analysis.guards, [&](const Guard& one) { return one.name == cause && !one.holds; });
            outcomes.naming += law.provisional() && (isOpen || law.doubts[0].find(cause) != std::string::npos) ? 1 : 0;
        }
        qInfo("%d firm; %d provisional, of which %d name \"%s\"", outcomes.firm, outcomes.provisional, outcomes.naming,
              cause.c_str());
        return outcomes;
    }

private Q_SLOTS:
    void anotherCauseGivesNoFirmLaw() {
        const std::vector<std::pair<WalkingHerd, std::string>> faults{
            {{.swapReach = 0.7}, "swapped"},
            {{.slowing = 1.5, .jitter = 0.1}, "jitter"},
            {{.tilt = 50}, "tilted"},
            {{.trials = 1, .frames = 1200, .radius = 8, .spread = 15, .differences = 0.25}, "animals that differ"},
            {{.spread = 8, .edge = 4}, "centre"},
            {{.frames = 400, .spread = 10, .bend = 25}, "ground"},
            {{.contrary = 15}, "two herds"},
            {{.contrary = 8}, "two herds"},
            {{.doubled = 8}, "twice"}};
        for (const auto& [herd, cause] : faults) {
            const Outcomes outcomes = overTwentySeeds(herd, cause);
            VERIFY_AT_MOST(outcomes.firm, 2);
            VERIFY_AT_LEAST(outcomes.naming, outcomes.provisional / 2.0 - 1);
        }
    }

    void doubledDetectionsAreNamedEvenUnderATrueLaw() {
        VERIFY_CONTAINS(joined(analysisOf(WalkingHerd{.spread = 40, .slope = -25, .doubled = 15}.tracks()).law->doubts),
                        "detected twice");
    }

    void aTrueLawStaysFirm() {
        VERIFY_AT_LEAST(overTwentySeeds({.spread = 30, .slope = -15, .jitter = 0.01}).firm, 16);
    }

    void theSlopeCorrectedForJitterIsThatOfTheCleanTracks() {
        WalkingHerd herd{.trials = 32, .spread = 35, .slope = -20, .slowing = 1};
        const double clean = analysisOf(herd.tracks()).law->line.slope;
        herd.jitter = 0.04;
        const Analysis shaken = analysisOf(herd.tracks());
        const double corrected = std::ranges::find(shaken.guards, "jitter", &Guard::name)->slope.value;
        qInfo("clean %.2f; shaken %.2f; corrected %.2f", clean, shaken.law->line.slope, corrected);
        VERIFY_AT_LEAST(shaken.law->line.slope / clean, 0);
        VERIFY_AT_MOST(shaken.law->line.slope / clean, 0.8);
        VERIFY_RELATIVE(corrected, clean, 0.15);
    }

    void aLargeRecordingIsGuardedAndCheckedOnASample() {
        const Tracks swapped = WalkingHerd{.trials = 240, .swapReach = 0.7}.tracks();
        const Analysis analysis = analysisOf(swapped);
        VERIFY_CONTAINS(joined(analysis.law->doubts), "swapped");
        Progress progress;
        VERIFY_WITHIN(checkLaw(swapped, analysis, progress).sampled, 150'000, 400'000);
        QVERIFY(!analysisOf(WalkingHerd{.trials = 240, .spread = 30, .slope = -15}.tracks()).law->provisional());
    }

    void aCellsSpreadDoesNotGrowWithItsCount() {
        std::array<std::vector<double>, 2> corrected;
        std::array<std::vector<double>, 2> plain;
        int firm = 0;
        for (std::int64_t seed = 1; seed <= 20; ++seed) {
            const Analysis analysis = analysisOf(WalkingHerd{.slowing = 3, .seed = seed}.tracks(),
                                                 {{"analysis.cell", 0.5}, {"analysis.min_samples", 10.0}});
            firm += analysis.cellLaw->findsALaw() && !analysis.cellLaw->provisional() ? 1 : 0;
            for (const MapCell& cell : analysis.ground.cells) {
                if (!cell.shown || (cell.visits > 5 && cell.visits < 15)) continue;
                corrected[cell.visits > 5 ? 1 : 0].push_back(cell.spread);
                plain[cell.visits > 5 ? 1 : 0].push_back(cell.plainSpread);
            }
        }
        VERIFY_AT_LEAST(momentsOf(plain[1]).mean - momentsOf(plain[0]).mean, 1);
        VERIFY_NEAR(momentsOf(corrected[1]).mean - momentsOf(corrected[0]).mean, 0.0, 0.7);
        VERIFY_AT_MOST(firm, 2);
    }

    void theEffectIsGivenInDegreesWhateverTheUnit() {
        Tracks tracks = plantedHerd({.law = {45, -8}});
        const std::string inMetres = verdictSentence(*analysisOf(tracks).law, tracks.units);
        for (Vec2& position : tracks.position) position = 512 * position;
        tracks.units.length = "px";
        const std::string inPixels = verdictSentence(*analysisOf(tracks).law, tracks.units);
        VERIFY_CONTAINS(inPixels, "in the loosest tenth");
        VERIFY_CONTAINS(inMetres, inPixels);
    }

    void noEffectSaysWhatIsRuledOutAndBinsHoldTheTruth() {
        int holding = 0;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            const Fit law = analysisOf(plantedHerd({.law = {30, 0}, .memory = 0.8, .seed = seed})).law.value();
            if (!law.findsALaw()) {
                VERIFY_CONTAINS(verdictSentence(law, {}), "rules out a steady fall of more than " +
                                                              rounded(-law.change().interval().low, 2) + "°");
            }
            holding += static_cast<int>(std::ranges::count_if(law.points, [](const FitPoint& bin) {
                return bin.interval().contains(29.6);
            })); // 30° about a mean of 40
        }
        VERIFY_WITHIN(holding / 400.0, 0.88, 0.995);
    }
};

const bool guardsTest = enrol<GuardsTest>();

} // namespace drover::test

#include "guards_test.moc"
