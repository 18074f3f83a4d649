#include "analysis/video/teaching/marked_folder.h"

#include "analysis/import/formats/ultralytics.h"
#include "analysis/import/tables/role_words.h"
#include "analysis/video/footage_files.h"
#include "analysis/video/frames.h"
#include "analysis/video/teaching/teaching.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <map>

namespace drover {
namespace {

namespace fs = std::filesystem;

constexpr double mostMarkedPixels = 1e9;
constexpr double shortestMark = 3; // pixels; a smaller box is a slip of the mouse

/// Where the picture's labels would be if they are not beside it.
fs::path labelsApartFrom(const fs::path& picture) {
    std::string path = absolute(picture).lexically_normal().replace_extension(".txt").string();
    if (const std::size_t at = path.rfind("/images/"); at != std::string::npos)
        return path.replace(at + 1, 6, "labels");
    return picture.parent_path() / "labels" / fs::path(path).filename();
}

/// Each picture with its text file.
std::vector<std::pair<fs::path, fs::path>> pairsIn(const fs::path& folder, Warnings& warnings) {
    std::error_code absent;
    if (!is_directory(folder, absent)) throw Error(folder.string() + ": there is no such folder.");
    const Files all = foundBelow(folder, imagesIn);
    std::vector<std::pair<fs::path, fs::path>> pairs;
    for (const fs::path& picture : all) {
        const std::array homes{fs::path(picture).replace_extension(".txt"), labelsApartFrom(picture)};
        if (const auto* text = std::ranges::find_if(homes, [&](const fs::path& one) { return exists(one, absent); });
            text != homes.end())
            pairs.emplace_back(picture, *text);
    }
    if (pairs.empty())
        throw Error(folder.string() +
                    ": no picture here has a YOLO text file of the same name, such as a.jpg and a.txt.");
    if (pairs.size() < all.size())
        warnings.push_back({"pictures_unmarked",
                            fmt::format("{} of the {} pictures have no text file, and were left out. One that shows no "
                                        "animal needs an empty file.",
                                        all.size() - pairs.size(), all.size())});
    return pairs;
}

/// Of Ultralytics' data.yaml, where they are a list or a map.
std::map<std::string, std::string> classNamesInYaml(const fs::path& file, const std::string& text) {
    try {
        const YAML::Node listed = YAML::Load(text)["names"];
        if (listed.IsMap()) return listed.as<std::map<std::string, std::string>>();
        std::map<std::string, std::string> names;
        for (const YAML::Node& name : listed) names.emplace(std::to_string(names.size()), name.as<std::string>());
        return names;
    } catch (const YAML::Exception& error) {
        throw Error(fmt::format("{}, line {}: the names of the classes cannot be read: {}.", file.string(),
                                error.mark.line + 1, error.msg));
    }
}

/// By each class's number, from the nearest list with the labels or up to two folders above them.
std::map<std::string, std::string> classNamesBeside(const fs::path& labels) {
    for (const fs::path& folder : {labels, labels / "..", labels / ".." / ".."}) {
        for (const std::string name : {"classes.txt", "obj.names", "data.yaml"}) {
            if (std::error_code absent; !exists(folder / name, absent)) continue;
            const std::string text = readText(folder / name, 1U << 20U);
            if (name.ends_with(".yaml")) return classNamesInYaml((folder / name).lexically_normal(), text);
            std::map<std::string, std::string> names;
            for (const std::string_view line : split(text, '\n'))
                names.emplace(std::to_string(names.size()), trimmed(line));
            return names;
        }
    }
    return {};
}

/// The role of each class that has marks.
std::map<std::string, Role> rolesOf(const std::map<std::string, std::size_t>& counts, const fs::path& labels,
                                    const std::string& dogs) {
    std::map<std::string, std::string> names = classNamesBeside(labels);
    const std::vector<std::string> given = namesIn(dogs);
    std::map<std::string, Role> roles;
    for (const auto& [kind, count] : counts) {
        const bool isGiven = std::ranges::count(given, kind) + std::ranges::count(given, names[kind]) > 0;
        if (given.empty() && counts.size() > 1 && names[kind].empty())
            throw NeedsSettings(
                fmt::format("{}: the marks are of {} classes, and no classes.txt or data.yaml names them. Say which is "
                            "the dog, as in --set "
                            "import.dogs={}, or give --set import.dogs=none if all are of the herd.",
                            labels.string(), counts.size(),
                            std::ranges::min_element(counts, {}, [](const auto& one) { return one.second; })->first));
        roles[kind] = given.empty() ? roleCalled(names[kind]).value_or(Role::sheep) : Role::sheep;
        if (isGiven) roles[kind] = Role::dog;
    }
    if (!given.empty() && dogs != "none" &&
        std::ranges::none_of(roles, [](const auto& one) { return one.second == Role::dog; }))
        throw UsageError(fmt::format("import.dogs is {}, but no mark is of that class.", inQuotes(dogs)));
    return roles;
}

Body markOf(const PictureLabel& label) {
    const Vec2 centre = label.centre - Vec2{0.5, 0.5};
    // The upright box around an ellipse has the same diagonal however the ellipse is turned.
    const double size =
        std::isnan(label.body.width) ? length(label.box) / std::hypot(1, usualBuild) : label.body.length;
    return {centre, 0, std::isnan(label.body.width) ? usualBuild * size : label.body.width, size,
            toRadians(label.body.bearing)};
}

} // namespace

bool isOfMarkedPictures(const fs::path& file) {
    return isAmong(lowered(file.extension().string()), std::string(imageEndings) + " .txt .names .yaml");
}

Teaching teachFromFolder(const fs::path& folder, const std::string& dogs, Warnings& warnings, Progress& progress) {
    progress.begin("Reading the marked pictures");
    std::vector<MarkedPicture> pictures;
    const auto pairs = pairsIn(folder, warnings);
    std::vector<std::vector<PictureLabel>> labels;
    std::map<std::string, std::size_t> counts;
    double pixels = 0;
    Files files(pairs.size());
    std::ranges::transform(pairs, files.begin(), [](const auto& pair) { return pair.first; });
    const StillReader stills(files);
    for (const auto& [picture, text] : pairs) {
        progress.advance(labels.size(), pairs.size());
        const cv::Mat& image = pictures.emplace_back(MarkedPicture{stills.read(picture)}).image;
        pixels += static_cast<double>(image.total());
        if (pixels > mostMarkedPixels)
            throw Error(
                fmt::format("{}: teaching takes at most a thousand million pixels, which is {} of these pictures.",
                            folder.string(), labels.size()));
        for (const PictureLabel& label :
             labels.emplace_back(labelsOfPicture(text, {1.0 * image.cols, 1.0 * image.rows}, progress)))
            ++counts[label.kind];
    }
    const std::map<std::string, Role> roles = rolesOf(counts, pairs[0].second.parent_path(), dogs);
    std::size_t slips = 0;
    for (std::size_t p = 0; p < pairs.size(); ++p) {
        std::vector<Body>& marks = pictures[p].marks;
        for (const PictureLabel& label : labels[p]) {
            Body mark = markOf(label);
            mark.isDog = roles.at(label.kind) == Role::dog;
            const auto repeats = [&](const Body& other) {
                return length(other.centre - mark.centre) < 0.15 * mark.length;
            };
            if (!mark.isDog && roles.at(label.kind) != Role::sheep) continue;
            if (mark.length >= shortestMark && mark.width > 0 && std::ranges::none_of(marks, repeats))
                marks.push_back(mark);
            else
                ++slips;
        }
    }
    if (slips > 0)
        warnings.push_back({"marks_left_out",
                            fmt::format("Left out {} that lay on another, or had no size.", counted(slips, "mark"))});
    return naming(folder, [&] { return teach(std::move(pictures), progress); });
}

} // namespace drover
