#include "analysis/video/assignment.h"
#include "analysis/video/footage_files.h"
#include "analysis/video/track_video.h"
#include "core/base/statistics.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

namespace drover::test {

class RealVideoTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The detector's constants were chosen on the even images.
    void aerialSheepAreFound() {
        Progress progress;
        const Recording found = detectInVideo(realData("aerial-sheep/images"), {}, {}, progress);
        const auto images = imagesIn(realData("aerial-sheep/images"));
        std::array<double, 2> hits{};
        std::array<double, 2> all{};
        for (std::size_t image = 0; image < images.size(); ++image) {
            std::vector<Detection> points = found.footage->detections;
            std::erase_if(points, [&](const Detection& one) { return std::cmp_not_equal(one.frame, image); });
            std::vector<double> costs;
            std::vector<double> refusals;
            std::ifstream labels(realData("aerial-sheep/labels") / images[image].filename().replace_extension(".txt"));
            for (std::array<double, 5> box{}; labels >> box[0] >> box[1] >> box[2] >> box[3] >> box[4];
                 refusals.push_back(1))
                for (const Detection& point : points)
                    costs.push_back(std::abs(point.pixel.x / 600 - box[1]) <= box[3] / 2 &&
                                            std::abs(point.pixel.y / 600 - box[2]) <= box[4] / 2
                                        ? 0
                                        : 2);
            for (const auto& taken : cheapestAssignment(costs, points.size(), refusals))
                hits[image % 2] += taken ? 2 : 0;
            all[image % 2] += static_cast<double>(points.size() + refusals.size());
        }
        qInfo("F1 %.3f: %.3f on the even images, %.3f on the odd", (hits[0] + hits[1]) / (all[0] + all[1]),
              hits[0] / all[0], hits[1] / all[1]);
        const double score = (hits[0] + hits[1]) / (all[0] + all[1]);
        VERIFY_WITHIN(score, 0.92, 1);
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
