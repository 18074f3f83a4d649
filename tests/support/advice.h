#pragma once

#include "core/base/parameter.h"

#include <QString>
#include <filesystem>

namespace drover::test {

struct AdviceTried {
    int pieces = 0;
    QString failures; ///< a line each
};

/// Reads and analyses `data`. Each `--set` or `--columns` that a refusal or a warning spells out is then applied. It
/// fails unless there is a result, and the message is gone.
AdviceTried tryAdvice(const std::filesystem::path& data, const std::vector<Assignment>& given = {});

/// `given`, and the first piece of advice of each question that reading `data` raises. Throws as reading does if a
/// question has none, or its advice does not help.
std::vector<Assignment> followingAdvice(const std::filesystem::path& data, std::vector<Assignment> given);

} // namespace drover::test
