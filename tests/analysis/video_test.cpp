#include "analysis/study/read_entry.h"
#include "analysis/study/study.h"
#include "analysis/video/assignment.h"
#include "analysis/video/detectors/kernels.h"
#include "analysis/video/footage_files.h"
#include "analysis/video/frames.h"
#include "analysis/video/ground_motion.h"
#include "analysis/video/track_video.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/space/centroid.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include <algorithm>
#include <array>
#include <thread>

namespace drover::test {

class VideoTest : public QObject {
    Q_OBJECT

    struct Measured {
        double speed, spread, slope;
    };

    static Measured measured(const Tracks& tracks, const char* velocity) {
        const Analysis analysis = analysisOf(tracks, {{"analysis.velocity", velocity}});
        AngleSums angles;
        for (const Sample& sample : analysis.rows.samples) angles += AngleSums::of(sample.angle);
        return {analysis.group.summaryOf("speed").mean, angles.spread(),
                analysis.law ? analysis.law->line.slope : missing};
    }

    static Measured sharesOf(const char* what, const Measured& found, const Measured& truth) {
        const Measured shares{found.speed / truth.speed, found.spread / truth.spread, found.slope / truth.slope};
        qInfo("%s: speed %.3f, spread %.3f, slope %.3f of the truth (%.2f, %.1f, %.1f)", what, shares.speed,
              shares.spread, shares.slope, truth.speed, truth.spread, truth.slope);
        return shares;
    }

    /// Sixty sheep whose spread falls by 40° from the edge of the flock to its middle, so that the slope of their law
    /// is sure. A deviation lasts 2 s: flow overstates the spread of animals that turn quickly, and with it the slope.
    static Tracks steepFlock() {
        return flockToFilm(60, 300, 2.4,
                           {{"herd.alignment", 20.0},
                            {"herd.attraction", 0.5},
                            {"dogs.strategy", "straight"},
                            {"law.input_intercept", 55.0},
                            {"law.input_slope", -80.0},
                            {"law.input_correlation_time", 2.0}});
    }

    /// How far each animal that was found is from the nearest true one, once the centroids roughly agree. The centroids
    /// alone would not do, as one hidden animal moves a centroid by more than the ground drifts.
    static std::vector<Vec2> offsetsBetween(std::span<const Vec2> found, std::span<const Vec2> truth) {
        const Vec2 rough = centroidOf(found) - centroidOf(truth);
        std::vector<Vec2> offsets;
        offsets.reserve(found.size());
        for (const Vec2 at : found)
            offsets.push_back(at - std::ranges::min(truth, {}, [&](Vec2 one) { return length(at - rough - one); }));
        return offsets;
    }

    /// The truth of a film leaves out the stragglers beyond its edge, who are faster and more alone than the rest.
    static Tracks inThePicture(const Tracks& flock, const std::vector<Vec2>& pixels) {
        const cv::Rect2d picture({}, cv::Size2d(Filming().size));
        TracksBuilder builder;
        for (const Frame& frame : flock.frames)
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
                if (picture.contains({pixels[row].x, pixels[row].y}))
                    builder.add({builder.clip("1", "1"), builder.animal(std::to_string(flock.animal[row]), Role::sheep),
                                 static_cast<double>(frame.number), frame.time, flock.position[row],
                                 flock.velocity[row]});
        return std::move(builder).build().tracks;
    }

