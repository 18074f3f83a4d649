#include "analysis/video/detectors/kernels.h"
#include "analysis/video/teaching/corrections.h"
#include "analysis/video/teaching/lesson.h"
#include "analysis/video/teaching/marked_folder.h"
#include "analysis/video/track_video.h"
#include "core/base/random.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>
#include <opencv2/dnn.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <numeric>

namespace drover::test {

class TeachingTest : public QObject {
    Q_OBJECT

    static cv::Mat noisyPicture(cv::Size size) {
        cv::Mat picture(size, CV_8UC3);
        cv::RNG(1).fill(picture, cv::RNG::UNIFORM, 0, 255);
        return picture;
    }

    /// Of the herd and of the dog, in the film of a flock that no teaching has seen.
    std::array<double, 2> scoresWith(const std::vector<Assignment>& settings) const {
        const Recording found = read(scratch_ / "unseen.mp4", settings);
        std::array<MarkScore, 2> scores;
        for (const Frame& frame : unseen_.frames) {
            std::array<std::vector<Body>, 2> marks;
            std::array<std::vector<Body>, 2> finds;
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                marks[row < frame.herdEnd ? 0 : 1].push_back({pixels_[row], 0, 12, 12});
            if (const Frame* seen = found.tracks.findFrame(found.tracks.clips[0], frame.number))
                for (std::size_t row = seen->begin; row < seen->end; ++row)
                    finds[row < seen->herdEnd ? 0 : 1].push_back(
                        {found.footage->pixelOf(frame.number, found.tracks.position[row])});
            for (std::size_t kind = 0; kind < 2; ++kind) scores[kind].add(marks[kind], finds[kind]);
        }
        qInfo("F1 %.3f for the herd, and %.3f for the dog", scores[0].f1(), scores[1].f1());
        return {scores[0].f1(), scores[1].f1()};
    }

    QString refusalOf(const std::string& labels, const std::string& dogs = {}) const {
        const Scratch scratch;
        cv::imwrite(scratch / "a.png", noisyPicture({64, 64}));
        if (!labels.empty()) scratch.write("a.txt", labels);
        Progress progress;
        Warnings warnings;
        return messageOf([&] { teachFromFolder(scratch / "", dogs, warnings, progress); });
    }

    Scratch scratch_;
    Filming filming_{.size = {560, 480}, .isOdd = true};
    Tracks unseen_ = spacedFlock(14, 20, 2);
    std::vector<Vec2> pixels_ = film(unseen_, filming_, scratch_ / "unseen.mp4");

private Q_SLOTS:
    void theNetworkAnswersAsOpenCvRunsIt() {
        const cv::Mat picture = noisyPicture({112, 80});
        const std::string bytes = builtInNetwork();
        cv::dnn::Net net = cv::dnn::readNetFromONNX(bytes.data(), bytes.size());
        net.setInput(cv::dnn::blobFromImage(picture, 1.0 / 255));
        const cv::Mat theirs = net.forward();
        NetworkPass pass;
        pass.forward(builtInKernels(), noisyPicture({160, 160}), true); // must leave nothing behind
        const FeatureMap& own = pass.forward(builtInKernels(), picture, true);
        for (int number = 0; number < theirs.size[1]; ++number)
            for (int y = 0; y < theirs.size[2]; ++y)
                for (int x = 0; x < theirs.size[3]; ++x)
                    VERIFY_NEAR(own.at(x, y)[number], theirs.ptr<float>(0, number, y)[x], 1e-3);
    }

    void theSlopesAreThoseOfSmallChanges() {
        const cv::Mat picture = noisyPicture({48, 32});
        Kernels kernels = builtInKernels();
        NetworkPass pass;
        FeatureMap byAnswer = pass.forward(kernels, picture, false);
        Random random(1, 0, 0, Purpose::analysis);
        for (int y = 0; y < byAnswer.size().height; ++y)
            for (float& slope : byAnswer.row(y)) slope = static_cast<float>(random.normal());
        std::array<bool, convolutions.size()> all{};
        all.fill(true);
        Kernels slopes;
        pass.backward(kernels, byAnswer, all, slopes);
        for (std::size_t layer = 0; layer < kernels.size(); ++layer) {
            // Along the slopes, the loss rises by their length.
            const double steepness = cv::norm(slopes[layer]);
            const double step = 0.05 / steepness;
            const auto lossAt = [&](double distance) {
                Kernels moved = kernels;
                cv::scaleAdd(slopes[layer], distance / steepness, kernels[layer], moved[layer]);
                FeatureMap answer = pass.forward(moved, picture, false);
                double loss = 0;
                for (int y = 0; y < answer.size().height; ++y)
                    loss =
                        std::inner_product(answer.row(y).begin(), answer.row(y).end(), byAnswer.row(y).begin(), loss);
                return loss;
            };
            VERIFY_RELATIVE((lossAt(step) - lossAt(-step)) / (2 * step), steepness, 0.05);
        }
    }

