#include "tests/support/program.h"

#include "tests/support/files.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace drover::test {
namespace {

QJsonValue parsed(const QByteArray& text) {
    const QJsonDocument document = QJsonDocument::fromJson(text);
    return document.isObject() ? QJsonValue(document.object()) : QJsonValue(QJsonValue::Undefined);
}

} // namespace

QJsonValue Finished::json() const {
    return parsed(out.toUtf8());
}

QString droverProgram() {
    return QCoreApplication::applicationDirPath() + "/drover";
}

Finished runDrover(const std::vector<std::string>& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    QStringList words;
    for (const std::string& argument : arguments) words.append(QString::fromStdString(argument));
    const QTemporaryDir folder;
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder.path());
    process.start(droverProgram(), words);
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

QJsonValue jsonIn(const std::filesystem::path& file) {
    return parsed(QByteArray::fromStdString(contentsOf(file)));
}

} // namespace drover::test