    Scratch scratch_;
    Tracks flock_ = steepFlock();
    std::filesystem::path clip_ = scratch_ / "flight.mp4";
    std::vector<Vec2> pixels_ = film(flock_, {}, clip_);
    Tracks seen_ = inThePicture(flock_, pixels_);

private Q_SLOTS:
    void trackingSeesThroughACameraThatFollowsAndTurns() {
        const Recording recording = read(clip_, {{"import.scale", 0.05}});
        qInfo("%s; %zu ids", joined(recording.understood).c_str(), recording.tracks.herdAnimals());
        VERIFY_CONTAINS(recording.understood[0], "moving camera");
        const Measured shares =
            sharesOf("tracking", measured(recording.tracks, "positions"), measured(seen_, "positions"));
        VERIFY_NEAR(shares.speed, 1.0, 0.05);
        VERIFY_NEAR(shares.spread, 1.0, 0.1);
        VERIFY_NEAR(shares.slope, 1.0, 0.25);
        // The ground stays where it was, from the first 3 s to the last.
        const Tracks& found = recording.tracks;
        QCOMPARE(found.frames.size(), flock_.frames.size());
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            std::array<std::vector<double>, 2> offsets;
            for (std::size_t f = 0; f < 60; ++f) {
                const std::size_t frame = f < 30 ? f : found.frames.size() - 60 + f;
                for (const Vec2 offset :
                     offsetsBetween(found.herdOf(found.frames[frame]), seen_.herdOf(seen_.frames[frame])))
                    offsets[f / 30].push_back(offset.*axis);
            }
            VERIFY_NEAR(median(offsets[1]) - median(offsets[0]), 0.0, 0.1);
        }
    }

    void flowGivesAboutOneSampleAnAnimal() {
        const Tracks tracks = read(clip_, {{"import.scale", 0.05}, {"video.flow", true}}).tracks;
        QVERIFY(!tracks.hasIdentities && !tracks.density.empty());
        VERIFY_RELATIVE(tracks.herdObservations(), 60.0 * 299, 0.2);
        const Measured shares = sharesOf("flow", measured(tracks, "file"), measured(seen_, "file"));
        VERIFY_NEAR(shares.speed, 1.0, 0.1);
        VERIFY_NEAR(shares.spread, 1.0, 0.2);
        VERIFY_NEAR(shares.slope, 1.0, 0.25);
    }

    /// Its law spans a few degrees of a wide spread, which is too little for a check of the slope.
    void aJostlingFlockKeepsItsSpeedAndSpread() {
        const Tracks flock = flockToFilm(60, 60);
        film(flock, {}, scratch_ / "jostling.mp4");
        for (const bool flow : {false, true}) {
            const Tracks tracks =
                read(scratch_ / "jostling.mp4", {{"import.scale", 0.05}, {"video.flow", flow}}).tracks;
            const char* velocity = flow ? "file" : "positions";
            const Measured shares =
                sharesOf(flow ? "flow" : "tracking", measured(tracks, velocity), measured(flock, velocity));
            VERIFY_NEAR(shares.speed, 1.0, flow ? 0.1 : 0.05);
            VERIFY_NEAR(shares.spread, 1.0, flow ? 0.2 : 0.1);
        }
    }

    void anotherTrackersTracksAreHeldStillAndScaledByClicks() {
        std::string text = "frame,id,x,y\n";
        for (const Frame& frame : flock_.frames)
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
                text += fmt::format("{},{},{},{}\n", frame.number, flock_.animal[row], pixels_[row].x, pixels_[row].y);
        Rows points;
        for (std::size_t row = flock_.frames[100].begin; points.size() < 4; ++row)
            points.push_back({100, pixels_[row].x, pixels_[row].y, flock_.position[row].x, flock_.position[row].y});
        const Tracks placed = readText(text, {{"video.file", clip_.string()}, {"video.ground_points", points}}).tracks;
        VERIFY_AT_MOST(
            length(placed.position[placed.frames[110].begin + 9] - flock_.position[flock_.frames[110].begin + 9]), 0.1);
        const Tracks ruled =
            readText(text, {{"video.file", clip_.string()}, {"video.ruler", "7, 100, 100, 300, 100, 10"}}).tracks;
        const Measured shares = sharesOf("imported", measured(ruled, "positions"), measured(flock_, "positions"));
        VERIFY_NEAR(shares.speed, 1.0, 0.02);
        VERIFY_NEAR(shares.spread, 1.0, 0.03);
    }

