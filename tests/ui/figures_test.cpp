#include "analysis/figures/plot.h"
#include "analysis/figures/quality_figure.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/study_file.h"
#include "analysis/sweep/sweep_file.h"
#include "core/sim/run.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/ui/printed_text.h"
#include "ui/figures/sheet.h"

#include <Eigen/Core>

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace drover::test {

class FiguresTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Figure first_;
    std::vector<Figure> figures_;
    std::vector<Chapter> chapters_;

    std::filesystem::path drivenHerd() const {
        Scenario scenario = scenarioWith("sheepdog", {{"herd.count", 14.0}, {"run.steps", 300.0}});
        Recorder recorder = recorderFor(scenario);
        Progress progress;
        for (std::int64_t trial = 1; trial <= 4; ++trial) {
            scenario.set("run.seed", trial);
            runScenario(scenario, recorder, std::to_string(trial), progress);
        }
        return scratch_.write("drives.csv", csvOf(std::move(recorder).finish()));
    }

    Study studyOfEverything() const {
        Study study{.recordings = {{{drivenHerd()}}},
                    .scenario = scenarioWith("sheepdog", {{"law.intercept", 45.0}, {"law.slope", -8.0}}),
                    .likeData = true};
        const Scenario small = scenarioWith("farm", {{"herd.count", 8.0}, {"run.steps", 900.0}});
        for (const char* method : {"learn", "calibrate"}) study.ask(Request::of(Request::fit, study.scenario, method));
        study.ask(Request::of(Request::optimise, small));
        study.assign({{"analysis.conditions", "with a dog at their heels: 1, 2; left in peace: 3, 4"},
                      {"analysis.stretches", "early: 0 to 8; late: 8 to 20"},
                      {"learn.hold_out", "2"},
                      {"learn.adjust", false},
                      {"calibrate.hold_out", "2"},
                      {"calibrate.evaluations", 500.0},
                      {"calibrate.replicates", 3.0},
                      {"calibrate.dog", "replay"},
                      {"optimise.runs", 20.0}});
        study.add({"teams",
                   small,
                   {.replicates = 2},
                   {typedAxis(small, "dogs.strategy", "straight, side-to-side, collect-drive, look-ahead"),
                    typedAxis(small, "dogs.count", "1, 2, 3")}});
        study.add({"paces",
                   small,
                   {.replicates = 2},
                   {typedAxis(small, "dogs.pace", "1, 2, 3"), typedAxis(small, "dogs.room", "0.5, 1")}});
        return study;
    }

    const Figure& named(const std::string& name) const {
        return figures_.at(std::ranges::find(figures_, name, &Figure::name) - figures_.begin());
    }

    static void keep(const Sheet& sheet, const std::string& name) {
        if (!qEnvironmentVariableIsEmpty("DROVER_PICTURES"))
            sheet.image(200).save(qEnvironmentVariable("DROVER_PICTURES") + "/figure-" + asText(name) + ".png");
    }

    /// CIE L*a*b* of a colour, as seen through a matrix of Machado, Oliveira and Fernandes 2009.
    static Eigen::Vector3d labOf(Colour colour, const Eigen::Matrix3d& sight) {
        const auto linear = [&](unsigned shift) {
            return std::pow(((colour.rgb >> shift & 0xFFU) / 255.0 + 0.055) / 1.055, 2.4);
        };
        // NOLINTNEXTLINE(modernize-use-std-numbers): sRGB to XYZ under D65
        const Eigen::Matrix3d toXyz{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
        const Eigen::Vector3d f =
            (toXyz * (sight * Eigen::Vector3d(linear(16), linear(8), linear(0))).cwiseMax(0)).unaryExpr([](double v) {
                return std::cbrt(v);
            });
        return {116 * f.y() - 16, 500 * (f.x() - f.y()), 200 * (f.y() - f.z())};
    }

private Q_SLOTS:
    void initTestCase() {
        Evaluator evaluator(studyOfEverything());
        Progress progress;
        const std::vector<Stage> stages = stagesOf(evaluator.study());
        for (const Stage& stage : stages)
            evaluator.update(stage, {.progress = progress, .journals = scratch_ / "runs"});
        chapters_ = Results{evaluator, stages}.chapters();
        figures_ = Results{evaluator, stages}.figures({});
        first_ = figures_.at(0);
        figures_.erase(figures_.begin());
        for (const char* colours : {"animal", "speed", "state"}) {
            const std::vector<Figure> all = Results{evaluator, {stages[0]}}.figures({{"figure.colour_by", colours}});
            figures_.emplace_back(*std::ranges::find(all, "trajectories", &Figure::name)).name += colours;
        }
        for (Figure& figure : figures_) figure.chart = [made = figure.chart()] { return made; };
        figures_.push_back(qualityFigure(*evaluator.fresh(analysisStage())));
        qInfo("%zu figures", figures_.size());
        QVERIFY(chapters_.size() == stages.size() && figures_.size() > 90 && named("intervals").wide);
    }

    void noTextIsClippedOverlappingOrSmall() {
        QStringList faults;
        for (const double width : {85.0, 175.0}) {
            for (std::size_t f = 0; f < figures_.size(); ++f) {
                PaperFigure recipe;
                recipe.settings["figure.width"] = width;
                const Sheet alone({figures_[f]}, recipe);
                const Sheet pair({figures_[f], figures_[(f + 7) % figures_.size()]}, recipe);
                for (const Sheet* sheet : {&alone, &pair})
                    for (const QString& fault : faultsOfText(*sheet))
                        faults.append(QString("%1 at %2 mm: %3").arg(asText(figures_[f].name)).arg(width).arg(fault));
                keep(width < 100 ? alone : pair, figures_[f].name + (width < 100 ? "" : "-pair"));
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.mid(0, 25).join('\n')));
    }

    void norAtTheCommandsOwnSize() {
        for (const Figure& figure : figures_) QVERIFY2(faultsOfText(Sheet({figure})).isEmpty(), figure.name.c_str());
    }

    void norWithTitlesCaptionsAndOtherType() {
        const Settings look{{"figure.width", 85.0},    {"figure.height", 0.0},     {"figure.titles", true},
                            {"figure.captions", true}, {"figure.legend", "below"}, {"figure.font", "DejaVu Sans"},
                            {"figure.font_size", 7.0}, {"figure.log_y", true}};
        for (const Figure& figure : figures_) {
            const QStringList faults = faultsOfText(Sheet({figure}, {.settings = look}));
            QVERIFY2(faults.isEmpty(), qPrintable(asText(figure.name) + ": " + faults.join("; ")));
        }
    }

    void theFirstFigureIsReadyForTwoColumns() {
        const Sheet sheet({first_});
        QVERIFY(sheet.millimetres().width() == 175 && sheet.axes().size() == 4 && faultsOfText(sheet).isEmpty());
        QCOMPARE(asText(sheet.caption()).count("data are"), 1);
        for (const char* part : {"(a) Trajectories.", "(b) Deviation on", "(c) Local density on", "(d) Spread against"})
            VERIFY_CONTAINS(sheet.caption(), part);
        keep(sheet, "first");
    }

    void textHasTheSizeThatWasAskedFor() {
        for (const double points : {7.0, 7.5, 8.0, 10.0})
            for (const PrintedText& text : textOn(Sheet({first_}, {.settings = {{"figure.font_size", points}}})))
                VERIFY_NEAR(text.points, points, 1e-6);
    }

    void onlyPicturesArePixelsAndTheyHavePrintResolution() {
        const Sheet sheet({named("deviation_map"), named("law")}, {.settings = {{"figure.dpi", std::int64_t{100}}}});
        const QString svg = sheet.bytes("svg");
        QCOMPARE(svg.count("<image"), 1);
        VERIFY_CONTAINS(svg, ">Circular spread (°)</text>");
        const QImage picture =
            QImage::fromData(QByteArray::fromBase64(svg.section("base64,", 1).section('"', 0, 0).toLatin1()));
        VERIFY_NEAR(picture.width() / (sheet.axes()[0].width() / sheet.layoutDpi()), 300, 1);
    }

    void anSvgsTitleIsEscapedOnce() {
        Figure figure = named("law");
        figure.title = "Ewes & <lambs> </title>";
        QXmlStreamReader reader(Sheet({figure}).bytes("svg"));
        QString title;
        while (!reader.atEnd())
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"title")
                title = reader.readElementText();
        QVERIFY(!reader.hasError());
        QCOMPARE(title, asText(figure.title));
    }

    void captionsAreSentences() {
        static const QRegularExpression fullStop(R"(\.( |$))");
        QStringList faults;
        for (const Figure& figure : figures_) {
            const Chart chart = figure.chart();
            const QString caption = asText(chart.caption).trimmed();
            const auto isFragment = [](const QString& part) { return part.count(' ') < 3; };
            if (chart.message.empty() && (!caption.endsWith('.') ||
                                          std::ranges::any_of(caption.split(fullStop, Qt::SkipEmptyParts), isFragment)))
                faults.append(asText(figure.name) + ": " + caption);
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void anAxisOfCountsHasOnlyWholeTicks() {
        const Figure figure = figureOf(Plot{.x = {"Number of dogs"}, .series = {{.points = {{3, 0.4}, {3, 0.7}}}}});
        const Sheet sheet({figure});
        QCOMPARE(sheet.frameOf(0).x.range, Range(2, 4));
        QVERIFY(std::ranges::count(textOn(sheet), "3", &PrintedText::text) == 1 &&
                std::ranges::count(textOn(sheet), "2.5", &PrintedText::text) == 0);
    }

    void theCheckSeesTextThatCannotFit() {
        const Settings tiny{{"figure.width", 40.0}, {"figure.height", 30.0}, {"figure.font_size", 24.0}};
        QVERIFY(!faultsOfText(Sheet({named("law")}, {.settings = tiny})).isEmpty());
        QVERIFY(!faultsOfText(Sheet({named("law")}, {.settings = {{"figure.font_size", 6.0}}})).isEmpty());
    }

    void panelsAreLetteredAndLineUp() {
        const Sheet sheet({named("law"), named("distances"), named("cohesion"), named("feedback")},
                          {.settings = {{"figure.width", 175.0}, {"figure.height", 0.0}}});
        const std::vector<QRect>& axes = sheet.axes();
        for (const std::size_t first : {0, 1}) {
            QVERIFY(axes[2 * first].top() == axes[2 * first + 1].top() &&
                    axes[2 * first].bottom() == axes[2 * first + 1].bottom());
            QVERIFY(axes[first].left() == axes[first + 2].left() && axes[first].right() == axes[first + 2].right());
        }
        const std::vector<PrintedText> texts = textOn(sheet);
        for (std::size_t panel = 0; panel < axes.size(); ++panel) {
            const auto letter =
                std::ranges::find(texts, QString(QChar(static_cast<char>('a' + panel))), &PrintedText::text);
            QVERIFY(letter != texts.end() && letter->box.right() < axes[panel].left() &&
                    letter->box.bottom() < axes[panel].top());
        }
        QCOMPARE(std::ranges::count(texts, asText(named("law").title), &PrintedText::text), 0);
        VERIFY_CONTAINS(sheet.caption(), "(c) Distribution of cohesion.");
        keep(sheet, "four");
    }

    void ticksShareOneFormat() {
        const auto textsFor = [](const Range& range, bool logarithmic = false) {
            QStringList texts;
            for (const Tick& tick : roundTicks(range, logarithmic, 200, [](const QString&) { return 30; }))
                texts.append(tick.text);
            return texts.join(' ');
        };
        QCOMPARE(textsFor({-0.6, 1.6}), "−0.5 0.0 0.5 1.0 1.5");
        QCOMPARE(textsFor({0, 21'000}), "0 5,000 10,000 15,000 20,000");
        QCOMPARE(textsFor({0, 2.1e-5}), "0.0e−5 0.5e−5 1.0e−5 1.5e−5 2.0e−5");
        QCOMPARE(textsFor({0.05, 2000}, true), "0.1 1 10 100 1000");
    }

    void eachPanelTakesItsOwnLimitsAndKeepsThemInAStudy() {
        Study study;
        study.figures = {{"both",
                          {"law", "feedback"},
                          {{"figure.y_range", Pair{0, 90}}},
                          {{1, {{"figure.log_x", true}, {"figure.x_label", "Crowding"}}}}}};
        saveStudy(study, scratch_ / "limits.drover");
        const PaperFigure recipe = loadStudy(scratch_ / "limits.drover").study.figures.at(0);
        QVERIFY(recipe == study.figures[0]);
        const Sheet sheet({named("law"), named("feedback")}, recipe);
        QVERIFY(sheet.frameOf(0).y.range == Range(0, 90) && !sheet.frameOf(0).x.logarithmic);
        QVERIFY(sheet.frameOf(1).x.logarithmic && sheet.frameOf(1).x.range.low > 0 &&
                sheet.frameOf(1).x.label == "Crowding");
        keep(sheet, "limits");
    }

    void theMethodsAreThoseOfThePanels() {
        const std::string ofBoth = methodsOf(chapters_, std::array<std::string, 2>{"deviation_map", "confirmation"});
        for (const char* part : {"Maps give", "Each round dropped the worst"}) VERIFY_CONTAINS(ofBoth, part);
        QVERIFY(!asText(methodsOf(chapters_, std::array<std::string, 1>{"confirmation"})).contains("Maps give"));
    }

    void coloursDifferInGreyAndForTheColourBlind() {
        const Eigen::Matrix3d full = Eigen::Matrix3d::Identity();
        const Eigen::Matrix3d noRed{{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}};
        const Eigen::Matrix3d noGreen{{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}};
        const Eigen::Matrix3d noBlue{{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}};
        for (const Colour one : ink::all) {
            for (const Colour other : ink::all) {
                if (one == other) continue;
                VERIFY_AT_LEAST(std::abs(labOf(one, full).x() - labOf(other, full).x()), 10);
                for (const auto& sight : {noRed, noGreen, noBlue})
                    VERIFY_AT_LEAST((labOf(one, sight) - labOf(other, sight)).norm(), 15);
            }
        }
        for (const auto colourAt : {scaleColour, divergingColour})
            for (int step = 0; step < 10; ++step)
                VERIFY_AT_LEAST(labOf(colourAt((step + 1) / 10.0), full).x() - labOf(colourAt(step / 10.0), full).x(),
                                5);
    }
};

const bool figuresTest = enrol<FiguresTest>();

} // namespace drover::test

#include "figures_test.moc"