    void aFewPicturesTeachAnotherSpeciesAndItsDog() {
        const Tracks flock = spacedFlock(14, 41, 1);
        labelFilm(flock, film(flock, filming_, scratch_ / "marked"), filming_, scratch_ / "marked");
        for (int frame = 0; frame < 41; ++frame)
            if (frame % 10 != 0) remove(scratch_ / fmt::format("marked/frame{}.txt", frame));
        scratch_.write("marked/classes.txt", "deer\r\nsheepdog\r\n");
        Progress progress;
        Warnings warnings;
        const Teaching teaching = teachFromFolder(scratch_ / "marked", {}, warnings, progress);
        qInfo("%s", teaching.sentences().c_str());
        QVERIFY(teaching.pictures == 5 && teaching.dogs == 5 && warnings.at(0).code == "pictures_unmarked");
        VERIFY_AT_LEAST(teaching.after.f1(), 0.85);
        VERIFY_AT_MOST(scoresWith({{"video.method", "network"}})[0], 0.7);
        const std::array taught = scoresWith({{"video.taught", teaching.taught}});
        VERIFY_AT_LEAST(taught[0], 0.9);
        VERIFY_AT_LEAST(taught[1], 0.85);
        const std::string file = scratch_.write("deer.toml", taughtFileText(teaching.taught, teaching.sentences()));
        QVERIFY(scoresWith({{"video.model", file}}) == taught);
    }

    /// It was taught from simulated footage. It fails if the built-in network changes, on which such a file builds.
    void aDetectorThatWasSavedStillWorks() {
        const std::string text = contentsOf(keptFile("format-2/detector.toml"));
        VERIFY_AT_LEAST(scoresWith({{"video.model", scratch_.write("marked.toml", "\xEF\xBB\xBF" + text).string()}})[0],
                        0.9);
        const std::string cut = scratch_.write("cut.toml", text.substr(0, 5000) + "\"\n");
        VERIFY_CONTAINS(messageOf([&] { scoresWith({{"video.model", cut}}); }), "cut.toml: video.model must be");
        VERIFY_CONTAINS(messageOf([&] { scoresWith({{"video.taught", "AAAA"}}); }), "video.taught is damaged");
    }

    void aFileThatChangesNothingKeepsTheCorrectionOfTheBuiltInNetwork() {
        const auto isCorrected = [&](const std::string& file) {
            return read(scratch_ / "unseen.mp4", {{"video.model", file}, {"video.to", 0.5}}).footage->showsSheep;
        };
        QVERIFY(isCorrected(scratch_.write("same.toml", taughtFileText({}, {}))));
        QVERIFY(!isCorrected(keptFile("format-2/detector.toml")));
    }

    void badMarksAreRefusedWithTheirPlace() {
        VERIFY_CONTAINS(refusalOf(""), "no picture here has a YOLO text file");
        VERIFY_CONTAINS(refusalOf("\n"), "No animal of the herd is marked");
        VERIFY_CONTAINS(refusalOf("0 0.5 0.5 0.2 0.2\n0 31 20 12 12\n"),
                        "a.txt: line 2: places and sizes must be fractions");
        VERIFY_CONTAINS(refusalOf("0 0.5 0.5 0.2 x\n"), "a.txt: line 1, column 5");
        VERIFY_CONTAINS(refusalOf("0 0.5 0.5 0.2 0.2\n0 0.8 0.5 0.2 0.2\n3 0.2 0.2 0.2 0.2\n"), "import.dogs=3");
        VERIFY_CONTAINS(refusalOf("0 0.5 0.5 0.2 0.2\n", "2"), "no mark is of that class");
    }

    /// They mark only a dog and a person, so nothing is learned once their names are understood.
    void theLayoutsOfLabellingToolsAreRead() {
        const std::vector<std::array<std::string, 4>> layouts{
            {"train/images/a.png", "train/labels/a.txt", "data.yaml",
             "train: ../train/images\nnc: 2\nnames: ['dog', 'person']\n"},
            {"images/val/a.png", "labels/val/a.txt", "data.yaml", "path: .\nnames:\n  0: dog\n  1: person\n"},
            {"valid/images/a.png", "valid/labels/a.txt", "data.yaml",
             "names:\n- dog\n- person\nroboflow:\n  url: https://example.org/a\n"},
            {"obj_train_data/a.png", "obj_train_data/a.txt", "obj.names", "dog\nperson\n"}};
        for (const auto& [picture, labels, list, names] : layouts) {
            const Scratch scratch;
            cv::imwrite(scratch.write(picture, ""), noisyPicture({64, 64}));
            scratch.write(labels, "0 0.3 0.3 0.2 0.2\n1 0.7 0.7 0.2 0.2\n");
            scratch.write(list, names);
            Progress progress;
            Warnings warnings;
            VERIFY_CONTAINS(messageOf([&] { teachFromFolder(scratch / "", {}, warnings, progress); }),
                            "No animal of the herd is marked");
        }
    }

    void aClickFindsTheAxisOfItsAnimal() {
        for (const double degrees : {-70.0, -20.0, 0.0, 35.0, 90.0}) {
            cv::Mat picture(100, 100, CV_8UC3, cv::Scalar(60, 120, 90));
            cv::ellipse(picture, cv::RotatedRect({50, 50}, {30, 12}, static_cast<float>(degrees)), {20, 20, 20},
                        cv::FILLED);
            const Still still{.width = 100, .height = 100, .pixels = {picture.datastart, picture.dataend}};
            std::vector<Body> animals;
            QVERIFY(!markByClick(animals, {50, 50}, false, still, {}));
            markByDrag(animals, {{5, 5}, {35, 5}}, false);
            QVERIFY(markByClick(animals, {51, 49}, false, still, {}) && animals.size() == 2);
            VERIFY_NEAR(std::remainder(toDegrees(animals[1].axis) - degrees, 180), 0.0, 6);
            QVERIFY(markByClick(animals, {50, 50}, true, still, {}) && animals[1].isDog);
            QVERIFY(markByClick(animals, {50, 50}, false, still, {}) && animals.size() == 1);
        }
    }
};

const bool teachingTest = enrol<TeachingTest>();

} // namespace drover::test

#include "teaching_test.moc"
