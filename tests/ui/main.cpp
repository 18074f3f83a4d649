#include "tests/support/suite.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Set DROVER_TEST_PLATFORM=xcb to watch the tests in a real window.
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("DROVER_TEST_PLATFORM", "offscreen").toUtf8());
    // Keeps the user's own settings, cache and unsaved work out of it.
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"}) qputenv(name, home.path().toUtf8());
    QApplication::setOrganizationName("drover-tests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    return drover::test::runSuites(argc, argv);
}
