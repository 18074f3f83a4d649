#include "analysis/study/result_folder.h"

#include "analysis/import/data_files.h"
#include "analysis/video/footage_files.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace drover {

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> dataFilesOf(const Study& study) {
    std::vector<fs::path> files;
    for (const fs::path& source : study.sources()) {
        files.push_back(source);
        std::ranges::copy(companionsOf(source), std::back_inserter(files));
        try {
            if (!isFootage(source))
                for (const FileGroup& group : findDataFiles({source}))
                    std::ranges::copy(group.files, std::back_inserter(files));
        } catch (const Error&) {
            continue; // reading it will say what is wrong
        }
    }
    return files;
}

bool isAmong(const fs::path& file, const std::vector<fs::path>& files) {
    std::error_code absent;
    return exists(file, absent) &&
           std::ranges::any_of(files, [&](const fs::path& one) { return equivalent(one, file, absent); });
}

void refuseIfAmong(const fs::path& target, const std::vector<fs::path>& data) {
    if (isAmong(target, data))
        throw UsageError(target.string() +
                         " is the data that is being read, and would be replaced. Choose another --out.");
}

/// Empty if there is no such file, or it cannot be read.
std::string checksumOnDisk(const fs::path& file) {
    Progress unwatched;
    std::error_code absent;
    try {
        return is_regular_file(file, absent) ? checksumOf(file, unwatched) : "";
    } catch (const Error&) {
        return {};
    }
}

/// It lies in data that is being read, or holds files that are no result of Drover's.
bool holdsOwnFiles(const fs::path& folder, const std::vector<fs::path>& sources) {
    std::error_code absent;
    if (exists(folder / "summary.json", absent) || exists(folder / unfinishedMark, absent)) return false;
    for (fs::path above = weakly_canonical(absolute(folder), absent); above.has_relative_path();
         above = above.parent_path())
        if (isAmong(above, sources)) return true;
    return std::ranges::any_of(fs::directory_iterator(folder, absent), [](const fs::directory_entry& entry) {
        return !entry.path().filename().string().starts_with('.') && entry.path().extension() != ".toml";
    });
}

} // namespace

void checkTarget(const fs::path& file, const Study& study) {
    refuseIfAmong(file, dataFilesOf(study));
    if (std::error_code absent; is_directory(file, absent))
        throw Error(file.string() + ": this is a folder, and --out must name a file.");
    if (std::error_code absent; !is_other(status(file, absent))) requireWritable(absolute(file).parent_path());
}

ResultFolder::ResultFolder(fs::path folder, std::string command, const Study& study, std::vector<fs::path> inputs)
    : folder_(std::move(folder)), command_(std::move(command)), sources_(study.sources()), data_(dataFilesOf(study)),
      inputs_(std::move(inputs)) {
    requireWritable(folder_);
    partFor({});
}

ResultFolder::~ResultFolder() {
    try {
        writeTheLast();
        remember();
    } catch (const std::exception&) {
        return; // the next run then moves these files aside, which loses nothing
    }
}

ResultFolder::Part& ResultFolder::partFor(const fs::path& below) {
    const auto [found, isNew] = parts_.try_emplace(below);
    WrittenFiles& before = found->second.before;
    if (isNew) before = WrittenFiles::in(folder_ / below);
    if (isNew && before.files.empty()) before.besideData = holdsOwnFiles(folder_ / below, sources_);
    return found->second;
}

std::string ResultFolder::ownerIn(const fs::path& below) const {
    return below.empty() ? command_ : command_ + " into the folder above";
}

bool ResultFolder::isInput(const fs::path& file) const {
    return isAmong(file, inputs_) || isAmong(file, data_);
}

void ResultFolder::refuseIfData(const fs::path& name) const {
    refuseIfAmong(folder_ / name, data_);
}

