#include "analysis/clean/doubtful_moments.h"
#include "analysis/clean/track_edits.h"
#include "analysis/figures/tables.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover::test {

class CleanTest : public QObject {
    Q_OBJECT

    /// Animals a and b walk east at 1 m/s for 20 s, 5 m apart. `change` may alter a row, or return false to drop it.
    static std::string walk(const std::function<bool(int frame, char& id, Vec2& at)>& change = {}) {
        std::string text = "frame,t,id,x (m),y (m)\n";
        for (int frame = 0; frame < 20; ++frame) {
            for (char id : {'a', 'b'}) {
                Vec2 at{1.0 * frame, id == 'a' ? 0.0 : 5.0};
                if (!change || change(frame, id, at))
                    text += fmt::format("{0},{0},{1},{2},{3}\n", frame, id, at.x, at.y);
            }
        }
        return text;
    }
    static std::string withGap() {
        return walk([](int frame, char& id, Vec2&) { return id == 'b' || frame < 8 || frame > 9; });
    }

private Q_SLOTS:
    void twoIdsThatAlternateOnOneAnimalAreMerged() {
        std::string text = "frame,id,x,y\n";
        for (int frame = 0; frame < 10; ++frame)
            text += fmt::format("{0},{1},{0},0\n{0},c,{0},9\n", frame, frame % 2 == 0 ? "a" : "b");
        const Recording broken = readText(text);
        QVERIFY(!doubtfulMomentsOf(broken).empty());
        const Recording whole = readText(text, {{"clean.edits", "merge a b 0"}});
        QVERIFY(whole.tracks.herdAnimals() == 2 && whole.tracks.position.size() == 20 &&
                doubtfulMomentsOf(whole).empty());
        const Tracks edited =
            readText(text, {{"clean.edits", "merge a b 0; delete c 2 7; move a 3 3 1.5; add d 4 7 7"}}).tracks;
        QCOMPARE(edited.position.size(), 15U);
        QVERIFY(edited.herdOf(edited.frames[3])[0] == (Vec2{3, 1.5}) &&
                edited.herdOf(edited.frames[4])[1] == (Vec2{7, 7}));
        VERIFY_CONTAINS(readText(text, {{"clean.edits", "move a 1 0 0"}}).edits.at(0).whyNot, "not in that frame");
    }

    void onlyWhatCannotBeRightIsLeftOut() {
        for (const int when : {0, 7, 19}) {
            const auto strayBy = [&](double metres) {
                return walk([=](int frame, char& id, Vec2& at) {
                    at.y += frame == when && id == 'a' ? metres : 0;
                    return true;
                });
            };
            const Recording far = readText(strayBy(50));
            QVERIFY(far.tracks.position.size() == 39 &&
                    far.leftOut.places[0].where == fmt::format("frame {}, id a", when));
            const Recording near = readText(strayBy(10));
            QVERIFY(near.tracks.position.size() == 40 && countFlags(near).second > 0);
            QCOMPARE(readText(strayBy(5000), {{"clean.lone_fixes", false}}).tracks.position.size(), 40U);
        }
        QCOMPARE(readText(walk([](int frame, char&, Vec2& at) {
                     at.y += frame > 9 ? 5000 : 0;
                     return true;
                 })).tracks.position.size(),
                 40U);
    }

    void aGapIsFlaggedFilledOrCut() {
        QCOMPARE(toCsv(flagTable(readText(withGap()))), "kind,trial,clip,frame,id,size,unit\ngap,1,1,10,a,3,s\n");
        const Tracks filled = readText(withGap(), {{"clean.fill_gap", 3.0}}).tracks;
        QVERIFY(filled.position == readText(walk()).tracks.position && std::ranges::count(filled.filled, 1) == 2);
        QCOMPARE(readText(withGap(), {{"clean.fill_gap", 2.0}}).tracks.position.size(), 38U);
        QCOMPARE(readText(withGap(), {{"clean.max_gap", 2.0}}).tracks.animals[1].id, "a~2");
    }

    void filledPointsGiveNoAngles() {
        std::string text = csvOf(plantedHerd({.law = {30, 0}, .trials = 1, .frames = 20}));
        const std::size_t row = text.find("\n1,1,10,");
        text.erase(row, text.find('\n', row + 1) - row);
        const Analysis analysis = analysisOf(readText(text, {{"clean.fill_gap", 1.0}}).tracks);
        QVERIFY(analysis.rows.notSampled.filled == 1 && analysis.rows.samples.size() == 799);
    }

