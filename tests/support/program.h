#pragma once

#include <QJsonValue>
#include <QStringList>
#include <filesystem>

namespace drover::test {

struct Finished {
    int status = -1; ///< −1 after a crash
    QString out;
    QString errors;

    /// The standard output as JSON; undefined if it is anything else.
    QJsonValue json() const;
};

QString droverProgram();

/// Runs the real program, with no display.
Finished runDrover(const std::vector<std::string>& arguments);

QJsonValue jsonIn(const std::filesystem::path& file);

} // namespace drover::test
