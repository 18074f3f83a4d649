#pragma once

#include <QString>
#include <filesystem>
#include <map>

namespace drover::test {

/// What a script can rely on, such as "column analyze bins.csv spread", each with its value if it has one.
using Promises = std::map<QString, QString>;

/// The commands and their flags; the settings, their defaults and their choices; and the built-in names.
Promises interfaceOfProgram();
/// The exit status, JSON keys, files, TOML keys and columns of one call, which is run with `--json` and, unless it
/// names its own, with `folder` as `--out`. The numbers of its summaries and TOML files are kept too, if `withNumbers`.
Promises promisesOfCall(const QString& name, std::vector<std::string> arguments, const std::filesystem::path& folder,
                        bool withNumbers);

Promises readPromises(const std::filesystem::path& file);
void writePromises(const Promises& promises, const std::filesystem::path& file);
/// Those of `released` that `now` lacks or has changed, a line each. Numbers may differ by 0.01 %.
QString brokenPromises(const Promises& released, const Promises& now);

/// Leaves out those lines that the changelog owns up to, by a name in backticks in the first column of its table. What
/// has gone needs its own name there. What has changed may also go by the name of something that holds it.
QString unannounced(const QString& broken, const QString& changelog);

} // namespace drover::test
