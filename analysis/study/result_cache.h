#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace drover {

inline constexpr std::uintmax_t largestKeptResult = 2U << 30U;

/// The hidden folder beside a study's file.
std::filesystem::path cacheFolderOf(const std::filesystem::path& studyFile);

/// Results that are kept in a folder. Each has a slot, which names its file, and in that the key of its inputs. Nothing
/// here throws: what is missing or damaged is only worked out again.
class ResultCache {
public:
    struct Kept {
        std::string bytes;
        bool cutShort = false; ///< the user stopped the work, and took what it had

        bool operator==(const Kept&) const = default;
    };

    /// It takes results only into the slots that are `taken`, so that trying something out never displaces a saved
    /// result.
    ResultCache(std::filesystem::path folder, std::set<std::string> taken)
        : folder_(std::move(folder)), slots_(std::move(taken)) {}

    /// Quick, and so perhaps true of a damaged result.
    bool has(const std::string& slot, const std::string& key) const;
    bool takes(const std::string& slot) const { return slots_.contains(slot); }
    std::optional<Kept> load(const std::string& slot, const std::string& key) const;
    /// Also removes the results that are in none of its slots.
    void store(const std::string& slot, const std::string& key, const Kept& result) const;

private:
    std::filesystem::path fileOf(const std::string& slot) const { return folder_ / (slot + ".kept"); }

    std::filesystem::path folder_;
    std::set<std::string> slots_;
};

} // namespace drover
