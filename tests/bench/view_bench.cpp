#include "analysis/stages/sweep_stage.h"
#include "analysis/sweep/sweep_file.h"
#include "tests/bench/peers.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "ui/document/document.h"
#include "ui/document/herd_fitter.h"
#include "ui/field/field_view.h"
#include "ui/figures/in_background.h"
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

/// A window, and the longest that a click would wait in it, as a ratio to the 100 ms that it may.
struct WatchedWindow {
    WatchedWindow() {
        window.resize(1366, 768);
        window.show();
        longestWait([] {});
    }

    /// During `start`, and until all the work that follows is done and shown.
    double longestWait(const std::function<void()>& start) {
        double longest = secondsFor(start, 1);
        const auto turn = [&] { longest = std::max(longest, secondsFor([] { QTest::qWait(1); }, 1)); };
        while (document.jobs().current() != nullptr || drawingJobs().current() != nullptr) turn();
        for (int more = 0; more < 5; ++more) turn();
        return longest / 0.1;
    }

    Document document{{.scenario = scenarioWith("pasture")}};
    MainWindow window{document};
};

void busyWindow(benchmark::State& state) {
    WatchedWindow watched;
    Document& document = watched.document;
    figures(state, [&] {
        Sweep sweep = loadSweep("strategies");
        sweep.settings = {.replicates = 1,
                          .seed = QRandomGenerator::global()->generate()}; // so that none is kept from before
        state.counters["sweeping"] = watched.longestWait([&] {
            document.edit({}, [&](Study& study) { study.ask(Request::of(sweep)); });
            document.redo(sweepStage(sweep.name));
        });
        document.set("calibrate.evaluations", 32.0);
        state.counters["calibrating"] = watched.longestWait([&] { document.fitter().fit("calibrate"); });
    });
}
BENCHMARK(busyWindow)->Apply(once);

/// With ten million rows. Each page is opened for the first time.
void bigWindow(benchmark::State& state) {
    const Scratch scratch;
    if (std::isnan(askPeer("big_recording.py", {"write", scratch / "big.csv"})))
        state.SkipWithError("skipped: there is no Python with Polars");
    WatchedWindow watched;
    figures(state, [&] {
        state.counters["opening"] =
            watched.longestWait([&] { watched.document.recordings().open({{scratch / "big.csv"}}); });
        for (std::size_t page = 0; page < pageEntries().size(); ++page)
            state.counters[fmt::format("page_{:02}", page)] = watched.longestWait(
                [&] { watched.window.findChild<WorkspaceView*>()->openPage(static_cast<PageId>(page)); });
        double time = 0;
        const auto scrub = [&] {
            Q_EMIT watched.document.momentWanted(time += 37);
            watched.window.findChild<FieldView*>("realView")->repaint();
        };
        state.counters["scrub_ms"] = 1000 * secondsFor(scrub, 20);
    });
}
BENCHMARK(bigWindow)->Apply(once);

} // namespace
} // namespace drover::test