    void darkAnimalsAreFoundWithoutTheirShadowsByEitherCamera() {
        double worstError = 0;
        for (const bool follows : {true, false}) {
            // All drift east at 1 m/s, because an animal that stands for most of a clip is a part of its background.
            Tracks flock = flockToFilm(12, 80, 3);
            for (const Frame& frame : flock.frames)
                for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) flock.position[row].x += frame.time;
            film(flock, {.follows = follows, .dark = true}, scratch_ / "dark.mp4");
            const Recording recording = read(scratch_ / "dark.mp4", {{"video.method", "contrast"}});
            VERIFY_CONTAINS(recording.understood[0], follows ? "found by colour" : "from the background");
            QVERIFY(recording.understood[0].starts_with("dark"));
            // Simulated animals have no bodies, and two that are drawn across each other are one shape.
            const std::vector<double> spacing = analysisOf(flock).rows.crowding.nearestNeighbour;
            const auto stacked = static_cast<double>(
                std::ranges::count_if(spacing, [](double gap) { return gap < 0.45 * Filming().bodyLength; }));
            const double share = static_cast<double>(recording.tracks.herdObservations()) / (12 * 80 - stacked / 2);
            qInfo("%s: %.3f of them", recording.understood[0].c_str(), share);
            worstError = std::max(worstError, std::abs(share - 1));
        }
        VERIFY_AT_MOST(worstError, 0.05);
    }

    void anExampleOfAnAnimalIsTakenIfItIsInThePicture() {
        const auto detectorWith = [&](Vec2 pixel) {
            return read(clip_, {{"video.examples", Rows{{0, pixel.x, pixel.y}}}, {"video.to", 0.5}}).understood[0];
        };
        VERIFY_CONTAINS(detectorWith(pixels_[5]), "animals");
        VERIFY_CONTAINS(messageOf([&] { detectorWith({900, 10}); }), "video.examples must be");
    }

    void aRangeARegionAndAFrameRateAreHeeded() {
        const Recording part = read(
            clip_, {{"video.from", 2.0}, {"video.to", 4.0}, {"import.fps", 20.0}, {"video.region", "0, 0, 400, 600"}});
        QVERIFY(part.tracks.frames.size() == 41 && part.tracks.frames[0].number == 40 &&
                part.tracks.frames[0].time == 2);
        QVERIFY(std::ranges::all_of(part.footage->detections, [](const Detection& one) { return one.pixel.x <= 400; }));
    }

    /// Six simulated discs that move at 40 px/s, filmed at 20 frames a second with every third frame dropped.
    void unevenTimestampsAreRespected() {
        const Recording recording = read(keptFile("uneven.mkv"), {{"analysis.window", 0.2}});
        const std::vector<Frame>& frames = recording.tracks.frames;
        QCOMPARE(frames.size(), 40U);
        VERIFY_NEAR(frames[1].time - frames[0].time, 0.05, 1e-6);
        VERIFY_NEAR(frames[2].time - frames[1].time, 0.1, 1e-6);
        VERIFY_NEAR(analysisOf(recording.tracks).group.summaryOf("speed").mean, 40.0, 1);
    }

    void aCameraThatCannotBeFollowedIsReported() {
        const Recording recording = read(keptFile("uneven.mkv"), {{"video.camera", "moving"}});
        VERIFY_CONTAINS(joined(recording.warnings), "motion could not be measured");
    }

    void driftBuildsUpOverALongFlight() {
        Frames frames({clip_});
        GroundMotion motion;
        std::vector<double> drifts;
        for (VideoFrame frame; frames.next(frame); drifts.push_back(motion.drift())) motion.follow(frame.image, {});
        QVERIFY(drifts[50] > 0);
        VERIFY_AT_LEAST(drifts.back() / drifts[50], 1.3);
    }

    void whatWasTrackedBeforeACancelIsKept() {
        Progress progress;
        const std::jthread user([&](const std::stop_token& stop) {
            while (!stop.stop_requested() &&
                   !(progress.activity().starts_with("Tracking") && progress.fraction() > 0.1))
                std::this_thread::yield();
            progress.interrupt();
        });
        const Tracking tracking = trackEntry({{clip_}}, progress);
        const Recording recording = readEntry({{clip_}}, &tracking, {}, progress);
        VERIFY_WITHIN(recording.tracks.frames.size(), 30, 299);
        VERIFY_CONTAINS(joined(recording.warnings), "cancelled");
    }

    void badFootageGetsAMessage() {
        const std::string whole = contentsOf(clip_);
        VERIFY_CONTAINS(messageOf([&] { read(scratch_.write("cut.mp4", whole.substr(0, whole.size() / 2))); }),
                        "cut.mp4: this is not a video, or it needs a codec");
        Tracks nobody = flockToFilm(1, 6);
        film(nobody, {.bodyLength = 0.01}, scratch_ / "empty");
        VERIFY_CONTAINS(messageOf([&] { read(scratch_ / "empty"); }), "no animals were found");
        cv::imwrite(scratch_ / "empty/frame3.png", cv::Mat::zeros(50, 60, CV_8UC3));
        VERIFY_CONTAINS(messageOf([&] { read(scratch_ / "empty"); }), "frame3.png: frame 3 is 60 × 50 pixels");
    }

    void aTruncatedVideoKeepsItsFrames() {
        cv::VideoCapture source(clip_.string());
        cv::VideoWriter copy((scratch_ / "whole.avi").string(), cv::CAP_FFMPEG,
                             cv::VideoWriter::fourcc('M', 'J', 'P', 'G'), 10, {800, 600});
        cv::Mat image;
        for (int frame = 0; frame < 40 && source.read(image); ++frame) copy.write(image);
        copy.release();
        const std::string whole = contentsOf(scratch_ / "whole.avi");
        const Recording recording = read(scratch_.write("cut.avi", whole.substr(0, whole.size() / 2)));
        VERIFY_WITHIN(recording.tracks.frames.size(), 12, 24);
        VERIFY_CONTAINS(joined(recording.warnings), "cut short");
    }

    void theAssignmentIsTheCheapest() {
        Random random(1, 0, 0, Purpose::placement);
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<double> costs(12); // 3 rows, 4 columns
            for (double& cost : costs) cost = random.uniform();
            const std::vector<double> refusals{random.uniform(), random.uniform(), random.uniform()};
            const auto costOf = [&](std::size_t row, std::size_t column) {
                return column < 4 ? costs[4 * row + column] : refusals[row];
            };
            double least = infinity;
            std::array<std::size_t, 7> columns{0, 1, 2, 3, 4, 4, 4};
            do least = std::min(least, costOf(0, columns[0]) + costOf(1, columns[1]) + costOf(2, columns[2]));
            while (std::ranges::next_permutation(columns).found);
            const auto taken = cheapestAssignment(costs, 4, refusals);
            VERIFY_NEAR(costOf(0, taken[0].value_or(4)) + costOf(1, taken[1].value_or(4)) +
                            costOf(2, taken[2].value_or(4)),
                        least, 1e-12);
        }
    }

    void sixteenBitImagesOfAnyDepthGiveTheSameAnimals() {
        film(flockToFilm(12, 3), {}, scratch_ / "eight");
        Progress progress;
        const std::size_t usual = detectInVideo({scratch_ / "eight"}, {}, {}, progress).footage->detections.size();
        for (const double gain : {4.0, 16.0, 256.0}) {
            create_directories(scratch_ / "deep");
            for (const std::filesystem::path& file : imagesIn(scratch_ / "eight")) {
                cv::Mat image;
                cv::imread(file).convertTo(image, CV_16U, gain);
                cv::imwrite(scratch_ / "deep" / file.filename().replace_extension(".tif"), image);
            }
            QCOMPARE(detectInVideo({scratch_ / "deep"}, {}, {}, progress).footage->detections.size(), usual);
        }
    }

    void anyFrameIsTheSameWhicheverWayItIsReached() {
        Frames frames({clip_});
        std::vector<double> sums;
        for (VideoFrame frame; frames.next(frame);) sums.push_back(cv::sum(frame.image)[1]);
        QCOMPARE(std::ssize(sums), frames.count());
        for (const std::int64_t number : {250, 3, 299, 0, 121, 120, 180}) {
            VideoFrame frame;
            frames.seek(number);
            QVERIFY(frames.next(frame));
            QCOMPARE(cv::sum(frame.image)[1], sums[number]);
        }
    }

    void aTiltedStartDoesNotSquashTheGround() {
        const std::filesystem::path folder = scratch_ / "tilting";
        film(flockToFilm(8, 24, 3.2), {.size = {640, 480}, .pixelsPerMetre = 24}, folder);
        for (int frame = 0; frame < 8; ++frame) {
            const std::string file = folder / fmt::format("frame{}.png", frame);
            const double squash = 0.7 + 0.3 * frame / 8;
            cv::Mat image = cv::imread(file);
            cv::warpAffine(image.clone(), image, cv::Matx23d(1, 0, 0, 0, squash, 240 * (1 - squash)), image.size());
            cv::imwrite(file, image);
        }
        const Recording tracked = read(folder, {{"import.fps", 10.0}, {"video.camera", "moving"}});
        const auto stepOf = [&](Vec2 step) {
            return length(tracked.footage->groundOf(23, Vec2{320, 240} + step) -
                          tracked.footage->groundOf(23, Vec2{320, 240}));
        };
        VERIFY_RELATIVE(stepOf({0, 20}), stepOf({20, 0}), 0.03);
        QCOMPARE(std::ranges::count(tracked.warnings, "camera_tilts", &Warning::code), 1);
    }

    void theNetworkFindsTheScaleAndTheAxes() {
        for (const double pixelsPerMetre : {16.0, 70.0}) {
            // A ring, since simulated animals can start on top of each other.
            Tracks flock = flockToFilm(8, 3);
            for (std::size_t row = 0; row < flock.position.size(); ++row) {
                flock.position[row] = 2.5 * direction(flock.animal[row] * pi / 4);
                flock.velocity[row] = direction(0.4 * flock.animal[row]);
            }
            const std::filesystem::path folder = scratch_ / fmt::format("at{}", pixelsPerMetre);
            const std::vector<Vec2> pixels =
                film(flock, {.size = {1000, 800}, .pixelsPerMetre = pixelsPerMetre}, folder);
            Progress progress;
            const auto found = detectInVideo({folder}, {.method = Method::network}, {}, progress).footage;
            std::vector<double> errors;
            for (const Detection& one : found->detections) {
                const Frame& frame = flock.frames[one.frame];
                const auto herd = std::span(pixels).subspan(frame.begin, frame.herdSize());
                const std::size_t row =
                    frame.begin + (std::ranges::min_element(herd, {}, [&](Vec2 at) { return length(at - one.pixel); }) -
                                   herd.begin());
                if (length(pixels[row] - one.pixel) < 0.2 * pixelsPerMetre)
                    errors.push_back(std::abs(
                        std::remainder(one.body.bearing + toDegrees(angleBetween({1, 0}, flock.velocity[row])), 180)));
            }
            VERIFY_WITHIN(errors.size(), 20, 24);
            VERIFY_AT_MOST(found->detections.size(), 27);
            VERIFY_AT_MOST(median(errors), 10);
            VERIFY_RELATIVE(quantile(
                                found->detections, [](const Detection& one) { return one.body.length; }, 0.5),
                            0.9 * pixelsPerMetre, 0.25);
        }
    }

    void aUsersNetworkIsUsedAndAnyOtherFileIsRefused() {
        const std::string own = scratch_.write("own.onnx", builtInNetwork());
        VERIFY_CONTAINS(read(clip_, {{"video.model", own}, {"video.to", 0.3}}).understood[0], "the network own.onnx");
        const std::string cut = scratch_.write("cut.onnx", builtInNetwork().substr(0, 5000));
        VERIFY_CONTAINS(messageOf([&] { read(clip_, {{"video.model", cut}}); }), "cut.onnx: video.model must be");
    }
};

const bool videoTest = enrol<VideoTest>();

} // namespace drover::test

#include "video_test.moc"
