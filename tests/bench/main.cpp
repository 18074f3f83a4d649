#include "core/base/vector_width.h"

#include <benchmark/benchmark.h>

#include <QApplication>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("DROVER_TEST_PLATFORM", "offscreen").toUtf8());
    const QApplication application(argc, argv);
    drover::setLaneLimit(qEnvironmentVariableIntValue("DROVER_LANES"));
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::RunSpecifiedBenchmarks();
}
