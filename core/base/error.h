#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace drover {

/// Bad data or a failed write. The message names the file, the place and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A wrong call: an unknown key or name, or a value out of range.
class UsageError : public Error {
public:
    using Error::Error;
};

/// A file is sound, but a setting must say how to read it. The message names that setting.
class NeedsSettings : public Error {
public:
    using Error::Error;
};

/// About a result that was still produced.
struct Warning {
    std::string code;    ///< for code and for scripts, which never look at the text; it stays the same in every release
    std::string text;    ///< whole sentences for the user
    std::string setting; ///< the key that mends it, if there is one

    bool operator==(const Warning&) const = default;
};

using Warnings = std::vector<Warning>;

inline void append(Warnings& warnings, const Warnings& more) {
    warnings.insert(warnings.end(), more.begin(), more.end());
}

/// Their texts.
inline std::string joined(const Warnings& warnings, std::string_view separator = " ") {
    std::string text;
    for (const Warning& warning : warnings) text.append(text.empty() ? "" : separator).append(warning.text);
    return text;
}

} // namespace drover
