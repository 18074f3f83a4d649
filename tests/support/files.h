#pragma once

#include <QTemporaryDir>
#include <filesystem>

namespace drover::test {

/// A file among the real recordings, which are not part of the project.
std::filesystem::path realData(const std::string& name);
inline std::filesystem::path sheepFile() {
    return realData("sheep-drives/drives.csv");
}
inline std::filesystem::path fishFile() {
    return realData("fish-school/sunbleak.csv");
}
/// A file under tests/files.
std::filesystem::path keptFile(const std::string& name);

std::string contentsOf(const std::filesystem::path& file);

/// A folder that is removed afterwards.
class Scratch {
public:
    std::filesystem::path operator/(const std::string& name) const {
        return folder_.filePath(QString::fromStdString(name)).toStdString();
    }
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;

private:
    QTemporaryDir folder_;
};

} // namespace drover::test
