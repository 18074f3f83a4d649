#include "analysis/stages/sweep_stage.h"
#include "analysis/sweep/sweep_file.h"
#include "tests/bench/peers.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "ui/document/document.h"
#include "ui/document/herd_fitter.h"
#include "ui/field/field_view.h"
#include "ui/window/main_window.h"
#include "ui/window/workspace_view.h"

#include <QEventLoop>
#include <QRandomGenerator>
#include <QTest>
#include <QTimer>

namespace drover::test {
namespace {

class PaintCounter : public QObject {
public:
    int paints = 0;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

/// The real window, playing a live herd. The ratio is one frame's drawing over the 1/60 s that it may take.
void liveView(benchmark::State& state) {
    Document document({.scenario = scenarioWith("pasture", {{"herd.count", state.range(0)}})});
    MainWindow window(document);
    window.resize(1366, 768);
    window.show();
    if (!QTest::qWaitFor([&] { return document.jobs().current() == nullptr; }, 60'000))
        state.SkipWithError("not ready");
    auto* view = window.findChild<FieldView*>("simulatedView");
    while (state.KeepRunning()) {
        PaintCounter counter;
        view->installEventFilter(&counter);
        const double before = view->picture().scene.moment.time;
        QEventLoop loop;
        QTimer::singleShot(4000, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        const double played = secondsFor([&] { loop.exec(); }, 1);
        state.counters["fps"] = counter.paints / played;
        state.counters["speed"] = (view->picture().scene.moment.time - before) / played;
        const double frame = secondsFor([&] { view->repaint(); }, 20);
        state.SetIterationTime(frame);
        state.counters["ratio"] = 60 * frame;
    }
}

BENCHMARK(liveView)->Arg(10'000)->Arg(100'000)->Apply(once);

/// The longest that the window leaves its events waiting while it opens ten million rows, calibrates, sweeps and turns
/// its pages, over the 100 ms that it may take; and the time to show another moment of those rows.
void busyWindow(benchmark::State& state) {
    const Scratch scratch;
    if (std::isnan(askPeer("big_recording.py", {"write", scratch / "big.csv"})))
        state.SkipWithError("skipped: there is no Python with Polars");
    Document document({.scenario = scenarioWith("pasture")});
    MainWindow window(document);
    window.resize(1366, 768);
    window.show();
    const auto longestWait = [&](const std::function<void()>& start) {
        double longest = secondsFor(start, 1);
        while (document.jobs().current() != nullptr)
            longest = std::max(longest, secondsFor([] { QTest::qWait(1); }, 1));
        return longest / 0.1;
    };
    figures(state, [&] {
        longestWait([] {});

        Sweep sweep = loadSweep("strategies");
        sweep.settings = {.replicates = 1,
                          .seed = QRandomGenerator::global()->generate()}; // so that none is kept from before
        state.counters["sweeping"] = longestWait([&] {
            document.edit({}, [&](Study& study) { study.ask(Request::of(sweep)); });
            document.redo(sweepStage(sweep.name));
        });
        document.set("calibrate.evaluations", 32.0);
        state.counters["calibrating"] = longestWait([&] { document.fitter().fit("calibrate"); });
        state.counters["opening"] = longestWait([&] { document.recordings().open({{scratch / "big.csv"}}); });
        double slowest = 0;
        for (std::size_t page = 0; page < pageEntries().size(); ++page) {
            slowest = std::max(slowest, longestWait([&] {
                                   window.findChild<WorkspaceView*>()->openPage(static_cast<PageId>(page));
                                   QTest::qWait(1);
                               }));
        }
        state.counters["turning_pages"] = slowest;
        double time = 0;
        state.counters["scrub_ms"] = 1000 * secondsFor(
                                                [&] {
                                                    Q_EMIT document.momentWanted(time += 37);
                                                    window.findChild<FieldView*>("realView")->repaint();
                                                },
                                                20);
    });
}
BENCHMARK(busyWindow)->Apply(once);

} // namespace
} // namespace drover::test
