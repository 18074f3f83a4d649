#include "tests/bench/process_cost.h"

#include "core/base/error.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <QElapsedTimer>
#include <QProcess>

namespace drover::test {

Cost costOf(const std::vector<std::string>& command) {
    QStringList words{"--format", "\n%M"};
    for (const std::string& word : command) words.append(QString::fromStdString(word));
    QElapsedTimer clock;
    clock.start();
    QProcess process;
    process.start("time", words);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        throw Error(command[0] + " failed: " + process.readAllStandardError().toStdString());
    return {static_cast<double>(clock.nsecsElapsed()) / 1e9,
            process.readAllStandardError().trimmed().split('\n').back().toDouble() / 1024,
            process.readAllStandardOutput().toStdString()};
}

double secondsOf(std::vector<std::string> words) {
    const Scratch scratch;
    words.insert(words.begin(), droverProgram().toStdString());
    words.insert(words.end(), {"--figures", "none", "--out", scratch / "out"});
    return costOf(words).seconds;
}

} // namespace drover::test
