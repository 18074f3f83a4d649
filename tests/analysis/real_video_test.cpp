#include "analysis/clean/paths.h"
#include "analysis/video/footage_files.h"
#include "analysis/video/teaching/marked_folder.h"
#include "analysis/video/track_video.h"
#include "core/base/statistics.h"
#include "core/space/centroid.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <utility>

namespace drover::test {

class RealVideoTest : public QObject {
    Q_OBJECT

    /// A hit is a detection in a box. The pictures that are `taught` do not count.
    static double scoreOn(const std::string& pictures, const std::string& labels, const VideoSettings& settings,
                          const std::set<std::size_t>& taught = {}) {
        Progress progress;
        const Recording found = detectInVideo({realData(pictures)}, settings, {}, progress);
        const auto images = imagesIn(realData(pictures));
        const cv::Size size = cv::imread(images[0]).size();
        MarkScore score;
        for (std::size_t image = 0; image < images.size(); ++image) {
            std::vector<Body> finds;
            for (const Detection& one : found.footage->detections)
                if (std::cmp_equal(one.frame, image)) finds.push_back({one.pixel});
            std::vector<Body> boxes;
            std::ifstream text(realData(labels) / images[image].filename().replace_extension(".txt"));
            for (std::array<double, 5> box{}; text >> box[0] >> box[1] >> box[2] >> box[3] >> box[4];)
                boxes.push_back(
                    {{box[1] * size.width, box[2] * size.height}, 0, box[4] * size.height, box[3] * size.width});
            if (!taught.contains(image)) score.add(boxes, finds);
        }
        qInfo("%s: F1 %.3f", pictures.c_str(), score.f1());
        return score.f1();
    }

    static VideoSettings taughtFrom(const std::string& folder, const std::set<std::size_t>& pictures) {
        const Scratch scratch;
        for (const std::size_t picture : pictures)
            for (const char* ending : {".jpg", ".txt"}) {
                const std::filesystem::path file = imagesIn(realData(folder)).at(picture).replace_extension(ending);
                copy_file(file, scratch / file.filename().string());
            }
        Progress progress;
        Warnings warnings;
        return {.taught = teachFromFolder(scratch / "", {}, warnings, progress).taught};
    }

private Q_SLOTS:
    /// The network has seen this flock. `./dev validate detector` judges networks by flights that they have not seen.
    void aerialSheepAreFound() { VERIFY_WITHIN(scoreOn("aerial-sheep/images", "aerial-sheep/labels", {}), 0.92, 1); }

    void footageThatIsNewToTheNetworkIsSaidToBeInDoubt() {
        VERIFY_AT_LEAST(scoreOn("sheep-thermal", "sheep-thermal", {}), 0.7);
        for (const char* folder : {"sheep-thermal", "cattle-stills"}) {
            const auto found = std::make_shared<const Recording>(read(realData(folder)));
            QCOMPARE(found->warnings.at(0).code, warning::detectorInDoubt);
            Progress progress;
            if (const auto law = analyseRecording(found, {}, progress).analysis->law)
                VERIFY_CONTAINS(law->doubts.at(0), "may not be the animals");
        }
    }

    /// `./dev validate teaching` tries many other fives.
    void fiveThermalPicturesTeachTheRest() {
        const std::set<std::size_t> five{2, 11, 20, 29, 38};
        VERIFY_AT_LEAST(scoreOn("sheep-thermal", "sheep-thermal", taughtFrom("sheep-thermal", five), five), 0.85);
    }

    void teachingOnSheepDoesNoHarm() {
        const std::string flight = "aerial-sheep-flights/DJI_0043";
        const std::set<std::size_t> five{8, 24, 40, 56, 72};
        const double untaught = scoreOn(flight, flight, {}, five);
        VERIFY_AT_LEAST(scoreOn(flight, flight, taughtFrom(flight, five), five) - untaught, -0.01);
    }

    /// Joining only across short gaps gave 111 tracks and 19 suspect jumps.
    void aFlocksTracksAreJoinedWithoutLeaps() {
        const Recording found = read(realData("sheep-drone-clips/DJI_0043.mp4"));
        QVERIFY(found.doubt() == nullptr);
        qInfo("%zu tracks and %zu jumps", found.tracks.herdAnimals(), countFlags(found).second);
        VERIFY_AT_MOST(found.tracks.herdAnimals(), 55);
        VERIFY_AT_MOST(countFlags(found).second, 19);
    }

    /// One to four sheep on ground whose tussocks, enlarged, look like a flock.
    void theScaleDoesNotCatchOnTheGround() {
        const Scratch scratch;
        const auto stills = imagesIn(realData("aerial-sheep-flights/img"));
        for (const auto& still : std::span(stills).subspan(44, 28)) {
            cv::Mat wide; // they were published squeezed into squares
            cv::resize(cv::imread(still.string()), wide, {1138, 600});
            cv::imwrite((scratch / still.filename().string()).string(), wide);
        }
        Progress progress;
        VERIFY_WITHIN(detectInVideo({scratch / ""}, {}, {}, progress).footage->detections.size(), 110, 170); // of 140
    }

