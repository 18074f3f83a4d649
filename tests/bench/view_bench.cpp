#include "tests/bench/timing.h"
#include "tests/support/herds.h"
#include "ui/field/field_view.h"
#include "ui/window/main_window.h"

#include <QEventLoop>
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

BENCHMARK(liveView)->Arg(1000)->Arg(10'000)->Apply(once);

} // namespace
} // namespace drover::test
