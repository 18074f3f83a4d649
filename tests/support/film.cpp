#include "tests/support/film.h"

#include "analysis/video/clip_writer.h"
#include "analysis/video/frames.h"
#include "analysis/video/ground_motion.h"
#include "core/base/safe_file.h"
#include "core/space/centroid.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace drover::test {

namespace {

cv::Mat grassOf(bool pale) {
    constexpr int side = 1536;
    cv::RNG random(movedSeed(1));
    cv::Mat1f sum(side, side, 0.0F);
    for (const int grain : {3, 8, 32, 128}) {
        cv::Mat1f noise(side / grain, side / grain);
        random.fill(noise, cv::RNG::NORMAL, 0, 7);
        cv::resize(noise, noise, sum.size(), 0, 0, cv::INTER_CUBIC);
        sum += noise;
    }
    const cv::Vec3d base = pale ? cv::Vec3d(130, 175, 190) : cv::Vec3d(60, 125, 100);
    cv::Mat grass;
    cv::merge(std::vector<cv::Mat>{0.7 * sum + base[0], sum + base[1], sum + base[2]}, grass);
    grass.convertTo(grass, CV_8U);
    return grass;
}

void drawOval(cv::Mat image, Vec2 centre, Vec2 heading, double length, const cv::Scalar& colour) {
    cv::ellipse(image,
                cv::RotatedRect(cv::Point2d(centre.x, centre.y), cv::Size2d(length, 0.45 * length),
                                static_cast<float>(toDegrees(angleBetween({1, 0}, heading)))),
                colour, cv::FILLED, cv::LINE_AA);
}

void drawAnimal(const cv::Mat& image, Vec2 centre, Vec2 heading, std::uint32_t animal, const Filming& filming) {
    const double body = filming.pixelsPerMetre * filming.bodyLength;
    if (filming.isOdd) {
        drawOval(image, centre, heading, body, {50, 70, 125});
        return;
    }
    const double wool = filming.dark ? 25 + animal % 10 : 240 - animal % 20;
    drawOval(image, centre, heading, body, cv::Scalar::all(filming.dark ? wool + 20 : wool - 45)); // the flanks
    drawOval(image, centre, heading, 0.75 * body, cv::Scalar::all(wool));
}

} // namespace

Tracks flockToFilm(int animals, int frames, double personalSpace, const std::vector<Assignment>& changes) {
    Scenario scenario = scenarioWith("pasture", {{"herd.count", 1.0 * animals},
                                                 {"herd.personal_space", personalSpace},
                                                 {"herd.repulsion", 14.0},
                                                 {"herd.attraction", 0.9},
                                                 {"field.boundary", "open"},
                                                 {"herd.start", Pair{0, 0}},
                                                 {"herd.start_radius", 0.5 * personalSpace * std::sqrt(animals)},
                                                 {"herd.start_heading", 0.0},
                                                 {"dogs.start", Pair{-20, 0}},
                                                 {"goal.position", Pair{900, 0}},
                                                 {"run.steps", frames - 1.0},
                                                 {"law.input_intercept", 40.0},
                                                 {"law.input_slope", -25.0}});
    scenario.assign(changes);
    const HerdTraits herd = scenario.traits();
    if (findParameter(scenario.strategy().parameters, "dogs.flee_speed") != nullptr)
        scenario.write(Briefing{herd.personalSpace, herd.flightDistance, herd.drivenSpeed, herd.fleeSpeed});
    return runOf(scenario).tracks;
}

Tracks orderlyFlock() {
    return flockToFilm(60, 300, 2.4,
                       {{"herd.alignment", 20.0},
                        {"herd.attraction", 0.5},
                        {"dogs.strategy", "straight"},
                        {"law.input_intercept", 50.0},
                        {"law.input_slope", -70.0}});
}