void ResultFolder::write(const fs::path& name, const std::function<void(SafeFile&)>& fill) {
    refuseIfData(name);
    Part& part = partFor(name.parent_path());
    if (std::error_code absent; is_symlink(folder_ / name, absent))
        makeWay(name, {}); // or its target would be replaced
    SafeFile file(folder_ / name);
    fill(file);
    if (!std::exchange(marked_, true))
        writeFile(
            folder_ / unfinishedMark,
            "Drover has not finished writing here, so these files may be of two runs. Give the same command again.\n");
    makeWay(name, file.checksum());
    file.commit();
    part.now[name.filename().string()] = {ownerIn(name.parent_path()), file.checksum()};
}

void ResultFolder::write(const fs::path& name, std::string_view bytes) {
    write(name, [bytes](SafeFile& file) { file.write(bytes); });
}

void ResultFolder::makeWay(const fs::path& name, const std::string& newChecksum) {
    const fs::path file = folder_ / name;
    std::error_code absent;
    if (!is_regular_file(file, absent)) return;
    const std::string checksum = checksumOnDisk(file);
    const Part& part = partFor(name.parent_path());
    const auto& known = part.now.contains(name.filename().string()) ? part.now : part.before.files;
    const auto entry = known.find(name.filename().string());
    if (!checksum.empty() && checksum == newChecksum) return;
    if (isInput(file))
        moveAside(name, checksum, "is an input of this command");
    else if (entry == known.end() || is_symlink(file, absent))
        moveAside(name, checksum, "is not known to be an earlier result that may be replaced");
    else if (entry->second.checksum != checksum)
        moveAside(name, checksum, "has been edited since Drover wrote it");
    else if (entry->second.command != ownerIn(name.parent_path()))
        moveAside(name, checksum, "is the result of another command, " + inQuotes(entry->second.command));
}

void ResultFolder::moveAside(const fs::path& name, const std::string& checksum, const std::string& why) {
    const fs::path file = folder_ / name;
    std::error_code problem;
    fs::path kept;
    // A script that runs again finds its earlier copy, and makes no more.
    for (int number = 1; kept.empty() || (exists(symlink_status(kept, problem)) &&
                                          (checksum.empty() || checksumOnDisk(kept) != checksum || is_symlink(file)));
         ++number)
        kept =
            file.parent_path() / fmt::format("{}.kept-{}{}", file.stem().string(), number, file.extension().string());
    rename(file, kept, problem);
    if (problem) throw Error(fmt::format("{}: cannot move it aside: {}.", file.string(), problem.message()));
    partFor(name.parent_path()).now[kept.filename().string()] = {{}, checksum};
    movedAside_.push_back({"moved_aside", fmt::format("{} {}, so it was moved aside to {}.", file.string(), why,
                                                      kept.filename().string())});
}

void ResultFolder::remember() {
    for (const auto& [below, part] : parts_) {
        if (part.now.empty()) continue;
        const WrittenFiles onDisk = WrittenFiles::in(folder_ / below); // another command may have added to it meanwhile
        WrittenFiles written{part.now, part.before.besideData};
        for (const auto& [name, entry] : onDisk.files)
            if (std::error_code absent; exists(folder_ / below / name, absent)) written.files.try_emplace(name, entry);
        if (written.files != onDisk.files) written.saveIn(folder_ / below);
    }
}

void ResultFolder::removeLeftovers(const fs::path& below) {
    const Part& part = partFor(below);
    std::error_code absent;
    bool removed = false;
    for (const auto& [name, entry] : part.before.files) {
        const fs::path file = folder_ / below / name;
        if (entry.command == ownerIn(below) && !part.now.contains(name) && !last_.contains(below / name) &&
            !isInput(file) && checksumOnDisk(file) == entry.checksum)
            removed = remove(file, absent) || removed;
    }
    if (removed && !below.empty()) WrittenFiles::removeEmptyFolder(folder_ / below);
}

void ResultFolder::writeTheLast() {
    for (const auto& [name, bytes] : std::exchange(last_, {})) write(name, bytes);
}

void ResultFolder::finish() {
    std::vector<fs::path> folders{{}};
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent))
        if (entry.is_directory(absent) && !WrittenFiles::in(entry.path()).files.empty())
            folders.push_back(entry.path().filename());
    for (const fs::path& below : folders) removeLeftovers(below);
    writeTheLast();
    remember();
    remove(folder_ / unfinishedMark, absent);
}

} // namespace drover