    void thePublishedAxesGiveTheReferenceLaw() {
        const Tracks axes = read(realData("sheep-axes/axes.csv"), {{"import.body_lengths", true}}).tracks;
        const Fit all = *analysisOf(axes).law;
        QCOMPARE(all.samples, 8600U);
        VERIFY_RELATIVE(all.line.intercept, 43.23, 0.02);
        VERIFY_RELATIVE(all.line.slope, -6.360, 0.02);
        VERIFY_RELATIVE(all.slopeInterval->low, -12.08, 0.02);
        VERIFY_RELATIVE(all.slopeInterval->high, -0.64, 0.02);
        VERIFY_RELATIVE(analysisOf(axes, {{"analysis.trials", "DJI_0040"}}).law->line.slope, -6.559, 0.02);
    }

    void droneClipsGiveLastingTracksAndTheLaw() {
        for (const auto& [clip, labelled] : {std::pair{"DJI_0043", 2967.0}, {"DJI_0040", 5290.0}}) {
            const Tracks tracks =
                read(realData(std::string("sheep-drone-clips/") + clip + ".mp4"), {{"import.body_lengths", true}})
                    .tracks;
            double lasting = 0;
            for (const Path& path : pathsOf(tracks))
                lasting +=
                    path.isIdentified() && path.points.size() >= 20 ? static_cast<double>(path.points.size()) : 0;
            Progress progress;
            const Fit fit = *analyse(tracks, {{"analysis.orientation", "body"}}, progress, {.isBuiltIn = true}).law;
            const Line law = fit.line;
            qInfo("%s: %.3f in tracks of 20 frames; the law is %.2f %+.3f", clip, lasting / labelled, law.intercept,
                  law.slope);
            VERIFY_AT_LEAST(lasting / labelled, 0.6);
            qInfo("without the detector's error, %s", fit.withoutDetectorError.text().c_str());
            VERIFY_RELATIVE(fit.withoutDetectorError.value, labelled == 5290 ? -6.6 : -5.7, 0.25);
            VERIFY_NEAR(law.intercept, labelled == 5290 ? 42.43 : 43.9, 5); // the published boxes' own
            if (labelled != 5290) continue;
            VERIFY_WITHIN(-6.559, fit.slopeInterval->low, fit.slopeInterval->high);
            VERIFY_AT_MOST(fit.slopeInterval->high, 0);
            QEXPECT_FAIL("", "The slope is about half steeper than that of the published boxes", Continue);
            VERIFY_RELATIVE(law.slope, -6.559, 0.3);
        }
    }

    void aFolderOfStillsIsEnoughForALaw() {
        const Recording stills = read(realData("aerial-sheep/images"));
        QVERIFY(!stills.tracks.hasIdentities && analysisOf(stills.tracks).law);
    }

    void videoIsReadAsAPlayerShowsIt() {
        const auto file = [](const std::string& name) { return realData("../cases/video/" + name + ".mp4"); };
        const Tracks turned = read(file("rot90")).tracks;
        VERIFY_AT_MOST(length(centroidOf(turned.position) - centroidOf(read(file("rot90_baked")).tracks.position)),
                       0.5);
        const Path wide = pathsOf(read(file("anamorphic")).tracks).at(0);
        VERIFY_NEAR(wide.points.back().position.x - wide.points.front().position.x, 199.0, 2);
        const Frame first = read(file("vfr"), {{"video.from", 5.0}}).tracks.frames.at(0);
        QCOMPARE(first.number, 138);
        VERIFY_NEAR(first.time, 5.04, 0.005);
        const std::vector<Frame> ending = read(file("vfr_ending")).tracks.frames;
        VERIFY_NEAR(ending[ending.size() - 2].time, 2.8, 0.002);
        VERIFY_NEAR(ending.back().time, 2.9, 0.002);
        QCOMPARE(std::ranges::count(read(file("cut")).warnings, "video_cut_short", &Warning::code), 0);
    }

    void theFishAreWhereFastTrackHasThem() {
        const Tracks own = read(realData("fish-video/fish.mp4")).tracks;
        const Tracks theirs = read(realData("fish-video/tracking.txt"), {{"import.fps", 25.0}}).tracks;
        const std::vector<Vec2> ownVelocities = analysisOf(own).rows.velocity;
        const std::vector<Vec2> theirVelocities = analysisOf(theirs).rows.velocity;
        std::vector<double> turns;
        for (const Frame& frame : theirs.frames) {
            const Frame* same = own.findFrame(own.clips[0], frame.number);
            for (std::size_t row = frame.begin; row < frame.end && same != nullptr; ++row) {
                const auto herd = own.herdOf(*same);
                const auto nearest =
                    std::ranges::min_element(herd, {}, [&](Vec2 at) { return length(at - theirs.position[row]); });
                if (length(*nearest - theirs.position[row]) <= 5)
                    turns.push_back(toDegrees(std::abs(
                        angleBetween(ownVelocities[same->begin + (nearest - herd.begin())], theirVelocities[row]))));
            }
        }
        qInfo("%zu of 2475 within 5 px; headings a median of %.1f° apart; %zu ids", turns.size(), median(turns),
              own.herdAnimals());
        VERIFY_WITHIN(turns.size(), 0.97 * 2475, 2475);
        VERIFY_WITHIN(median(turns), 0, 10);
    }
};

const bool realVideoTest = enrol<RealVideoTest>(Needs::realData);

} // namespace drover::test

#include "real_video_test.moc"
