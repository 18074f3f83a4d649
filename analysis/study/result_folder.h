#pragma once

#include "analysis/recording/written_files.h"
#include "analysis/study/study.h"
#include "core/base/safe_file.h"

#include <functional>
#include <set>

namespace drover {

inline constexpr const char* unfinishedMark = "UNFINISHED";

/// The one writer of results. It loses nothing: a file is replaced only if the same command wrote it, nobody has edited
/// it since, and it is not an input. Any other file in the way is moved aside, to NAME.kept-1.ENDING and so on.
/// From its first file until `finish`, the folder has a file called UNFINISHED, as it may hold parts of two runs.
class ResultFolder {
public:
    /// `inputs` are the files that were read besides the study's data. Throws Error if the folder cannot be written.
    ResultFolder(std::filesystem::path folder, std::string command, const Study& study,
                 std::vector<std::filesystem::path> inputs = {});
    ~ResultFolder();
    ResultFolder(const ResultFolder&) = delete;
    ResultFolder& operator=(const ResultFolder&) = delete;

    const std::filesystem::path& path() const { return folder_; }

    /// Throws UsageError if that file is the study's data, in whose place a second run would read a result.
    void refuseIfData(const std::filesystem::path& name) const;
    /// `name` is relative to the folder, and at most one folder deep.
    void write(const std::filesystem::path& name, const std::function<void(SafeFile&)>& fill);
    void write(const std::filesystem::path& name, std::string_view bytes);
    /// As `write`, but only when all else is there, so that a script can take it as a sign of that.
    void writeLast(const std::filesystem::path& name, std::string bytes) { last_[name] = std::move(bytes); }
    /// For files that are added to a folder, and are no run of their own. It needs no `finish`.
    void addOnly() { marked_ = true; }
    /// Notes in the folder what has been written so far, for long work that may be killed.
    void remember();
    /// Removes what this command wrote on an earlier run and has not written now.
    void finish();
    const Warnings& movedAside() const { return movedAside_; }

private:
    /// One of the folders that are written.
    struct Part {
        WrittenFiles before;
        std::map<std::string, WrittenFiles::Entry> now;
    };

    Part& partFor(const std::filesystem::path& below);
    std::string ownerIn(const std::filesystem::path& below) const;
    bool isInput(const std::filesystem::path& file) const;
    void makeWay(const std::filesystem::path& name, const std::string& newChecksum);
    void moveAside(const std::filesystem::path& name, const std::string& checksum, const std::string& why);
    void removeLeftovers(const std::filesystem::path& below);
    void writeTheLast();

    std::filesystem::path folder_;
    std::string command_;
    std::vector<std::filesystem::path> sources_;
    std::vector<std::filesystem::path> data_;
    std::vector<std::filesystem::path> inputs_;
    std::map<std::filesystem::path, Part> parts_;
    std::map<std::filesystem::path, std::string> last_;
    bool marked_ = false;
    Warnings movedAside_;
};

/// For a command that writes one named file. Throws UsageError if that is the study's data, and Error if it cannot be
/// written.
void checkTarget(const std::filesystem::path& file, const Study& study);

} // namespace drover
