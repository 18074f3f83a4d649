#include "tests/support/suite.h"

#include "tests/support/files.h"

#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <map>

namespace drover::test {
namespace {

struct Suite {
    std::function<std::unique_ptr<QObject>()> make;
    Needs needs;
};

std::map<std::string, Suite>& suites() {
    static std::map<std::string, Suite> all;
    return all;
}

constexpr int skipped = 77;

} // namespace

bool addSuite(std::function<std::unique_ptr<QObject>()> make, Needs needs, const std::source_location& where) noexcept {
    return suites().emplace(std::filesystem::path(where.file_name()).stem(), Suite{std::move(make), needs}).second;
}

int runSuites(int argc, char** argv) {
    const bool one = argc > 1;
    if (one && !suites().contains(argv[1])) {
        std::cerr << "There is no suite " << argv[1] << ".\n";
        return 2;
    }
    int failures = 0;
    for (const auto& [name, suite] : suites()) {
        if (one && name != argv[1]) continue;
        if (suite.needs == Needs::realData && !exists(realData(""))) {
            std::cout << "SKIP: " << name << " needs the real recordings in " << realData("").string() << '\n';
            if (one) return skipped;
            continue;
        }
        failures += QTest::qExec(suite.make().get(), one ? argc - 1 : argc, one ? argv + 1 : argv);
    }
    return failures > 0 ? 1 : 0;
}

bool verifyWithin(double value, double low, double high, const char* text, const char* file, int line) {
    const QString detail =
        QString("%1 is not within %2 to %3").arg(value, 0, 'g', 12).arg(low, 0, 'g', 12).arg(high, 0, 'g', 12);
    const bool passed = QTest::qVerify(value >= low && value <= high, text, qPrintable(detail), file, line);
    static std::ofstream margins(qgetenv("DROVER_MARGINS").toStdString(), std::ios::app);
    if (!margins.is_open()) return passed;
    margins << fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{:d}\n", std::filesystem::path(file).filename().string(), line,
                           text, value, low, high, passed)
            << std::flush;
    return true;
}

bool verifyContains(const QString& text, const QString& part, const char* file, int line) {
    return QTest::qVerify(text.contains(part), qPrintable("contains " + part), qPrintable(text), file, line);
}

} // namespace drover::test