std::vector<Vec2> film(const Tracks& tracks, const Filming& filming, const std::filesystem::path& target) {
    const cv::Mat grass = grassOf(filming.dark);
    const double zoom = filming.pixelsPerMetre;
    const double body = zoom * filming.bodyLength;
    cv::RNG random(movedSeed(2));
    for (int stone = 0; filming.isOdd && stone < 150; ++stone)
        drawOval(grass, {random.uniform(0.0, 1.0 * grass.cols), random.uniform(0.0, 1.0 * grass.rows)},
                 direction(random.uniform(0.0, pi)), body, cv::Scalar::all(225));
    std::vector<Vec2> trees(static_cast<std::size_t>(filming.trees));
    for (Vec2& tree : trees)
        tree = tracks.position[static_cast<std::size_t>(random.uniform(0, static_cast<int>(tracks.position.size())))];
    std::optional<ClipWriter> writer;
    if (target.extension() == ".mp4")
        writer.emplace(target, filming.size.width, filming.size.height, std::round(1 / cadenceOf(tracks).interval));
    if (!writer) create_directories(target);
    std::vector<Vec2> pixels(tracks.position.size());
    Vec2 over = centroidOf(tracks.herdOf(filming.follows ? tracks.frames[0] : tracks.frames[tracks.frames.size() / 2]));
    for (const Frame& frame : tracks.frames) {
        if (filming.follows) over += 3 * cadenceOf(tracks).interval * (centroidOf(tracks.herdOf(frame)) - over);
        const Vec2 turn = zoom * direction(filming.follows ? 0.04 * frame.time : 0);
        const cv::Matx33d toPixels =
            cv::Matx33d(turn.x, turn.y, filming.size.width / 2.0, turn.y, -turn.x, filming.size.height / 2.0, 0, 0, 1) *
            cv::Matx33d(1, 0, -over.x, 0, 1, -over.y, 0, 0, 1);
        cv::Mat image;
        cv::warpAffine(grass, image, (toPixels * cv::Matx33d::diag({1 / zoom, 1 / zoom, 1})).get_minor<2, 3>(0, 0),
                       filming.size, cv::INTER_LINEAR, cv::BORDER_REFLECT);
        const auto headingOf = [&](std::size_t row) {
            return mapped(toPixels, tracks.position[row] + tracks.velocity[row]) - pixels[row];
        };
        cv::Mat shade(filming.size, CV_8UC3, cv::Scalar::all(255));
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            pixels[row] = mapped(toPixels, tracks.position[row]);
            drawOval(shade, pixels[row] + body * Vec2{0.3, 0.2}, headingOf(row), body, cv::Scalar::all(165));
        }
        cv::multiply(image, shade, image, 1.0 / 255);
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            drawAnimal(image, pixels[row], headingOf(row), tracks.animal[row], filming);
        for (std::size_t row = frame.herdEnd; filming.isOdd && row < frame.end; ++row) {
            pixels[row] = mapped(toPixels, tracks.position[row]);
            drawOval(image, pixels[row], headingOf(row), 0.9 * body, {150, 70, 30});
        }
        for (const Vec2 tree : trees) {
            const Vec2 at = mapped(toPixels, tree);
            cv::circle(image, cv::Point2d(at.x, at.y), cvRound(1.2 * zoom), {35, 85, 55}, cv::FILLED, cv::LINE_AA);
        }
        if (writer)
            writer->add(image.data, image.step);
        else
            cv::imwrite(target / fmt::format("frame{}.png", frame.number), image);
    }
    if (writer) writer->finish();
    return pixels;
}

Tracks spacedFlock(int animals, int frames, int seed) {
    Tracks flock = flockToFilm(animals, frames);
    for (const Frame& frame : flock.frames) {
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            // On a sunflower's spiral, and swaying about that.
            const double own = flock.animal[row];
            const Vec2 sway = direction(0.5 * frame.time + own * static_cast<double>(movedSeed(seed)));
            const Vec2 place = row < frame.herdEnd ? 1.2 * std::sqrt(own + 0.5) * direction(2.4 * own) : Vec2{-8, 0};
            flock.position[row] = place + 0.3 * sway + Vec2{frame.time, 0};
            flock.velocity[row] = Vec2{1, 0} + 0.7 * leftOf(sway);
        }
    }
    return flock;
}

Tracks briskFlock(int animals, int frames) {
    return flockToFilm(animals, frames, 2.4,
                       {{"herd.alignment", 20.0},
                        {"herd.attraction", 0.5},
                        {"dogs.strategy", "straight"},
                        {"law.input_intercept", 55.0},
                        {"law.input_slope", -80.0},
                        {"herd.time_step", 1.0 / 30}});
}

void labelFilm(const Tracks& tracks, std::span<const Vec2> pixels, const Filming& filming,
               const std::filesystem::path& folder) {
    const double side = 0.77 * filming.pixelsPerMetre * filming.bodyLength;
    for (const Frame& frame : tracks.frames) {
        std::string text;
        for (std::size_t row = frame.begin; row < frame.end; ++row)
            if (cv::Rect2d({}, cv::Size2d(filming.size)).contains({pixels[row].x, pixels[row].y}))
                text += fmt::format(
                    "{} {} {} {} {}\n", row < frame.herdEnd ? 0 : 1, (pixels[row].x + 0.5) / filming.size.width,
                    (pixels[row].y + 0.5) / filming.size.height, side / filming.size.width, side / filming.size.height);
        writeFile(folder / fmt::format("frame{}.txt", frame.number), text);
    }
}

Tracks filmShortFlight(const std::filesystem::path& target, int seed, double pixelsPerMetre) {
    Tracks flock = flockToFilm(8, 30, 2.4, {{"run.seed", static_cast<double>(movedSeed(seed))}});
    create_directories(target.parent_path());
    film(flock, {.size = {480, 360}, .pixelsPerMetre = pixelsPerMetre}, target);
    return flock;
}

void splitVideo(const std::filesystem::path& video, std::int64_t frames, const std::filesystem::path& rest) {
    Frames whole({video});
    ClipWriter first(video, whole.size().width, whole.size().height, whole.fps().value_or(10));
    ClipWriter second(rest, whole.size().width, whole.size().height, whole.fps().value_or(10));
    for (VideoFrame frame; whole.next(frame);)
        (frame.number < frames ? first : second).add(frame.image.data, frame.image.step);
    first.finish();
    second.finish();
}

} // namespace drover::test
