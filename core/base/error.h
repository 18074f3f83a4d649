#pragma once

#include <stdexcept>
#include <string>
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

/// Whole sentences for the user, about a result that was still produced.
using Warnings = std::vector<std::string>;

} // namespace drover
