#include "tests/support/suite.h"

#include <QApplication>

int main(int argc, char** argv) {
    // Set DROVER_TEST_PLATFORM=xcb to watch the tests in a real window.
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("DROVER_TEST_PLATFORM", "offscreen").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return drover::test::runSuites(argc, argv);
}