    void swappedIdsAreFlaggedAndMended() {
        const std::string swapped = walk([](int frame, char& id, Vec2&) {
            id = frame < 12 ? id : static_cast<char>('a' + 'b' - id);
            return true;
        });
        QCOMPARE(countFlags(readText(swapped)).second, 2U);
        QCOMPARE(csvOf(readText(swapped, {{"clean.edits", "swap a b 12"}}).tracks), csvOf(readText(walk()).tracks));
        QCOMPARE(readText(swapped, {{"clean.max_speed", 3.0}}).tracks.herdAnimals(), 4U);
        QCOMPARE(readText(swapped, {{"clean.edits", "cut a 12; cut a~2 15"}}).tracks.herdAnimals(), 4U);
        const Recording unmended = readText(swapped, {{"clean.edits", "swap a z 12"}});
        VERIFY_CONTAINS(joined(unmended.warnings), "no track has the id z");
        QCOMPARE(csvOf(unmended.tracks), csvOf(readText(swapped).tracks));
        VERIFY_CONTAINS(messageOf<UsageError>([&] { readText(swapped, {{"clean.edits", "swap a 12"}}); }),
                        "swap ID ID FRAME");
        const TrackEdit odd =
            parseEdits(
                "cut a 1; " +
                TrackEdit{
                    TrackEdit::Verb::swap, {"old \"ewe\"; 2", Pin{4, {1.5, -2}}}, {"b@farm"}, -3, 0, {}, "May 1", "x"}
                    .text())
                .at(1);
        QVERIFY(odd.other.id == "b@farm" && !odd.other.pin && odd.one.pin && odd.one.pin->place == Vec2({1.5, -2}) &&
                odd.one.id == "old \"ewe\"; 2" && odd.frame == -3 && odd.trial == "May 1" && odd.clip == "x");
    }

    void smoothingKeepsALineAndDampsAZigzag() {
        QCOMPARE(csvOf(readText(withGap(), {{"clean.smooth", 4.0}}).tracks), csvOf(readText(withGap()).tracks));
        const Tracks zigzag = readText(walk([](int frame, char&, Vec2& at) {
                                           at.y += frame % 2 == 0 ? 0.3 : -0.3;
                                           return true;
                                       }),
                                       {{"clean.smooth", 2.0}})
                                  .tracks;
        VERIFY_NEAR(zigzag.position[20].y, -0.1, 1e-12);
    }

    void resamplingTrimmingAndARegionKeepWhatTheySay() {
        const Tracks finer = readText(walk(), {{"clean.resample", 0.25}}).tracks;
        QVERIFY(finer.frames.size() == 77 && finer.position[2] == Vec2({0.25, 0}));
        const Recording part =
            readText(walk(), {{"clean.from", 5.0}, {"clean.to", 14.0}, {"clean.region", "0, -1, 9, 1"}});
        QCOMPARE(part.tracks.position.size(), 5U);
        QCOMPARE(part.leftOut.counts.at("a time outside the range to keep") +
                     part.leftOut.counts.at("a position outside the region to keep"),
                 35U);
        VERIFY_CONTAINS(messageOf([] { readText(walk(), {{"clean.from", 99.0}}); }), "leaves no observation");
        VERIFY_CONTAINS(messageOf([] { readText(walk(), {{"clean.resample", 1e-6}}); }), "limit");
        QCOMPARE(readText("t,id,x,y,conf\n0,1,0,0,0.2\n1,1,0,0,0.8\n", {{"clean.min_confidence", 0.5}})
                     .leftOut.counts.at("a low confidence"),
                 1U);
    }

    void collarsWithTheirOwnClocksGetACommonOne() {
        std::string text = "t,id,x (m),y (m)\n";
        for (int fix = 0; fix < 30; ++fix)
            for (int id = 0; id < 4; ++id)
                text += fmt::format("{0},{1},{0},{1}\n", 10 * fix + 2.3 * id + 0.01 * (fix % 3), id);
        const Tracks tracks = readText(text).tracks;
        QVERIFY(tracks.frames[5].time == 50 && tracks.frames[5].herdSize() == 4);
        for (const Vec2 at : tracks.herdOf(tracks.frames[5])) VERIFY_NEAR(at.x, 50.0, 1e-9);
        QCOMPARE(csvOf(readText(csvOf(tracks)).tracks), csvOf(tracks));
    }

    void wildValuesCostNoMoreThanTheirRows() {
        std::string text = "frame,id,x,y\n1000000000000,0,1e14,0\n";
        for (int row = 0; row < 200'000; ++row)
            text += fmt::format("{},{},{},{}\n", row / 10, row / 20 * 10 + row % 10, row % 10, row / 10 % 7);
        const Tracks tracks = readText(text, {{"clean.fill_gap", 5.0}, {"clean.smooth", 3.0}}).tracks;
        QVERIFY(tracks.herdAnimals() == 100'000 &&
                analysisOf(tracks, {{"analysis.cell", 0.5}}).ground.cells.size() < 100);
        VERIFY_CONTAINS(messageOf([] {
                            readText("frame,id,x,y\n0,1,0,0\n1,1,0,0\n2,1,0,0\n900000000,1,0,0\n",
                                     {{"clean.fill_gap", 1e9}});
                        }),
                        "limit");
    }
};

const bool cleanTest = enrol<CleanTest>();

} // namespace drover::test

#include "clean_test.moc"
